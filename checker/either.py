"""A file's first line says whose rulebook it is about: FreeCell's, or that of the patiences."""

from typing import BinaryIO

from surecell.checker import patience_reading, patience_verdict, reading, verdict
from surecell.checker.reading import Header, Lines
from surecell.checker.verdict import ANY_GAME, PLAIN, Engine, Question, Verdict


def is_patience(lines: Lines) -> bool:
    return reading.form_and_version(lines.peek())[0] in patience_reading.CLAIMS


def read_header(lines: Lines) -> Header:
    return (patience_reading.read_header if is_patience(lines) else reading.read_header)(lines)


def judge(stream: BinaryIO, question: Question = ANY_GAME, engine: Engine = PLAIN) -> Verdict:
    """Check a solution or a certificate. Raises UnreadableError if it cannot be parsed."""
    lines = Lines(stream)
    return (patience_verdict.judge if is_patience(lines) else verdict.judge_lines)(lines, question, engine)

"""The files and the commands that a page about puzzles shows."""

import re


def files_in(page):
    return dict(re.findall(r"in\s`([\w.]+)`[^`\n]*:\n\n```\w+\n(.*?)```", page, re.S))


def blocks_in(page, kind):
    return "\n".join(re.findall(f"```{kind}\n(.*?)\n```", page, re.S)) + "\n"


def commands_in(page):
    """Each command's arguments, with what it prints."""
    examples = re.findall(r"^\$ surecell (.*)\n((?:[^$].*\n)*)", blocks_in(page, "console"), re.M)
    assert len(examples) == page.count("\n$ ") > 0
    return examples

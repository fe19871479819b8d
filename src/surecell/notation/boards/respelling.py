"""Spellings that only a whole board can explain, rewritten as those that each line can be read in."""

import re
from collections import Counter

from surecell.notation.boards.lines import HEADING
from surecell.notation.boards.words import WORD, only_cards
from surecell.notation.cards import CARD, card_named, spaced_out

LISTS = re.compile(r"[\[(]\s*+((?:[\[(][^\[\]()]*+[\])][\s,]*+){2,}+)[\])]")
LONGEST_LINE = 26  # Cards: 13 are dealt to each of four columns, and 12 can be built on them.


def respelt(text: str) -> str:
    text = re.sub(r"(?m)^(?:> ?)++(?!\S*>)", "", text)  # Quoted in a mail or a forum.
    text = LISTS.sub(lambda lists: one_a_line(re.findall(r"[\[(]([^\])]*)", lists[1])), text)
    text = re.sub(r"(?m)^(?: *+\[ {1,3}\]){4,}+ *$", "----", text)  # Empty cells, which are no ruler.
    text = re.sub(r"\[ {0,3}\]|\( {1,3}\)", lambda box: "--".center(len(box[0])), text)
    text = spaced_out(text)
    if not re.search(r"(?i)\b[JQK][CDHS♣♦♥♠](?!\w)", text):  # Beside a JD, an 11D is a slip.
        text = re.sub(r"(?i)\b1([123])(?=[CDHS♣♦♥♠](?!\w))", lambda rank: " " + "JQK"[int(rank[1]) - 1], text)
    if re.search(rf"\b{CARD}", text) and not re.search(r"(?i)\b[DHS][0-9]", text):  # So C1 is not an ace.
        text = re.sub(r"(?im)^[^\w\n]*C1[^\w\n]+C2\b.*", lambda ruler: re.sub("(?i)c", " ", ruler[0]), text)
        text = re.sub(r"(?im)^( *C[0-9]{1,2})(?=[\s,;]|$)", r"\1:", text)
    return "\n".join(map(in_groups, under_headings(text.split("\n"))))


def one_a_line(groups: list[str]) -> str:
    return "\n" + "\n".join(" ".join(WORD.findall(group)) or "--" for group in groups)


def under_headings(lines: list[str]) -> list[str]:
    """Bring up to a heading such as `Cells:` the one line of cards that stands between it and the next."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for heading, cards, following in zip(filled, filled[1:], filled[2:], strict=False):
        name, after = lines[heading].strip(), lines[following].strip()
        is_heading = HEADING.match(after) or re.fullmatch("[A-Za-z ]{4,}:?", after)
        if HEADING.fullmatch(name) and only_cards(lines[cards]) and is_heading and not only_cards(after):
            lines[heading], lines[cards] = f"{name.rstrip(':=')}: {lines[cards].strip()}", "#"
    return lines


def in_groups(line: str) -> str:
    """A whole board on one line, broken where another separator than the usual one groups its cards."""
    parts = re.split(r"""([\s,;|/:"'\[\]()]+)""", line)
    words, gaps = parts[::2], [re.sub("[ \"']", "", gap) for gap in parts[1::2]]
    cards = [word for word in words if word]
    if len(cards) <= LONGEST_LINE or not all(map(card_named, cards)):
        return line
    usual = Counter(gaps).most_common(1)[0][0]
    groups = [words[0]]
    for index, (gap, word) in enumerate(zip(gaps, words[1:], strict=True)):
        if gap != usual and word and words[index]:
            groups += [""] * max(1, *map(gap.count, ",;|/"))
        groups[-1] += f" {word}"
    return one_a_line(groups) if groups[1:] else line

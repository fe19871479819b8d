"""What may be skipped as a title or a remark: never a line that holds cards, moves or a game."""

import re

from surecell.notation.cards import CODED_DECK, cards_mentioned

# Numbers that the words beside them, or their own form, show to be no moves.
NO_MOVE = re.compile(
    r"(?i)\b(?:[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}|[0-9]{1,2}(?::[0-9]{2}){1,2}|(?:19|20)[0-9]{2}"
    r"|[0-9]{1,9}[- ](?:moves?|(?:free ?)?cells?|columns|decks?|suits?)|(?:deal|game|no\.) ?#?[0-9]{1,10})\b"
)
WORD = re.compile(r"[^\W\d]{4}|[^\W\d][^\W\dA-Z]{2}|[^\W\0-\u024f]")
# As any program writes one: `3a`, `72`, `bh`, `DR2`, `W:T3`, `@@AK`, `3▸5`, or in words.
MOVE = re.compile(
    r"(?i)(?<![\w#])(?:[0-9][0-9a-hkt](?:v[0-9a-f])?|[a-hktw][0-9]|[a-dw]h|dr[0-9]+"
    r"|(?<!without a )redeal|(?<!\()draw(?! (?:[13]|one|three)\b))(?!\w)|@@|[0-9] ?(?:[▸→]|->)"
    r"|\bto (?:the |a )?(?:home|foundation|(?:free ?)?cell|column|pile|stack)"
    r"|\b\w{1,5} of (?:clubs|diamonds|hearts|spades)"
)
# A turn of the stock in a few words, such as `Flip`, `turn the stock` or `Draw 3`.
TURNING = re.compile(r"(?i)^(?:draw|flip|turn|stock|talon|next|recycle|reset|click|tap)\b(?: \S+){0,2}$")


def is_code(line: str) -> bool:
    """Has it something to say, but no word of any language? Then it is in some program's notation."""
    has_signs = re.search(r"[^\W_]|[@▸]|^=[= ]*$", NO_MOVE.sub(" ", line))
    return bool(CODED_DECK.search(line) or (has_signs and not WORD.search(line)))


def moves_mentioned(line: str) -> list[str]:
    """What in a line of prose could be a move, or a card that is moved."""
    line = NO_MOVE.sub(" ", line)
    return MOVE.findall(line) or list(map(str, cards_mentioned(line)))

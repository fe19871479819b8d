"""What Coq knows: FreeCell's rulebook, and Klondike's with its certificates of views."""

from typing import BinaryIO

from surecell.base.errors import InputError
from surecell.checker.core.reading import UnreadableError
from surecell.coq.klondike import is_klondike
from surecell.game.play import AnyRules, is_freecell
from surecell.game.settings import narrowed
from surecell.game.variants import name_of_rules
from surecell.judging import checking


def require_known(rules: AnyRules, work: str) -> None:
    if not (is_freecell(narrowed(rules)) or is_klondike(rules)):
        raise InputError(
            f"{work} covers only FreeCell, its one-deck presets and Klondike, not {name_of_rules(rules)}"
        )


def require_covered(stream: BinaryIO, work: str) -> None:
    """Refuse another game, or a patience's list of positions, before any long check. The stream stays put."""
    begin = stream.tell()
    try:
        header = checking.header_of(stream)
    except UnreadableError:  # It may be in another notation. If not, its reader will say so.
        stream.seek(begin)
        return
    if header.has_unseen:
        raise InputError(
            f"{work} needs every card, but this certificate has unseen ones (??); 'check' takes it"
        )
    if header.form.endswith(("patience-certificate", "view-certificate")):
        require_known(rules := checking.rules_in(header), work)
    if header.form.endswith("patience-certificate"):
        raise InputError(
            f"{work} takes no patience-certificate, and this is one of {name_of_rules(rules)}."
            " Klondike's must be a view-certificate"
        )

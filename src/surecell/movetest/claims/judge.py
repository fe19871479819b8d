"""The claims, each judged at one position."""

from collections.abc import Iterable
from typing import Any

from surecell.base.errors import InternalError
from surecell.game.play import AnyRules, apply_move, basic_moves, broken_rule, legal_moves, read_position
from surecell.harness.guard import MisbehaviourError
from surecell.movetest.adapters import Adapter, IllegalOffer
from surecell.movetest.boards.board import GAP, Board, board_of, position_of
from surecell.movetest.boards.tables import tables_of
from surecell.movetest.budget import STEP, Budget
from surecell.movetest.claims import explaining
from surecell.movetest.claims.oracle import Oracle
from surecell.movetest.claims.reach import Reach
from surecell.movetest.claims.winning import Pursuit
from surecell.movetest.report import Counterexample, FaultKind
from surecell.movetest.settings import MoveClaim
from surecell.spec.rules import Move


class RefutedError(Exception):
    def __init__(self, counterexample: Counterexample) -> None:
        self.counterexample = counterexample


class Judge:
    """Holds a move function to a claim, and counts what it was offered."""

    def __init__(self, adapter: Adapter, rules: AnyRules, claim: MoveClaim, budget: Budget) -> None:
        self.adapter, self.rules, self.claim, self.budget = adapter, rules, claim, budget
        self.tables = tables_of(rules)
        self.oracle, self.key_of = Oracle(self.tables, budget), self.tables.key_of
        self.timeout: float | None = None
        self.successors = 0
        self.undecided = False
        """Whether a search reached its bound at the last position."""

    def examine(self, board: Board, to_the_end: bool = False) -> Counterexample | None:
        """`to_the_end`: under keeps-wins, follow the function until it wins, not just gets further."""
        self.undecided = False
        try:
            if self.claim in ("exact", "exact-runs"):
                self.require_exact(board)
            elif self.claim == "legal":
                self.legal_offers(board)
            else:
                pursuit = Pursuit(self.oracle, self.legal_offers, board, to_the_end)
                outcome = pursuit.outcome()
                found = pursuit.counterexample() if outcome is False else None
                self.undecided |= not outcome and not found
                return found
        except RefutedError as refuted:
            return refuted.counterexample
        return None

    def refuted(
        self,
        board: Board,
        fault: FaultKind,
        reason: str,
        after: Board | None = None,
        move: str | None = None,
        **more: Any,
    ) -> RefutedError:
        successor = None if after is None else str(position_of(self.rules, after))
        position = position_of(self.rules, board)
        return RefutedError(
            Counterexample(
                position=position, fault=fault, reason=reason, move=move, successor=successor, **more
            )
        )

    def offers(self, board: Board) -> dict[Board, Board]:
        """The other positions that the function offers, by their keys."""
        self.budget.spend_on_call(self.rules, board)
        try:
            answer = self.adapter.ask(board, self.timeout)
        except MisbehaviourError as error:
            raise self.refuted(board, error.kind, error.reason, traceback=error.detail) from None
        offered: dict[Board, Board] = {}
        for offer in answer:
            if isinstance(offer, IllegalOffer):
                names = [explaining.name_move(self.tables, *each) for each in offer.moves]
                raise self.refuted(board, "illegal", offer.rule, move=", then ".join(names))
            if reason := explaining.impossibility(self.tables, offer):
                raise self.refuted(board, "impossible", reason, offer)
            cells = offer.cells.rstrip(GAP)
            cells = cells.replace(GAP, b"") if len(cells) > self.rules.cells else cells
            after = self.adapter.as_seen(offer._replace(cells=cells.ljust(self.rules.cells, GAP)))
            offered.setdefault(self.key_of(offer), after)  # A report names the first move that gives it.
        offered.pop(self.key_of(board), None)
        self.budget.spend(3 * STEP * len(answer))
        self.successors += len(offered)
        # A function may answer with a set, whose order would make the run differ from its seed's.
        return dict(sorted(offered.items()))

    def wrong(self, board: Board, after: Board, fault: FaultKind, reason: str) -> RefutedError:
        """Blame the one move that leads to `after` if there is one, and otherwise say what changed."""
        named = explaining.Offers(self.tables, board)
        move = explaining.move_leading_to(self.tables, board, self.key_of(after))
        if move is None:
            return self.refuted(board, fault, reason, after, named.name(self.key_of(after)))
        reason = broken_rule(self.rules, named.position, move) or reason
        return self.refuted(board, fault, reason, after, named.name_move(move))

    def misplayed(self, board: Board, after: Board) -> RefutedError | None:
        """Blame a legal move whose result is wrong, if there is one."""
        misplay = explaining.Offers(self.tables, board).misplay(self.key_of(after))
        return self.refuted(board, "illegal", misplay[1], after, misplay[0]) if misplay else None

    def require_exact(self, board: Board) -> None:
        offered, position = self.offers(board), position_of(self.rules, board)
        self.budget.spend_on_call(self.rules, board)
        wanted: dict[Board, tuple[Move, Board]] = {}
        for move in (basic_moves if self.claim == "exact" else legal_moves)(self.rules, position):
            after = board_of(apply_move(self.rules, position, move))
            wanted.setdefault(self.key_of(after), (move, after))
        wanted.pop(self.key_of(board), None)
        named, extra = explaining.Offers(self.tables, board), [key for key in offered if key not in wanted]
        for key in extra:
            if key not in named.moves:
                raise self.misplayed(board, offered[key]) or self.no_single_move(board, offered[key])
        for key, (move, after) in wanted.items():
            if key not in offered:
                rule = explaining.name_rule(self.tables, position, move)
                names = tuple(map(named.name, offered))
                raise self.refuted(board, "missing", rule, after, named.name_move(move), offers=names)
        if extra:
            reason = (
                "that is a legal run, but 'exact' wants single cards; for runs, the claim is 'exact-runs'"
            )
            run = extra[0]
            raise self.refuted(board, "compound", reason, offered[run], named.name(run), suits="exact-runs")

    def no_single_move(self, board: Board, after: Board) -> RefutedError:
        key = self.key_of(after)
        # A run over the limit is illegal as a move, even where other moves could make up for it.
        if self.claim == "exact-runs" and explaining.move_leading_to(self.tables, board, key):
            return self.wrong(board, after, "illegal", "no legal move leads there")
        reachable, why_not = Reach(self.tables, self.key_of(board), self.budget).to(key)
        if reachable:
            reason = "it takes several moves, which only the claims 'legal' and 'keeps-wins' allow"
            return self.wrong(board, after, "compound", reason)
        return self.wrong(board, after, "illegal", why_not or "no single move leads there")

    def legal_offers(self, board: Board) -> dict[Board, Board]:
        offered, reach = self.offers(board), Reach(self.tables, self.key_of(board), self.budget)
        for key, after in offered.items():
            reachable, why_not = reach.to(key)
            if reachable is False:
                raise self.misplayed(board, after) or self.wrong(board, after, "illegal", why_not)
            self.undecided |= reachable is None
        return offered

    def confirm(self, found: Counterexample) -> None:
        """Where the solver's moves could not reach a successor, the spec's must not either."""
        if self.claim not in ("legal", "keeps-wins") or found.fault != "illegal" or not found.successor:
            return

        def by_the_spec(key: Board) -> Iterable[Board]:
            return explaining.Offers(self.tables, key).moves

        reach = Reach(self.tables, self.key_of(board_of(found.position)), self.budget, by_the_spec)
        if reach.to(self.key_of(board_of(read_position(self.rules, found.successor)))).reachable is not False:
            raise InternalError(f"the solver's moves and the spec's differ on what {found.position} leads to")

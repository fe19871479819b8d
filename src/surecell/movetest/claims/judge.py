"""The claims, each judged at one position."""

import heapq
from typing import Any

from surecell.game.play import AnyRules, apply_move, basic_moves, broken_rule, legal_moves
from surecell.harness.guard import MisbehaviourError
from surecell.movetest.adapters import Adapter, IllegalOffer
from surecell.movetest.boards.board import GAP, Board, board_of, position_of
from surecell.movetest.boards.families import tables_of
from surecell.movetest.budget import STEP, Budget
from surecell.movetest.claims import explaining
from surecell.movetest.claims.oracle import Oracle
from surecell.movetest.claims.patience_reach import reach_from
from surecell.movetest.report import Counterexample, FaultKind
from surecell.movetest.settings import MoveClaim
from surecell.spec.rules import Move

MOST_CALLS = 40  # In following the function from one position.
MOST_SOLVES = 20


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

    def examine(self, board: Board) -> Counterexample | None:
        self.undecided = False
        try:
            if self.claim in ("exact", "exact-runs"):
                self.require_exact(board)
            elif self.claim == "legal":
                self.legal_offers(board)
            else:
                self.require_win_kept(board)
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
        self.budget.spend(self.tables.price(board))
        try:
            answer = self.adapter.ask(board, self.timeout)
        except MisbehaviourError as error:
            raise self.refuted(board, error.kind, error.reason, traceback=error.detail) from None
        offered: dict[Board, Board] = {}
        for offer in answer:
            if isinstance(offer, IllegalOffer):
                move = explaining.name_move(self.tables, offer.position, offer.move)
                raise self.refuted(board, "illegal", offer.rule, move=move)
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
        position = position_of(self.rules, board)
        move = explaining.move_leading_to(self.tables, board, self.key_of(after))
        if move is None:
            name = explaining.Offers(self.tables, position).name(self.key_of(after))
            return self.refuted(board, fault, reason, after, name)
        reason = broken_rule(self.rules, position, move) or reason
        return self.refuted(board, fault, reason, after, explaining.name_move(self.tables, position, move))

    def misplayed(self, board: Board, after: Board) -> RefutedError | None:
        """Blame a legal move whose result is wrong, if there is one."""
        misplay = explaining.Offers(self.tables, position_of(self.rules, board)).misplay(self.key_of(after))
        return self.refuted(board, "illegal", misplay[1], after, misplay[0]) if misplay else None

    def require_exact(self, board: Board) -> None:
        offered, position = self.offers(board), position_of(self.rules, board)
        self.budget.spend(self.tables.price(board))
        wanted: dict[Board, tuple[Move, Board]] = {}
        for move in (basic_moves if self.claim == "exact" else legal_moves)(self.rules, position):
            after = board_of(apply_move(self.rules, position, move))
            wanted.setdefault(self.key_of(after), (move, after))
        wanted.pop(self.key_of(board), None)
        named, extra = explaining.Offers(self.tables, position), [key for key in offered if key not in wanted]
        for key in extra:
            if key not in self.tables.successors(self.key_of(board)):
                raise self.misplayed(board, offered[key]) or self.no_single_move(board, offered[key])
        for key, (move, after) in wanted.items():
            if key not in offered:
                rule = explaining.name_rule(self.tables, position, move)
                name = explaining.name_move(self.tables, position, move)
                raise self.refuted(
                    board, "missing", rule, after, name, offers=tuple(map(named.name, offered))
                )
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
        reachable, why_not = reach_from(self.tables, self.key_of(board), self.budget).to(key)
        if reachable:
            reason = "it takes several moves, which only the claims 'legal' and 'keeps-wins' allow"
            return self.wrong(board, after, "compound", reason)
        return self.wrong(board, after, "illegal", why_not or "no single move leads there")

    def legal_offers(self, board: Board) -> dict[Board, Board]:
        offered, reach = self.offers(board), reach_from(self.tables, self.key_of(board), self.budget)
        for key, after in offered.items():
            reachable, why_not = reach.to(key)
            if reachable is False:
                raise self.misplayed(board, after) or self.wrong(board, after, "illegal", why_not)
            self.undecided |= reachable is None
        return offered

    def require_win_kept(self, board: Board) -> None:
        """From a winnable position, the function must reach a winnable one that is further on.

        A function that does so everywhere wins everywhere, as progress is bounded. One that cannot is
        left with positions that it has been asked about, none of them won, and certified losses.
        """
        offered = self.legal_offers(board)
        if not self.oracle.winnable(self.key_of(board)):
            self.undecided |= self.oracle.winnable(self.key_of(board)) is None
            return
        # Boards, not keys: the function might treat two orders of the same columns differently.
        seen, keys, level = {board}, {self.key_of(board)}, self.tables.progress(board)
        waiting: list[tuple[tuple[int, ...], Board]] = []
        further: set[Board] = set()
        answers = {self.key_of(board): offered}
        for _ in range(MOST_CALLS):
            for key, after in offered.items():
                if self.tables.progress(key) > level:
                    if self.oracle.plainly_winnable(key):
                        return
                    further.add(key)
                elif after not in seen:
                    rank = (key in keys, not self.oracle.plainly_winnable(key), len(key.cells), len(seen))
                    heapq.heappush(waiting, (rank, after))
                    seen.add(after)
                    keys.add(key)
            # While a move along a known win is on offer, following it costs less than the solver.
            if not waiting or any(waiting[0][0][:2]):
                if any(
                    map(self.oracle.winnable, sorted(further, key=lambda k: (len(k.cells), k))[:MOST_SOLVES])
                ):
                    return
                if not waiting or len(further) > MOST_SOLVES:
                    break
            asked = heapq.heappop(waiting)[1]
            offered = answers[self.key_of(asked)] = self.legal_offers(asked)
        else:
            self.undecided = True
            return
        if waiting or any(self.oracle.known.get(key) is not False for key in further):
            self.undecided = True
        else:
            self.require_no_solution(board, answers)

    def require_no_solution(self, board: Board, answers: dict[Board, dict[Board, Board]]) -> None:
        """The function cannot win from the board. If the solver can, blame the move that it lacks.

        `answers` has its offers at every key that it reaches, except the certified losses.
        """
        solution = self.oracle.solve(board).solution
        if solution is None:
            self.undecided = True
            return
        position = solution.game.start
        for number, move in enumerate(solution.moves, 1):
            after = apply_move(self.rules, position, move)
            needed, offered = self.key_of(board_of(after)), answers[self.key_of(board_of(position))]
            if needed not in answers:
                reason = (
                    "its moves lead only to certified losses or in circles,"
                    f" never to what move {number} of the solution gives"
                )
                sent = next(
                    filter(None, (explaining.autoplayed(self.tables, needed, key) for key in offered)), None
                )
                if sent:
                    reason = (
                        f"it makes move {number} of the solution, but then sends {sent} home, which loses"
                    )
                name = explaining.name_move(self.tables, position, move)
                offers = tuple(map(explaining.Offers(self.tables, position).name, offered))
                raise self.refuted(
                    board, "loses-win", reason, board_of(after), name, solution=solution, offers=offers
                )
            position = after

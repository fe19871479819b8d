"""`hint`: which moves keep a game winnable, and which move lost it; or, with unseen cards, what to try."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from surecell.answers.accepting import checked_solution
from surecell.answers.advising import advice_for, as_seen
from surecell.answers.solving import Result, answer
from surecell.answers.verifying import opening
from surecell.base.errors import InputError
from surecell.base.files import Source
from surecell.base.limits import Limits, Progress
from surecell.base.watcher import Watcher
from surecell.display.turns import Turn, single_turns, steps_of, turns_of
from surecell.game.games import Game, game_of
from surecell.game.piles import piles_of
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    as_patience,
    basic_moves,
    broken_rule,
    canonical,
    expand,
    is_freecell,
    is_won,
    legal_moves,
)
from surecell.game.settings import widened
from surecell.judging.evidence import Certificate, Solution
from surecell.notation.solutions.conventions import Conventions
from surecell.notation.solutions.following import Step
from surecell.solver.advice.plans import Plan
from surecell.solver.options import Forcing, SearchOptions
from surecell.spec.patience import DRAW, REDEAL, UNLIMITED
from surecell.spec.rules import HOME, IllegalMoveError, Move, Place
from surecell.spec.unseen import filled_in, has_unseen, shows_unseen

# Under a timeout every move first gets a search of this size, so that a hard one cannot starve the rest.
FIRST_LOOK = 50_000


@dataclass(frozen=True, kw_only=True)
class Loss:
    """Where a lost game went wrong. Moves are counted from 1, as their file counts them."""

    winnable_after: int | None
    """The most moves after which the game was shown to be winnable; None if not even at its start."""
    solution: Solution | None
    """A win from there."""
    lost_after: int
    """The fewest moves after which it was shown to be lost; 0 if it never could be won."""
    certificate: Certificate
    turn: Turn | None
    """The move that lost it. None if the start was lost, or a limit left several moves in question."""

    @property
    def is_settled(self) -> bool:
        return self.turn is not None or self.lost_after == 0


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Every legal move that changes the position, sorted by its checked verdict."""

    verdict: Literal["solved", "unwinnable", "unknown"]
    """Of the position itself."""
    game: Game
    """The position that the moves start from."""
    keeps: tuple[Move, ...]
    loses: tuple[Move, ...]
    unknown: tuple[Move, ...]
    recommended: Move | None
    solution: Solution | None
    """A win that begins with the recommended move."""
    certificate: Certificate | None
    """That the position is lost, whatever is played."""
    evidence: Mapping[Move, Solution | Certificate] = field(repr=False)
    """For a move that keeps, a win that begins with it; for one that loses, a certificate of which the
    position after it is a member."""
    loss: Loss | None = None
    """Given the moves of a game that is now lost, where it went wrong."""
    reason: str | None = None
    """The limit that left something undecided."""
    reading: str | None = None
    """How the moves that were played were read, as in `Report`."""
    advice: tuple[Move, ...] = ()
    """The moves to make before asking again. They win, or else the last of them turns up an unseen card."""
    chance: float | None = None
    """An estimate of how often the advice wins from here. It is 0 or 1 only with evidence."""
    rivals: tuple[Plan, ...] = ()
    """With unseen cards, the next best lines."""
    sure_wins: tuple[Solution, ...] = ()
    """If the advice wins whatever the unseen cards are: a checked win for each way in which they may lie."""


class Searches:
    """The searches of one hint. Each has the limits on size to itself, but they share the timeout."""

    def __init__(self, limits: Limits | None, progress: Progress | None) -> None:
        self.limits, self.progress = replace(limits or Limits(), timeout=None), progress
        self.watch = Watcher(limits)
        self.reason: str | None = None

    def decide(
        self,
        game: Game,
        *,
        share: float = 1,
        most: int | None = None,
        short: bool = False,
        forcing: Forcing = Forcing.EVERYWHERE,
    ) -> Result:
        """Search for at most this share of the time that is left, and through at most `most` positions."""
        left = self.watch.seconds_left()
        kept_back = 0 if self.watch.timeout is None else left * (1 - share)

        def report(stage: str, done: int, total: int) -> None:
            if self.progress:
                self.progress(stage, done, total)
            if self.watch.seconds_left() < kept_back:
                raise self.watch.out_of_time()

        limits = replace(
            self.limits, max_positions=min(most or self.watch.max_positions, self.watch.max_positions)
        )
        if left <= 0:
            result = Result(verdict="unknown", game=game, reason=str(self.watch.out_of_time()))
        else:
            watch = Watcher(limits, report, self.watch.searched)
            result = answer(game, watch, SearchOptions(short=short, forcing=forcing, explains=short))
            self.watch.searched = watch.searched
        self.reason = result.reason or self.reason
        return result

    def decide_all(self, games: list[Game]) -> list[Result]:
        results: dict[Game, Result] = {}
        if self.watch.timeout is not None:
            results = {game: self.decide(game, most=FIRST_LOOK) for game in games}
        hard = [game for game in games if game not in results or results[game].verdict == "unknown"]
        for done, game in enumerate(hard):
            results[game] = self.decide(game, share=1 / (len(hard) - done))
        return [results[game] for game in games]


def hint(
    game: int | str | AnyPosition | Game,
    rules: AnyRules | None = None,
    *,
    after: Source | list[Move] | tuple[Move, ...] | None = None,
    conventions: Conventions | None = None,
    unseen: bool = False,
    seed: int = 0,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Hint:
    """Sort the legal moves of a game, and recommend one.

    `after` is the moves played so far, as a list or as a file in any notation; if they have lost the game,
    the hint says which of them did. Raises InputError if one is illegal. The timeout is for the whole hint.

    A game may have unseen cards, and `unseen` makes the columns' face-down cards so. The hint is then
    advice, the same for the same `seed`, unless the game is lost whatever they are.
    """
    start = game_of(game, rules, unseen=True)
    steps, now, reading = (played_unseen if is_unseen(start) else played)(start, after, conventions)
    if unseen and any(as_patience(now.start).hidden):
        now = Game(now.rules, as_seen(as_patience(now.start)))
    if is_unseen(now):
        return replace(advised(now, seed, Watcher(limits, progress)), reading=reading)
    searches = Searches(limits, progress)
    # Half of the time is kept for the moves: one of them may be won where this search stalls.
    whole = searches.decide(now, share=0.5, short=True, forcing=Forcing.AFTER_THE_START)
    found = sort_moves(whole, searches)
    loss = (
        find_loss(start, steps, whole.certificate, searches)
        if whole.certificate and after is not None
        else None
    )
    is_open = found.verdict == "unknown" or found.unknown or (loss and not loss.is_settled)
    return replace(found, loss=loss, reading=reading, reason=searches.reason if is_open else None)


def is_unseen(game: Game) -> bool:
    return has_unseen(as_patience(game.start))


def advised(game: Game, seed: int, watch: Watcher) -> Hint:
    found, rules, start = advice_for(game, seed, watch), game.rules, game.start
    now = canonical(rules, start)
    moves = [
        move for move in legal_moves(rules, start) if canonical(rules, apply_move(rules, start, move)) != now
    ]
    advice, chance = found.plans[0] if found.plans else ((), 0.0 if found.certificate else None)
    return Hint(
        verdict="unwinnable" if found.certificate else "unknown",
        game=game,
        keeps=(),
        loses=tuple(moves) if found.certificate else (),
        unknown=() if found.certificate else tuple(moves),
        recommended=advice[0] if advice else None,
        solution=None,
        certificate=found.certificate,
        evidence=dict.fromkeys(moves, found.certificate) if found.certificate else {},
        reason=found.reason,
        advice=advice,
        chance=chance,
        rivals=found.plans[1:],
        sure_wins=found.sure_wins,
    )


def played_unseen(
    start: Game, after: Source | list[Move] | tuple[Move, ...] | None, conventions: Conventions | None
) -> tuple[Sequence[Step], Game, str | None]:
    """As `played`. Until an unseen card is turned up, moves are the same whichever cards stand in."""
    rules, seen = widened(start.rules), as_patience(start.start)
    steps, _, reading = played(Game(rules, filled_in(rules, seen)), after, conventions)
    for number, step in enumerate(steps, 1):
        for move in step.moves:
            if shows_unseen(seen := apply_move(rules, seen, move)):
                raise InputError(
                    f"move {number} turns up an unseen card: give the board with its name for ??"
                )
    return steps, Game(rules, seen), reading


def played(
    start: Game, after: Source | list[Move] | tuple[Move, ...] | None, conventions: Conventions | None
) -> tuple[Sequence[Step], Game, str | None]:
    """The steps so far, the game that they leave, and how they were read."""
    if after is None:
        return (), start, None
    if not isinstance(after, list | tuple):
        read, now = opening(after, start, conventions)
        return read.steps, now if read.steps else start, read.report.reading
    try:
        steps = steps_of(start, after)
    except IllegalMoveError as error:
        raise InputError(f"one of the moves played is illegal: {error}") from None
    return steps, Game(start.rules, steps[-1].after) if steps else start, None


def sort_moves(whole: Result, searches: Searches) -> Hint:
    game = whole.game
    rules, start = game.rules, game.start
    # Moves to different empty cells or columns lead to one position, which is decided once. They do not
    # while a stock has cards to deal to the columns, and `canonical` knows that.
    alike: dict[AnyPosition, list[Move]] = {}
    for move in () if is_won(start) else legal_moves(rules, start):  # A won game is over.
        alike.setdefault(canonical(rules, apply_move(rules, start, move)), []).append(move)
    alike.pop(canonical(rules, start), None)

    evidence: dict[Move, Solution | Certificate] = {}
    if whole.certificate:
        # The checker saw each basic move lead to a member. A limited run is several, and where safe moves
        # are forced, it may leave the set.
        basic = set(basic_moves(rules, start))
        for moves in alike.values():
            if moves[0] in basic or not whole.certificate.forced:
                evidence |= dict.fromkeys(moves, whole.certificate)
    elif whole.solution and whole.solution.moves:
        for move, rest in openings_of(whole.solution):
            for twin in alike.get(canonical(rules, apply_move(rules, start, move)), ()):
                evidence[twin] = win_by(game, twin, rest)
        for move in (move for moves in alike.values() for move in moves if move not in evidence):
            if back := way_back(game, move):
                evidence[move] = checked_solution(game, [*back, *whole.solution.moves])
    waiting = [moves for moves in alike.values() if moves[0] not in evidence]
    games = [Game(rules, apply_move(rules, start, moves[0])) for moves in waiting]
    for moves, result in zip(waiting, searches.decide_all(games), strict=True):
        for move in moves:
            if result.solution:
                evidence[move] = win_by(game, move, result.solution)
            elif result.certificate:
                evidence[move] = result.certificate

    every = [move for moves in alike.values() for move in moves]
    wins = {move: each for move in every if isinstance(each := evidence.get(move), Solution)}
    recommended = best_move(whole.solution, wins)
    solution = wins[recommended] if recommended else whole.solution
    return Hint(
        verdict="solved" if solution else whole.verdict,
        game=game,
        keeps=tuple(wins),
        loses=tuple(move for move in every if isinstance(evidence.get(move), Certificate)),
        unknown=tuple(move for move in every if move not in evidence),
        recommended=recommended,
        solution=solution,
        certificate=whole.certificate,
        evidence=evidence,
        advice=solution.moves if solution else (),
        chance=1.0 if solution else 0.0 if whole.certificate else None,
    )


def way_back(game: Game, move: Move) -> list[Move] | None:
    """Basic moves that begin with `move` and end at a patience's start again, if such are plain to see.

    Much can be undone there, and a search can be long. FreeCell's are quick, and may find a shorter win.
    """
    rules, start = game.rules, game.start
    if is_freecell(rules):
        return None
    reached = apply_move(rules, start, move)
    if move not in (DRAW, REDEAL):
        homes = [Place("home", number) for number in range(len(start.home))]
        target = HOME if move.source in homes else move.source
        ways = [
            Move(source, target, move.count) for source in (homes if move.target == HOME else [move.target])
        ]
        legal = (back for back in ways if not broken_rule(rules, reached, back))
        back = next((back for back in legal if apply_move(rules, reached, back) == start), None)
        return None if back is None else expand(rules, start, move) + expand(rules, reached, back)
    if widened(rules).passes != UNLIMITED:  # Going round uses up a pass.
        return None
    line, seen = [move], set()
    while reached != start and reached not in seen:  # By threes, going round may pass the start by.
        seen.add(reached)
        line.append(REDEAL if broken_rule(rules, reached, DRAW) else DRAW)
        reached = apply_move(rules, reached, line[-1])
    return line if reached == start else None


def openings_of(solution: Solution) -> list[tuple[Move, Solution]]:
    """Its first move, and the run which that begins to carry if it does; each with the rest of the win."""
    game, moves = solution.game, solution.moves
    steps = steps_of(game, moves)
    turn = turns_of(game, steps)[0]
    lengths = {turn.move: len(turn.numbers), moves[0]: 1}
    return [
        (move, Solution(Game(game.rules, steps[length - 1].after), moves[length:]))
        for move, length in lengths.items()
    ]


def win_by(game: Game, move: Move, rest: Solution) -> Solution:
    """A checked win that begins with `move`, from the win of a position that differs only in its order."""
    reached = apply_move(game.rules, game.start, move)
    free, renamed = piles_of(reached), {}
    # Like piles pair off in order. So where their order matters, each keeps its number.
    for place, held in piles_of(rest.game.start).items():
        renamed[place] = next(each for each in free if each.kind == place.kind and free[each] == held)
        del free[renamed[place]]
    moves = [
        Move(renamed.get(each.source, each.source), renamed.get(each.target, each.target), each.count)
        for each in rest.moves
    ]
    return checked_solution(game, expand(game.rules, game.start, move) + moves)


def best_move(short: Solution | None, wins: dict[Move, Solution]) -> Move | None:
    """The move that begins the shortest win that we know; of equals, the one the short search began with."""
    first = openings_of(short)[0][0] if short and short.moves else None
    return min(wins, key=lambda move: (len(wins[move].moves), move != first), default=None)


def find_loss(start: Game, steps: Sequence[Step], last: Certificate, searches: Searches) -> Loss:
    """Bisect, since a game that is lost stays lost. Positions that a limit leaves open are passed over."""
    games = [start, *(Game(start.rules, step.after) for step in steps)]
    winnable, solution, lost, certificate = -1, None, len(steps), last
    tried: set[int] = set()
    while between := [played for played in range(winnable + 1, lost) if played not in tried]:
        middle = between[len(between) // 2]
        tried.add(middle)
        result = searches.decide(games[middle], share=0.5 if len(between) > 1 else 1)
        if result.solution:
            winnable, solution = middle, result.solution
        elif result.certificate:
            lost, certificate = middle, result.certificate
    if solution:
        solution = searches.decide(solution.game, short=True).solution or solution
    is_found = solution and lost == winnable + 1
    return Loss(
        winnable_after=winnable if solution else None,
        solution=solution,
        lost_after=lost,
        certificate=certificate,
        turn=list(single_turns(start, steps[:lost]))[-1] if is_found else None,
    )

from .answers.explaining import Explanation as Explanation, explain as explain
from .answers.hardness import Hardness as Hardness, ease as ease, hardness as hardness
from .answers.hinting import Hint as Hint, Loss as Loss, hint as hint
from .answers.replaying import Replay as Replay, replay as replay
from .answers.solving import Result as Result, certify as certify, solve as solve
from .answers.stories import Story as Story, story_of as story_of
from .answers.verifying import verify as verify, verify_all as verify_all
from .base.errors import InputError as InputError, InternalError as InternalError
from .base.limits import Limits as Limits
from .display.bad_move import BadMove as BadMove
from .display.turns import Turn as Turn
from .game.games import Game as Game, deal as deal, numbered_game as numbered_game
from .game.numbering import find_deal as find_deal
from .game.play import apply_move as apply_move, is_won as is_won, legal_moves as legal_moves
from .game.presets import PATIENCES as PATIENCES, PRESETS as PRESETS, rule_file as rule_file
from .judging.checking import Report as Report, check as check
from .judging.evidence import (
    Certificate as Certificate,
    LengthCertificate as LengthCertificate,
    Solution as Solution,
)
from .notation.boards.reading import read_board as read_board, read_games as read_games
from .notation.deal_lists import read_deals as read_deals
from .notation.rules.reading import RuleFile as RuleFile, read_rules as read_rules
from .notation.solutions.conventions import Conventions as Conventions
from .notation.writing.boards import write_board as write_board
from .solver.advice.plans import Plan as Plan
from .spec.patience import (
    DEAL as DEAL,
    DRAW as DRAW,
    REDEAL as REDEAL,
    TO_HOLE as TO_HOLE,
    Foundations as Foundations,
    PatiencePosition as PatiencePosition,
    PatienceRules as PatienceRules,
    Stock as Stock,
    Together as Together,
)
from .spec.rules import (
    Build as Build,
    Card as Card,
    EmptyColumn as EmptyColumn,
    IllegalMoveError as IllegalMoveError,
    Move as Move,
    Place as Place,
    Position as Position,
    Rules as Rules,
    SequenceMove as SequenceMove,
)
from .sweep.audit import (
    Audit as Audit,
    Fault as Fault,
    audit_sweep as audit_sweep,
    audit_sweeps as audit_sweeps,
)
from .sweep.census import Census as Census
from .sweep.extract import extract_evidence as extract_evidence
from .sweep.reports.writing import report_sweeps as report_sweeps
from .sweep.run import sweep_deals as sweep_deals
from .web.publishing.site import Site as Site, write_site as write_site
from .web.serving import PageServer as PageServer, serve_page as serve_page

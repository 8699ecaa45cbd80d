"""What a review finds, as plain data."""

from enum import Enum, auto
from typing import NamedTuple

from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.plays.catalogue import Play
from engine.doudizhu.view import Move, SeatView


class Fault(Enum):
    DID_NOT_GO_OUT = auto()
    MISSED_SURE_WIN = auto()
    LET_ENEMY_OUT = auto()
    DID_NOT_FEED_PARTNER = auto()
    OVERTOOK_PARTNER = auto()
    LEFT_IT_TO_PARTNER = auto()
    WASTED_BOMB = auto()
    SAT_ON_BOMB = auto()
    WASTED_WILD_CARD = auto()
    GAVE_UP_LEAD = auto()
    BROKE_UP = auto()
    WRONG_KICKERS = auto()
    SPENT_HIGH_CARDS = auto()
    SPENT_TOP_CARD = auto()
    SHOULD_HAVE_WAITED = auto()
    MORE_PLAYS_LEFT = auto()
    EASY_TO_BEAT = auto()
    NO_WAY_BACK = auto()
    KEPT_LOW_CARDS = auto()
    UNEXPLAINED = auto()


class Reason(NamedTuple):
    fault: Fault
    seat: int | None = None  # the other player whom it concerns
    play: Play | None = None  # what was broken up
    figures: tuple[float, float] = 0, 0  # for the move made, and for the better one


class Mistake(NamedTuple):
    view: SeatView
    played: Move
    better: Move
    chance_played: float  # of winning the hand, with computers playing on in every seat
    chance_better: float
    reason: Reason

    @property
    def cost(self) -> float:
        return self.chance_better - self.chance_played


class BadBet(NamedTuple):
    """A bid or a double, or the lack of one."""

    view: SeatView
    made: Bid | Double
    better: Bid | Double
    cost: float  # in stakes, on average


class Proof(NamedTuple):
    """With every hand open, the enemies could force a win at each of the player's turns from `lost_from`."""

    lost_from: int
    last_chance: Move | None = None  # what would have won at the turn before
    partner_missed: bool = False  # the player's move at the turn before did keep a win


class Hindsight(NamedTuple):
    """What a lost hand looks like once all its cards are known."""

    replays: int  # of the same deal, by computers in every seat
    replays_won: int  # by the player's side
    proof: Proof | None


class Review(NamedTuple):
    won: bool
    chances: list[float]  # after each of the player's turns
    mistakes: list[Mistake]  # the costliest few, in the order of play
    bad_bets: list[BadBet]
    choices: int  # the turns at which the player chose among several moves
    only_passed: bool  # at every choice between passing and beating a play
    well_played: bool
    not_their_own: int  # choices that autopilot or the clock made
    hindsight: Hindsight | None


def turn_of(view: SeatView) -> int:
    """Which of its turns at play this is for the seat, from 1."""
    return sum(move.seat == view.seat for move in view.public.history) + 1

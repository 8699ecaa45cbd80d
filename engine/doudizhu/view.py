"""What can be seen of a hand: by anyone, from one seat, and by the oracle."""

from enum import StrEnum
from typing import NamedTuple

from engine.cards import Cards
from engine.doudizhu.plays.catalogue import Play, Shape
from engine.doudizhu.plays.ranks import WHOLE_DECK, ranks_of, without

SEATS = range(3)
_NEXT = (1, 2, 0)
SECRET = "secret"

build = tuple.__new__  # a named tuple from all its fields, twice as fast: for those made on every move


class Rules(NamedTuple):
    bidding: str = "points"
    kickers: str = "classic"
    doubling: bool | str = False  # True is in turn, and `SECRET` all at once
    cap: int = 64
    no_shuffle: bool = False
    wild_cards: bool = False


class Phase(StrEnum):
    BIDDING = "bidding"
    DOUBLING = "doubling"
    PLAYING = "playing"
    OVER = "over"


PLAYING = Phase.PLAYING  # for the checks on every move: looking a member up is slow before Python 3.12


class Move(NamedTuple):
    seat: int
    cards: Cards = ()
    play: Play | None = None  # None is a pass


class Settlement(NamedTuple):
    """What passes between one peasant and the landlord."""

    peasant: int
    doubles: int  # how many times the two doubled it
    multiplier: int  # with those doubles, and no higher than the cap
    capped: bool
    chips: int  # stake × multiplier, or less if either was short


class Score(NamedTuple):
    landlord_won: bool
    bid: int  # the bidding multiplier
    bombs: int  # with rockets
    spring: bool
    anti_spring: bool
    open_hand: bool
    multiplier: int  # all of the above, before doubles and the cap
    settlements: tuple[Settlement, ...]
    chips: tuple[int, ...]  # each seat's gain or loss
    conceded: bool = False
    unplayed: tuple[int, ...] = ()  # the doublings of each bomb that the winners then held


class PublicView(NamedTuple):
    rules: Rules
    stake: int
    opener: int  # this deal's first bidder
    phase: Phase = Phase.BIDDING
    redeals: int = 0
    stacks: tuple[int, ...] = (0, 0, 0)  # the chips held from each seat
    bids: tuple[tuple[int, int], ...] = ()  # (seat, value), in this deal
    bid: int = 1  # the bidding multiplier so far
    landlord: int | None = None
    bottom: Cards = ()  # empty until there is a landlord
    wild: str = ""  # the wild rank: likewise
    doubles: tuple[tuple[int, int], ...] = ()  # (seat, doublings); secret ones only once all are in
    open_hand: bool = False
    shown: tuple[Cards, ...] = ((), (), ())  # the open hand, and every hand at the end
    offer: int | None = None  # the peasant who is asking to give up
    next_offer: int = 0  # how long the history must be before anyone asks again
    score: Score | None = None
    # These four stay last, for `with_move`.
    turn: int | None = None  # None at the end, and while all three choose in secret
    counts: tuple[int, ...] = (17, 17, 17)
    history: tuple[Move, ...] = ()
    to_beat: Move | None = None

    def with_move(self, move: Move, counts: tuple[int, ...]) -> "PublicView":
        """The table once this move is on it."""
        turn = _NEXT[move.seat]
        to_beat = move if move.play else self.to_beat
        if to_beat and to_beat.seat == turn:
            to_beat = None
        return build(PublicView, self[:-4] + (turn, counts, self.history + (move,), to_beat))  # noqa: RUF005

    @property
    def bombs(self) -> int:
        """Bombs and rockets played."""
        return sum([move.play.is_bomb for move in self.history if move.play])

    @property
    def bomb_doublings(self) -> int:
        if not self.wild:
            return self.bombs
        return sum([self.doublings_of(move.play) for move in self.history if move.play])

    def doublings_of(self, play: Play) -> int:
        return play.is_bomb * (2 if self.wild and play.shape is not Shape.SOFT_BOMB else 1)

    @property
    def multiplier(self) -> int:
        """What the whole table plays for: capped, and without anyone's own double."""
        full = self.score.multiplier if self.score else self.bid << self.bomb_doublings + self.open_hand
        return min(full, self.rules.cap)

    @property
    def turn_number(self) -> int:
        return self.redeals * len(SEATS) + len(self.bids) + len(self.doubles) + len(self.history)

    @property
    def over(self) -> Play | None:
        """The play to beat, or None on a lead."""
        return self.to_beat.play if self.to_beat else None

    @property
    def doubling_in_secret(self) -> bool:
        return self.turn is None and self.phase is Phase.DOUBLING

    def doubled(self, *seats: int | None) -> int:
        """How many times these seats doubled between them, as far as has been shown."""
        return sum([doubles for seat, doubles in self.doubles if seat in seats]) if self.doubles else 0

    def same_side(self, seat: int, other: int) -> bool:
        return (seat == self.landlord) == (other == self.landlord)


class SeatView(NamedTuple):
    public: PublicView
    seat: int
    hand: Cards
    sealed: int | None = None  # this seat's secret double, until all are shown

    @property
    def unseen(self) -> str:
        """The card counter: all that is neither played nor in this hand."""
        played = [card for move in self.public.history for card in move.cards]
        return without(WHOLE_DECK, ranks_of((*self.hand, *played)))


class OpenView(SeatView):
    """A seat's view with every hand beside it, for the oracle alone."""

    hands: tuple[Cards, ...]

    def __new__(cls, public: PublicView, seat: int, hand: Cards, hands: tuple[Cards, ...]) -> "OpenView":
        view = build(cls, (public, seat, hand, None))
        view.hands = hands
        return view

    def __getnewargs__(self) -> tuple[object, ...]:
        return (*self[:3], self.hands)


def after(seat: int) -> int:
    return _NEXT[seat]

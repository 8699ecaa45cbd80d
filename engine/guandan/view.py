"""What can be seen of a hand: by anyone, and from one seat."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.guandan.cards import DECK, HAND_SIZE, RANK_OF, RANKS, in_hand_order, without
from engine.guandan.match import SEATS, Standing
from engine.guandan.plays import Play

_COPIES = Counter(RANK_OF[card] for card in DECK)


class Phase(StrEnum):
    TRIBUTE = auto()
    RETURN = auto()
    PLAYING = auto()
    OVER = auto()


class Move(NamedTuple):
    seat: int
    play: Play | None = None  # None is a pass


class Gift(NamedTuple):
    """A card paid in tribute, or given back."""

    giver: int
    taker: int
    card: Card


class Score(NamedTuple):
    winners: int  # a team
    gained: int  # 1 to 3: the stakes that each loser pays, and the levels, as far as the ace
    chips: tuple[int, ...]  # each seat's gain or loss
    standing: Standing  # after this hand
    match_winners: int | None  # None while the match goes on


class PublicView(NamedTuple):
    length: str  # of the match
    stake: int
    standing: Standing  # before this hand
    level: str
    phase: Phase
    waiting: frozenset[int]
    payers: tuple[int, ...] = ()  # who owed tribute
    refused: bool = False  # they held both big jokers
    # Cards that are chosen at the same time appear together. The first one out's comes first.
    tributes: tuple[Gift, ...] = ()
    returns: tuple[Gift, ...] = ()
    counts: tuple[int, ...] = (HAND_SIZE,) * len(SEATS)
    history: tuple[Move, ...] = ()
    to_beat: Move | None = None
    out: tuple[int, ...] = ()  # first to last. The hand ends with two or three here.
    shown: tuple[Cards, ...] = ((),) * len(SEATS)  # what each seat was left with, at the end
    score: Score | None = None

    @property
    def turn(self) -> int | None:
        """None unless cards are being played."""
        return min(self.waiting) if self.phase is Phase.PLAYING else None

    @property
    def over(self) -> Play | None:
        """The play to beat, or None on a lead."""
        return self.to_beat.play if self.to_beat else None

    @property
    def partners_lead(self) -> bool:
        """Whether the lead has just come from a partner who went out (接风)."""
        last = next((move.seat for move in reversed(self.history) if move.play), None)
        return self.phase is Phase.PLAYING and self.to_beat is None and last in self.out

    @property
    def turn_number(self) -> int:
        return bool(self.tributes) + bool(self.returns) + len(self.history)


class SeatView(NamedTuple):
    public: PublicView
    seat: int
    hand: Cards  # highest first
    chosen: Card | None = None  # to give once the other giver has chosen too. It is still in the hand.

    @property
    def unseen(self) -> Cards:
        """All that is neither played nor in this hand."""
        return in_hand_order(without(DECK, self._seen), self.public.level)

    @property
    def counter(self) -> dict[str, int]:
        """How many of each rank are unseen, from the highest."""
        seen = "".join(map(RANK_OF.__getitem__, self._seen))
        return {rank: _COPIES[rank] - seen.count(rank) for rank in reversed(RANKS[self.public.level])}

    @property
    def _seen(self) -> Cards:
        return self.hand + tuple([card for _, play in self.public.history if play for card in play.cards])

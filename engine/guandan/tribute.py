"""Who pays tribute (进贡) to whom, and which cards may be given."""

from collections.abc import Mapping, Sequence

from engine.cards import BIG_JOKER, Card, Cards
from engine.guandan.cards import RANK_OF, STRENGTH, WILD_CARD
from engine.guandan.match import SEATS, after
from engine.guandan.view import Gift

_RETURNABLE = "23456789T"


def payers(order: Sequence[int]) -> tuple[int, ...]:
    """Whoever still held cards when the last hand ended, in turn after its first one out."""
    in_turn = [(order[0] + step) % len(SEATS) for step in SEATS] if order else []
    return tuple(seat for seat in in_turn if seat not in order)


def is_refused(owing: Sequence[int], hands: Sequence[Cards]) -> bool:
    return sum(hands[seat].count(BIG_JOKER) for seat in owing) == 2


def payable(hand: Cards, level: str) -> Cards:
    """The different cards of the hand's highest rank, wild cards aside."""
    naturals = [card for card in dict.fromkeys(hand) if card != WILD_CARD[level]]
    return tuple(card for card in naturals if RANK_OF[card] == RANK_OF[naturals[0]])


def returnable(hand: Cards, level: str) -> Cards:
    """The different cards that may be given back, highest first."""
    cards = dict.fromkeys(hand)
    low = tuple(card for card in cards if RANK_OF[card] in _RETURNABLE and RANK_OF[card] != level)
    return low or tuple(card for card in cards if RANK_OF[card] == RANK_OF[hand[-1]])


def shared_out(paid: Mapping[int, Card], order: Sequence[int], level: str) -> tuple[Gift, ...]:
    """The first one out takes the higher card or, of two equals, the next player's."""

    def claim(payer: int) -> tuple[int, bool]:
        return STRENGTH[level][RANK_OF[paid[payer]]], payer == after(order[0])

    givers = sorted(paid, key=claim, reverse=True)
    return tuple(Gift(giver, taker, paid[giver]) for giver, taker in zip(givers, order, strict=False))

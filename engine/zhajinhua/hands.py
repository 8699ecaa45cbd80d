"""Which three cards beat which."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple, TypeAlias

from engine.cards import ACE, Card, Cards, face_of, suit_of

HIGH_ACE = 14

# All that matters of a hand: its ranks, highest first, and whether it is of one suit.
_Kind: TypeAlias = tuple[tuple[int, ...], bool]


class Category(StrEnum):
    """From the worst to the best."""

    HIGH = "high"
    PAIR = "pair"
    STRAIGHT = "straight"
    FLUSH = "flush"
    STRAIGHT_FLUSH = "straight_flush"
    TRIPS = "trips"


class Standing(NamedTuple):
    """How many of all 22,100 hands are below, level with (itself included) and above a hand."""

    below: int
    level: int
    above: int

    @property
    def share_beaten(self) -> float:
        return self.below / ALL_HANDS


def rank_of(card: Card) -> int:
    face = face_of(card)
    return HIGH_ACE if face == ACE else face


def in_hand_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: (-rank_of(card), card)))


def strength(cards: Cards) -> int:
    """The hand's place in plain order, from 0 for 2-3-5 to 740 for three aces."""
    first, second, third = map(suit_of, cards)
    return _STRENGTHS[tuple(sorted(map(rank_of, cards), reverse=True)), first == second == third]


def category(cards: Cards) -> Category:
    return _category(_KINDS[strength(cards)])


def standing(cards: Cards) -> Standing:
    """In plain order, where 2-3-5 is last."""
    return _STANDINGS[strength(cards)]


def upsets(hand: Cards, other: Cards, two_three_five: str = "trips") -> bool:
    """Whether `hand` is a 2-3-5 and `other` is trips that it beats."""
    return strength(hand) == 0 and strength(other) >= _WEAKEST_UPSET[two_three_five]


def challenger_wins(challenger: Cards, defender: Cards, two_three_five: str = "trips") -> bool:
    if strength(challenger) > strength(defender):
        return not upsets(defender, challenger, two_three_five)
    return upsets(challenger, defender, two_three_five)


def best_of(hands: Mapping[int, Cards], two_three_five: str = "trips") -> tuple[int, ...]:
    """The seats that win a showdown, in the order given."""
    unbeaten = tuple(
        seat
        for seat, hand in hands.items()
        if not any(challenger_wins(other, hand, two_three_five) for other in hands.values())
    )
    return unbeaten or best_of(hands, "off")  # 2-3-5 made a circle


def _is_straight(ranks: tuple[int, ...]) -> bool:
    top, middle, low = ranks
    return top - middle == middle - low == 1 or ranks == (HIGH_ACE, 3, 2)


def _category(kind: _Kind) -> Category:
    ranks, suited = kind
    if len(set(ranks)) < 3:
        return Category.TRIPS if len(set(ranks)) == 1 else Category.PAIR
    if _is_straight(ranks):
        return Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT
    return Category.FLUSH if suited else Category.HIGH


def _plain_order(kind: _Kind) -> tuple[int, ...]:
    ranks, _ = kind
    order = list(Category).index(_category(kind))
    # The middle card is always one of a pair, and it ranks straights with A-2-3 lowest, below 2-3-4.
    if _is_straight(ranks):
        return order, ranks[1], -ranks[0]
    return (order, ranks[1], *ranks) if len(set(ranks)) == 2 else (order, *ranks)


def _ways_to_hold(kind: _Kind) -> int:
    ranks, suited = kind
    return 4 if suited else {1: 4, 2: 6 * 4, 3: 4**3 - 4}[len(set(ranks))]


_KINDS: list[_Kind] = sorted(
    (
        (ranks, suited)
        for ranks in combinations_with_replacement(range(HIGH_ACE, 1, -1), 3)
        for suited in (False, True)
        if not suited or len(set(ranks)) == 3
    ),
    key=_plain_order,
)
_STRENGTHS = {kind: place for place, kind in enumerate(_KINDS)}
_WAYS = [_ways_to_hold(kind) for kind in _KINDS]
ALL_HANDS = sum(_WAYS)
_STANDINGS = [
    Standing(up_to - ways, ways, ALL_HANDS - up_to)
    for ways, up_to in zip(_WAYS, accumulate(_WAYS), strict=True)
]
_WEAKEST_UPSET = {
    "trips": _STRENGTHS[(2, 2, 2), False],
    "aces": _STRENGTHS[(HIGH_ACE,) * 3, False],
    "off": len(_KINDS),
}
TWO_THREE_FIVE_RULES = tuple(_WEAKEST_UPSET)

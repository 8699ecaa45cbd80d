"""Who gets which cards of a deck. The referee deals by it, and a hand's proof is checked against it."""

from collections.abc import Sequence
from itertools import chain, islice

from engine.cards import DECK_WITH_JOKERS, Cards
from engine.doudizhu.plays.ranks import JOKERS, RANKS, in_hand_order, rank_of
from engine.doudizhu.view import SEATS, PublicView
from engine.shuffle import Chance

HAND_SIZE = 17
BOTTOM = 3
_NAMES = ("seat 1", "seat 2", "seat 3", "bottom")
_SWAPS, _PACKETS = 3, (9, 8)


def pile(deck: Cards, number: int) -> Cards:
    """Each seat gets the next 17 cards, and what is left is the bottom."""
    return in_hand_order(deck[number * HAND_SIZE :][:HAND_SIZE])


def clumped(chance: Chance) -> Cards:
    """The deck of No shuffle: laid out rank by rank, mixed a little, and dealt in packets."""
    place = dict(zip(RANKS, chance.shuffled(tuple(range(len(RANKS)))), strict=True))
    cards = sorted(chance.shuffled(DECK_WITH_JOKERS), key=lambda card: place[rank_of(card)])
    for _ in range(_SWAPS):
        one, other = chance.below(len(cards)), chance.below(len(cards))
        cards[one], cards[other] = cards[other], cards[one]
    # The first packet starts with a whole rank, so who gets it is drawn too.
    order, rest = chance.shuffled(tuple(SEATS)), iter(cards)
    hands: list[list[int]] = [[] for _ in SEATS]
    for size in _PACKETS:
        for seat in order:
            hands[seat] += islice(rest, size)
    return tuple(chain(*hands, rest))


def wild_rank(decks: Sequence[Cards]) -> str:
    """Turned up from the last deck, which with wild cards is one more than can be dealt."""
    return next(rank for rank in map(rank_of, decks[-1]) if rank not in JOKERS)


class DouDizhuProof:
    def deals(self, public: PublicView) -> int:
        return public.redeals + 1

    def piles(self, deck: Cards) -> dict[str, Cards]:
        return {name: pile(deck, number) for number, name in enumerate(_NAMES)}

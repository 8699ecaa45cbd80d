"""Cards without their suits: as a rank string, lowest first, or as a tally that adds and subtracts."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from engine.cards import CARD_NAMES, DECK_WITH_JOKERS, Card, Cards
from engine.doudizhu.reasons import DouDizhuReason
from engine.refusal import Refusal

RANKS = "3456789TJQKA2BR"
CHAIN_RANKS, SUITED_RANKS = RANKS[:12], RANKS[:13]
JOKERS = "BR"
STRENGTH = {rank: strength for strength, rank in enumerate(RANKS)}

Tally: TypeAlias = int
"""How many cards there are of each rank: four bits a rank, the threes lowest."""

ONE_OF: dict[str, Tally] = {rank: 1 << 4 * strength for rank, strength in STRENGTH.items()}
SPARE_BITS: Tally = 8 * sum(ONE_OF.values())  # no count reaches 8, so these catch a borrow

_RANK_OF = {card: CARD_NAMES[card][0] for card in DECK_WITH_JOKERS}
_HAND_ORDER = {card: card - 256 * STRENGTH[rank] for card, rank in _RANK_OF.items()}
_one_of_rank = ONE_OF.__getitem__
_ONE_OF_CARD = [ONE_OF[_RANK_OF[card]] if card in _RANK_OF else 0 for card in range(256)]


def rank_of(card: Card) -> str:
    return _RANK_OF[card]


def ranks_of(cards: Iterable[Card]) -> str:
    return in_rank_order(map(_RANK_OF.__getitem__, cards))


def in_rank_order(ranks: Iterable[str]) -> str:
    return "".join(sorted(ranks, key=STRENGTH.__getitem__))


def in_hand_order(cards: Iterable[Card]) -> Cards:
    """Highest first, then by suit."""
    return tuple(sorted(cards, key=_HAND_ORDER.__getitem__))


def tally_of(ranks: str) -> Tally:
    return sum(map(_one_of_rank, ranks))


def tally_of_cards(cards: Iterable[Card]) -> Tally:
    tally = 0
    for card in cards:
        tally += _ONE_OF_CARD[card]
    return tally


def count_of(tally: Tally, rank: str) -> int:
    return tally >> 4 * STRENGTH[rank] & 15


def ranks_in(tally: Tally) -> str:
    return _ranks_in(tally & 0xFFFFF) + _ranks_in(tally & 0xFFFFF << 20) + _ranks_in(tally & 0xFFFFF << 40)


@cache
def _ranks_in(five_ranks: Tally) -> str:
    return "".join([rank * count_of(five_ranks, rank) for rank in RANKS])


def holds(hand: Tally, wanted: Tally) -> bool:
    return (hand | SPARE_BITS) - wanted & SPARE_BITS == SPARE_BITS


def without(ranks: str, removed: str) -> str:
    """What is left of `ranks`, ignoring anything in `removed` that is not there."""
    for rank in removed:
        ranks = ranks.replace(rank, "", 1)
    return ranks


def take(hand: Iterable[Card], ranks: str) -> Cards:
    """Cards of the hand with these ranks, in the hand's order."""
    taken: Cards = ()
    missing = ranks
    for card in hand:
        if (rank := _RANK_OF[card]) in missing:
            taken += (card,)
            if not (missing := missing.replace(rank, "", 1)):
                break
    if missing:
        raise Refusal(DouDizhuReason.CARDS_NOT_HELD, ranks=ranks, missing=missing)
    return taken


WHOLE_DECK = ranks_of(DECK_WITH_JOKERS)

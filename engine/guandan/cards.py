"""Two decks, and the order that a level gives them. The two copies of a card are the same byte."""

from collections.abc import Iterable

from engine.cards import CARD_NAMES, DECK_WITH_JOKERS, Card, Cards, read_cards

DECK: Cards = DECK_WITH_JOKERS * 2
HAND_SIZE = 27

LEVELS = "23456789TJQKA"  # a level is written as its rank
JOKERS = "BR"
RUN = "A" + LEVELS  # each rank in its natural place, and the ace in both of its
WILD = "W"  # among ranks, a wild card

RANK_OF: dict[Card, str] = {card: name[0] for card, name in CARD_NAMES.items()}
WILD_CARD: dict[str, Card] = {level: read_cards(level + "h")[0] for level in LEVELS}

# By level: the ranks from the lowest up, and each one's place among them.
RANKS: dict[str, str] = {level: LEVELS.replace(level, "") + level + JOKERS for level in LEVELS}
STRENGTH = {level: {rank: place for place, rank in enumerate(RANKS[level])} for level in LEVELS}

_PLACE_IN_HAND = {
    level: {card: card - 256 * STRENGTH[level][rank] for card, rank in RANK_OF.items()} for level in LEVELS
}


def in_hand_order(cards: Iterable[Card], level: str) -> Cards:
    """Highest first, then by suit, which puts the wild cards just after the jokers."""
    return tuple(sorted(cards, key=_PLACE_IN_HAND[level].__getitem__))


def ranks_of(cards: Iterable[Card], level: str) -> str:
    """In the cards' own order, with `WILD` for a wild card."""
    wild = WILD_CARD[level]
    return "".join([WILD if card == wild else RANK_OF[card] for card in cards])


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """Raises `ValueError` if the hand lacks one of them."""
    rest = [*hand]
    for card in cards:
        rest.remove(card)
    return tuple(rest)

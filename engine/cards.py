"""A card is one byte: the suit in the high nibble, the face in the low one."""

from collections.abc import Iterable
from enum import IntEnum
from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]


class Suit(IntEnum):
    HEARTS = 0
    SPADES = 1
    CLUBS = 2
    DIAMONDS = 3
    JOKERS = 4


ACE, KING = 1, 13
SMALL_JOKER, BIG_JOKER = 0x41, 0x42

STANDARD_DECK: Cards = tuple(
    suit << 4 | face for suit in Suit if suit != Suit.JOKERS for face in range(ACE, KING + 1)
)
DECK_WITH_JOKERS: Cards = (*STANDARD_DECK, SMALL_JOKER, BIG_JOKER)


def suit_of(card: Card) -> Suit:
    return Suit(card >> 4)


def face_of(card: Card) -> int:
    return card & 0xF


CARD_NAMES: dict[Card, str] = {
    **{card: "A23456789TJQK"[face_of(card) - 1] + "hscd"[suit_of(card)] for card in STANDARD_DECK},
    SMALL_JOKER: "B",
    BIG_JOKER: "R",
}
_CARDS_BY_NAME = {name.lower(): card for card, name in CARD_NAMES.items()}


def write_cards(cards: Iterable[Card]) -> str:
    """Cards as text such as `Kh As R`."""
    return " ".join(CARD_NAMES[card] for card in cards)


def read_cards(text: str) -> Cards:
    """The inverse of `write_cards`, in any case."""
    try:
        return tuple(_CARDS_BY_NAME[name] for name in text.lower().split())
    except KeyError as unknown:
        raise ValueError(f"{unknown} is not a card") from None

"""Cards in message text: drawn faces once they are uploaded as emojis, readable text until then."""

from collections.abc import Iterable, Mapping

import discord

from bot.messages.images import cards as card_art
from bot.messages.images.wild import WILD_FACES, is_wild_face
from engine.cards import BIG_JOKER, CARD_NAMES, DECK_WITH_JOKERS, SMALL_JOKER, Card, Suit, suit_of

# Solid ♠ and ♣ look alike at phone size, so the spade is hollow. U+FE0E asks for text, since
# the black emoji of a suit vanishes in the dark theme.
SUIT_SIGNS = {Suit.HEARTS: "♥\ufe0e", Suit.SPADES: "♤", Suit.CLUBS: "♣\ufe0e", Suit.DIAMONDS: "♢"}
_BACK_TEXT = "🎴"
WILD_SIGN = "★"

# Short, because every card of a message spends its name from the 4,000 characters allowed.
_NAMES: dict[Card | None, str] = {
    **{card: f"{CARD_NAMES[card]}_{card_art.VERSION}" for card in DECK_WITH_JOKERS},
    **{card: f"{rank}w_{card_art.VERSION}" for rank, card in WILD_FACES.items()},
    None: f"back_{card_art.VERSION}",
}
EMOJI_NAMES = tuple(_NAMES.values())


def card_text(card: Card) -> str:
    """Plain text in no language, for labels. A joker carries the letter that plays it."""
    if card in (SMALL_JOKER, BIG_JOKER):
        return f"🃏{CARD_NAMES[card]}"
    return (WILD_SIGN if is_wild_face(card) else SUIT_SIGNS[suit_of(card)]) + card_art.rank_label(card)


def emoji_images() -> dict[str, bytes]:
    """The PNG of every emoji, by name. Slow."""
    return {name: card_art.emoji_image(card) for card, name in _NAMES.items()}


class CardFaces:
    def __init__(self) -> None:
        # Empty or complete, so that no row mixes pictures and text. The back is under None.
        self._emojis: dict[Card | None, discord.PartialEmoji] = {}
        self._markup: dict[Card | None, str] = {
            card: f"`{card_text(card)}`" if card else _BACK_TEXT for card in _NAMES
        }

    @property
    def uploaded(self) -> bool:
        return bool(self._emojis)

    def card(self, card: Card) -> str:
        return self._markup[card]

    def cards(self, cards: Iterable[Card]) -> str:
        return ("" if self.uploaded else " ").join([self._markup[card] for card in cards])

    def backs(self, count: int) -> str:
        return self._markup[None] * count

    def emoji(self, card: Card) -> discord.PartialEmoji | None:
        return self._emojis.get(card)

    def use(self, ids: Mapping[str, int]) -> None:
        """Start to show the emojis, given the id of each of `EMOJI_NAMES`."""
        self._emojis = {card: discord.PartialEmoji(name=name, id=ids[name]) for card, name in _NAMES.items()}
        self._markup = {card: str(emoji) for card, emoji in self._emojis.items()}

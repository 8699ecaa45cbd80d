"""Which card each typed suit goes with: ♠8, 8♠, 黑桃8, 8 of spades, 8h."""

from collections import Counter
from collections.abc import Sequence

from engine.cards import CARD_NAMES, Card, Cards, read_cards
from engine.refusal import Refusal
from engine.talk.reasons import TextReason
from engine.talk.words import SUITLESS, SUITS, Word


def with_spades(words: Sequence[Word]) -> list[Word]:
    """Beside other suits as letters, as in `3h 3s`, an s is one too."""
    if not any(word.meaning in SUITS and word.is_figure for word in words):
        return [*words]
    marked = [*words]
    for at, word in enumerate(words[1:], 1):
        counted = at > 1 and words[at - 2].spelling in ("of", "pair", "two", "three", "four")
        if word.spelling == "s" and words[at - 1].is_figure and not counted:
            marked[at] = word._replace(meaning="spades")
    return marked


def named_cards(text: str, words: Sequence[Word], ranks: str, deck: Cards) -> Cards:
    """A suit that stands between two cards goes with the one that leaves no card with two suits."""
    suits = {at: _neighbours(words, at) for at, word in enumerate(words) if word.meaning in SUITS}
    ways = set()
    for side in (0, -1) if all(suits.values()) else ():
        suit_at = {places[side]: words[at] for at, places in suits.items()}
        cards = sorted(_card(words[place], suit) for place, suit in suit_at.items())
        fit = Counter(CARD_NAMES[card][0] for card in cards) <= Counter(ranks)
        if len(cards) == len(suits) and fit and all(cards.count(card) <= deck.count(card) for card in cards):
            ways.add(tuple(cards))
    if len(ways) != 1:
        unclear = words[next((at for at, places in suits.items() if len(places) != 1), max(suits))]
        raise Refusal(TextReason.UNCLEAR_SUIT, part=text[unclear.start : unclear.end])
    return ways.pop()


def _neighbours(words: Sequence[Word], at: int) -> list[int]:
    """Where its card may be. One that touches it comes before one that does not."""
    suit = words[at]
    before = suit.spelling.isascii() and (suit.is_figure or suit.spelling.startswith("of"))
    after = len(suit.spelling) > 1 and not suit.spelling.isascii()
    places = [
        place
        for place, possible in ((at - 1, at > 0 and not after), (at + 1, at + 1 < len(words) and not before))
        if possible and words[place].rank not in ("", *SUITLESS)
    ]
    return [p for p in places if suit.start == words[p].end or suit.end == words[p].start] or places


def _card(rank: Word, suit: Word) -> Card:
    return read_cards(rank.rank + suit.meaning[0])[0]

"""A wild card shows as a golden card with a star for its suit, wherever a card can be shown.

In a hand it has its own rank, and in a play the rank that it stands for.
"""

from engine.cards import Card

_STARS = 0x50  # a suit that no deck has
RANKS = "A23456789TJQK"  # in the order of a card's face

WILD_FACES = {rank: _STARS | face for face, rank in enumerate(RANKS, 1)}


def is_wild_face(card: Card) -> bool:
    return card & 0xF0 == _STARS

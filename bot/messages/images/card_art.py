"""What is printed on cards. Each drawing is 100 square."""

from bot.messages.images.pen import GOLD, INK, RED, WHITE, Paint, Pen
from bot.messages.images.wild import RANKS, is_wild_face
from engine.cards import BIG_JOKER, SMALL_JOKER, Card, Suit, face_of, suit_of

# Four colours, since on a phone colour tells the suits apart before shape does.
_INKS = {
    Suit.HEARTS: RED,
    Suit.SPADES: INK,
    Suit.CLUBS: "#0b7d3b",
    Suit.DIAMONDS: "#1560d4",
    Suit.JOKERS: WHITE,
}
JOKER_GROUNDS = {BIG_JOKER: ("#f5413f", "#a80f1c"), SMALL_JOKER: ("#4a5163", "#12141a")}
WILD_GROUND = ("#ffe566", "#ffab1a")
_WILD_INK = "#5a1490"
_BACK = ("#2f55b8", "#172a6b")
_SKIN, _HAIR = "#ffdcb8", "#5b3418"

_STEM = "M50 55 47 55 C47 80 42 92 32 100 L50 100"
_LEFT_HALVES = {
    Suit.HEARTS: "M50 24 C42 -4 2 -2 2 32 2 58 34 74 50 100",
    Suit.SPADES: f"M50 0 C36 22 4 36 4 60 4 86 40 90 50 64 {_STEM}",
    Suit.CLUBS: f"M50 0 C28 0 20 24 35 40 -6 26 -8 84 28 82 38 81 46 74 50 62 {_STEM}",
    Suit.DIAMONDS: "M50 0 C38 20 24 36 8 50 24 64 38 80 50 100",
    Suit.JOKERS: "M50 0 37 33 0 36 28 60 19 96 50 76",
}


def rank_label(card: Card) -> str:
    """Not for a joker."""
    return RANKS[face_of(card) - 1].replace("T", "10")


def pip_of(card: Card) -> Suit:
    return Suit.JOKERS if is_wild_face(card) else suit_of(card)


def ink_of(card: Card) -> str:
    return _WILD_INK if is_wild_face(card) else _INKS[suit_of(card)]


def pip(pen: Pen, suit: Suit, paint: Paint) -> None:
    """A joker's is a star."""
    for side in pen.both_sides():
        side.fill(_LEFT_HALVES[suit], paint)


def jesters_cap(pen: Pen, ink: str) -> None:
    pen.fill("M32 66 C32 40 40 22 50 8 60 22 68 40 68 66", ink)
    for side in pen.both_sides():
        side.fill("M50 66 C46 22 6 14 6 54 14 42 26 48 26 66", ink)
        side.disc(7, 57, 7, GOLD)
    pen.disc(50, 8, 7, GOLD)
    pen.box(23, 60, 77, 71, 5, GOLD)


def jester(pen: Pen, ink: str) -> None:
    pen.fill("M50 70 14 90 32 91 32 102 50 96 68 102 68 91 86 90", ink)
    _face(pen.at(0, 11))
    jesters_cap(pen.at(7, -6, 0.86), ink)


def courtier(pen: Pen, rank: str, ink: str) -> None:
    """The jack, the queen or the king."""
    pen.box(23, 30, 77, 88 if rank == "Q" else 68, 16, "#d9941a" if rank == "Q" else _HAIR)
    pen.fill("M8 104 C8 72 92 72 92 104", ink)
    pen.stroke("M33 83 50 99 67 83", GOLD, 5)
    _face(pen)
    if rank == "K":
        pen.fill("M28 58 C38 70 42 62 50 63 58 62 62 70 72 58 72 80 60 86 50 94 40 86 28 80 28 58", _HAIR)
        pen.stroke("M45 71 55 71", WHITE, 3)
        pen.fill("M25 42 18 6 36 22 50 0 64 22 82 6 75 42", ("#ffc93c", "#d98a06"))
        pen.disc(50, 29, 5, ink)
    elif rank == "Q":
        pen.fill("M28 40 24 16 39 27 50 8 61 27 76 16 72 40 C60 35 40 35 28 40", ink)
        for x, y in (24, 15), (50, 7), (76, 15):
            pen.disc(x, y, 5.5, GOLD)
    else:
        pen.fill("M56 28 C58 8 76 0 94 2 90 20 76 30 56 28", GOLD)
        pen.fill("M18 42 C10 10 80 8 80 42 60 36 40 36 18 42", ink)


def back(pen: Pen) -> None:
    """This one is the whole card, 138 high."""
    pen.box(6, 6, 94, 132, 6, _BACK)
    pen.box(12, 12, 88, 126, 4, GOLD)
    pen.box(14, 14, 86, 124, 3, _BACK)
    pen.stroke("M50 24 78 69 50 114 22 69 Z", "#6f8fe0", 2.5)
    pip(pen.at(31, 50, 0.38), Suit.DIAMONDS, GOLD)
    for side in pen.both_sides():
        side.disc(25, 26, 3.5, GOLD)
        side.disc(25, 112, 3.5, GOLD)


def _face(pen: Pen) -> None:
    pen.oval(50, 56, 22, 24, _SKIN)
    for side in pen.both_sides():
        side.disc(41, 53, 3.2, INK)
    pen.stroke("M42 65 C46 71 54 71 58 65", RED, 3)

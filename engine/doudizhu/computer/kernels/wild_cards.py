"""Wild cards in compiled code.

A tally counts them apart, above the big joker, and has none at their own rank. That rank is given as
`wild`: its strength plus 1, or 0 in a game without wild cards.

A move is the number of the play that its cards are named as. Above that are four bits for each wild card,
with the strength plus 1 of the rank that it stands for. So a move with no wild card is just its play.
"""

from typing import TypeVar

from engine.doudizhu.computer.kernels.play_arrays import (
    ALLOWED,
    BODY,
    FAMILY,
    FIRST_PLAY,
    IS_BOMB,
    LOWEST,
    MOST_PLAYS,
    OF_A_KIND,
    RANK_COUNT,
    RIVAL_COUNT,
    SIZE,
    SMALL_JOKER,
    SOFT_BOMB,
    TALLY,
    WIDTH,
    WILD_ANSWER_COUNT,
    WILD_BOMB,
    count_of,
    nth_answer,
    size_of,
)
from engine.doudizhu.plays.ranks import SPARE_BITS
from engine.learned.jit import Ints, helper

WILDS = 4 * RANK_COUNT  # the place of their count in a tally
STAND_INS = 16  # the place of theirs in a move
NAMED_PLAY = (1 << STAND_INS) - 1
_NATURALS = (1 << WILDS) - 1
_MOST_IN_A_PLAY = 2  # more are better spent on a bomb

_Tallies = TypeVar("_Tallies", int, Ints)


def set_apart(tally: _Tallies, wild: _Tallies) -> _Tallies:
    """From a tally of the cards' faces."""
    place = 4 * (wild - 1 & 15)
    apart: _Tallies = tally + (tally >> place & 15) * ((1 << WILDS) - (1 << place))
    return apart


@helper
def at_face_value(tally: _Tallies, wild: _Tallies) -> _Tallies:
    faces: _Tallies = (tally & _NATURALS) + (tally >> WILDS << 4 * (wild - 1 & 15))
    return faces


@helper
def missing(hand: int, wanted: int) -> int:
    """The wanted cards that the hand lacks."""
    gaps = (wanted | SPARE_BITS) - (hand & _NATURALS)
    short = gaps & SPARE_BITS
    return gaps & short - (short >> 3)


@helper
def cards_of(move: int) -> int:
    cards, stand_ins = int(TALLY[move & NAMED_PLAY]), move >> STAND_INS
    while stand_ins:
        cards += (1 << WILDS) - (1 << 4 * ((stand_ins & 15) - 1))
        stand_ins >>= 4
    return cards


@helper
def family_of(move: int) -> int:
    family = int(FAMILY[move & NAMED_PLAY])
    if move <= NAMED_PLAY or not IS_BOMB[family]:
        return family
    return WILD_BOMB if move >> STAND_INS + 12 else SOFT_BOMB + int(LOWEST[family])


@helper
def list_wild_moves(hand: int, over: int, kickers: int, wild: int, moves: Ints, count: int) -> int:
    """Adds the moves that need wild cards to the `count` so far, and returns how many there then are.

    Plain waste is left out: a wild card in place of one that is held, and one as a kicker or in a four
    with kickers, unless that takes the player out.
    """
    wilds = hand >> WILDS
    for answer in range(WILD_ANSWER_COUNT[over]):
        family = nth_answer(over, answer)
        needed, last = size_of(missing(hand, BODY[family])), SIZE[family] == size_of(hand)
        if family >= SOFT_BOMB:
            rank = wild - 1 if family == WILD_BOMB else LOWEST[family]
            bomb = FIRST_PLAY[OF_A_KIND[4, rank]]
            lacking = missing(hand, TALLY[bomb])
            if 0 < size_of(lacking) <= wilds and (size_of(lacking) == 4) == (family == WILD_BOMB):
                moves[count] = move_of(bomb, lacking)
                count += 1
        elif needed <= wilds and not IS_BOMB[family] and (last or (needed and WIDTH[family] < 4)):
            for play in range(FIRST_PLAY[family], FIRST_PLAY[family + 1]):
                lacking = missing(hand, TALLY[play])
                used = size_of(lacking)
                if used != (wilds if last else needed) or lacking >> 4 * SMALL_JOKER:
                    continue
                if used == SIZE[family]:
                    sensible = lacking == used << 4 * (wild - 1)
                else:
                    sensible = last or (
                        used <= _MOST_IN_A_PLAY and not _reads_higher(TALLY[play] - lacking, used, family)
                    )
                if sensible and ALLOWED[kickers, play] and count < MOST_PLAYS - 16:  # room for the bombs
                    moves[count] = move_of(play, lacking)
                    count += 1
    return count


@helper
def move_of(play: int, lacking: int) -> int:
    """The play, with wild cards for these of its cards."""
    stand_ins = 0
    for rank in range(SMALL_JOKER):
        for _ in range(count_of(lacking, rank)):
            stand_ins = stand_ins << 4 | rank + 1
    return stand_ins << STAND_INS | play


@helper
def _reads_higher(naturals: int, wilds: int, family: int) -> bool:
    for rival in range(family + 1, family + 1 + RIVAL_COUNT[family]):
        if size_of(missing(naturals, BODY[rival])) <= wilds:
            return True
    return False

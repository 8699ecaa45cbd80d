"""Wild cards show golden: in a hand with their own rank, and in a play with the one they stand for."""

from bot.messages.images.wild import WILD_FACES
from engine.cards import Card, Cards
from engine.doudizhu.plays.ranks import STRENGTH, rank_of
from engine.doudizhu.plays.wild import stand_ins
from engine.doudizhu.view import Move


def face_of(card: Card, wild: str) -> Card:
    return WILD_FACES[wild] if wild and rank_of(card) == wild else card


def wild_first(cards: Cards, wild: str) -> Cards:
    return tuple(sorted(cards, key=lambda card: rank_of(card) != wild)) if wild else cards


def held(cards: Cards, wild: str) -> Cards:
    """Cards that have not been played."""
    return tuple(face_of(card, wild) for card in wild_first(cards, wild)) if wild else cards


def body_first(move: Move) -> list[Card]:
    if not (play := move.play):
        return []
    body = play.body
    if not play.wild:
        return sorted(move.cards, key=lambda card: rank_of(card) not in body)
    named = [(rank_of(card), card) for card in move.cards if rank_of(card) != play.wild]
    named += [(rank, WILD_FACES[rank]) for rank in stand_ins(play)]
    return [card for _, card in sorted(named, key=lambda each: (each[0] not in body, -STRENGTH[each[0]]))]

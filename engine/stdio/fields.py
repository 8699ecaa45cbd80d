"""A request's fields, each read as its type or refused."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, TypeAlias

from engine.cards import STANDARD_DECK, Cards, read_cards
from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.catalogue import KICKER_RULES
from engine.doudizhu.plays.ranks import WHOLE_DECK, in_rank_order, without
from engine.doudizhu.view import SEATS
from engine.refusal import MoveReason, Refusal
from engine.stdio.errors import RequestReason

LONGEST_HAND, MOST_TO_SOLVE = 20, 42  # cards
LONGEST_HISTORY = 162  # each of 54 cards played alone, and passed by both others

Message: TypeAlias = dict[str, Any]


def text(request: Message, field: str) -> str:
    if not isinstance(value := request.get(field), str):
        raise Refusal(RequestReason.BAD_FIELD, field=field, wanted="a string")
    return value


def one_of(request: Message, field: str, choices: Collection[str], default: str | None = None) -> str:
    value = request.get(field, default)
    if not isinstance(value, str) or value not in choices:
        raise Refusal(RequestReason.BAD_FIELD, field=field, wanted=f"one of {', '.join(choices)}")
    return value


def rank(request: Message, field: str, ranks: str) -> str:
    typed = str(request.get(field)).upper().replace("10", "T")
    return one_of({field: typed}, field, [*ranks])


def kickers(request: Message) -> str:
    return one_of(request, "kickers", KICKER_RULES, "classic")


def ranks(request: Message, field: str) -> str:
    return _rank_string(text(request, field))


@lru_cache(maxsize=4096)  # a match sends its whole history again with every move
def _rank_string(typed: str) -> str:
    return read_play(typed) if typed else ""


def history(request: Message) -> list[str]:
    moves = request.get("history", [])
    if not (
        isinstance(moves, list) and len(moves) <= LONGEST_HISTORY and all(isinstance(m, str) for m in moves)
    ):
        raise Refusal(
            RequestReason.BAD_FIELD, field="history", wanted=f"a list of at most {LONGEST_HISTORY} strings"
        )
    return list(map(_rank_string, moves))


def seat(request: Message, field: str) -> int:
    if type(number := request.get(field)) is not int or number not in SEATS:
        raise Refusal(RequestReason.BAD_FIELD, field=field, wanted="0 (the landlord), 1 or 2")
    return number


def hands(request: Message) -> list[str]:
    texts = request.get("hands")
    if not (isinstance(texts, list) and len(texts) == len(SEATS) and all(isinstance(t, str) for t in texts)):
        raise Refusal(
            RequestReason.BAD_FIELD, field="hands", wanted="a list of three strings, the landlord's first"
        )
    held = list(map(_rank_string, texts))
    if not all(held):
        raise Refusal(MoveReason.HAND_OVER)
    if extra := without("".join(held), WHOLE_DECK):
        raise Refusal(RequestReason.HANDS_EXCEED_A_DECK, ranks=in_rank_order(extra))
    if max(map(len, held)) > LONGEST_HAND or sum(map(len, held)) > MOST_TO_SOLVE:
        raise Refusal(RequestReason.TOO_MANY_CARDS, hand=LONGEST_HAND, limit=MOST_TO_SOLVE)
    return held


def suited_cards(request: Message, field: str, wanted: str = "cards, such as '3s Th B R'") -> Cards:
    try:
        return read_cards(text(request, field).replace("10", "T").replace(",", " "))
    except ValueError:
        raise Refusal(RequestReason.BAD_FIELD, field=field, wanted=wanted) from None


def three_cards(request: Message, field: str) -> Cards:
    wanted = "three different cards and no joker, such as 'Ah Ts 2c'"
    cards = suited_cards(request, field, wanted)
    if not len(cards) == len(set(cards).intersection(STANDARD_DECK)) == 3:
        raise Refusal(RequestReason.BAD_FIELD, field=field, wanted=wanted)
    return cards

"""What an outside program can ask of the referee and the computers."""

from collections.abc import Callable
from difflib import get_close_matches

from engine.refusal import Refusal
from engine.stdio import doudizhu, fields, guandan
from engine.stdio.errors import RequestReason
from engine.stdio.fields import Message
from engine.zhajinhua.hands import TWO_THREE_FIVE_RULES, category, challenger_wins

_FIELDS = "op", "text", "hands", "turn", "by", "bottom", "challenger", "defender", "level_rank"
_OPTIONAL_FIELDS = "game", "kickers", "wild", "hand", "over", "history", "level", "goal", "two_three_five"


def reply_to(request: Message) -> Message:
    _check_spelling(request)
    given = {field: value for field, value in request.items() if value is not None}
    if "game" in given or "level_rank" in given:
        ops = _OPS[fields.one_of(given, "game", _OPS)]
    else:
        ops = _OPS["doudizhu"] | _OPS["zhajinhua"]
    return ops[fields.one_of(given, "op", ops)](given)


def _check_spelling(request: Message) -> None:
    """Extra fields are ignored, but a misspelt option would quietly change the answer."""
    left_out = [field for field in _OPTIONAL_FIELDS if field not in request]
    for field in request.keys() - {*_FIELDS, *_OPTIONAL_FIELDS}:
        if meant := get_close_matches(field.lower(), left_out, n=1, cutoff=0.75):
            raise Refusal(RequestReason.MISSPELT_FIELD, field=field, meant=meant[0])


def _compare(request: Message) -> Message:
    challenger, defender = fields.three_cards(request, "challenger"), fields.three_cards(request, "defender")
    if set(challenger) & set(defender):
        raise Refusal(RequestReason.CARD_IN_BOTH_HANDS)
    wins = challenger_wins(
        challenger, defender, fields.one_of(request, "two_three_five", TWO_THREE_FIVE_RULES, "trips")
    )
    return {
        "winner": "challenger" if wins else "defender",
        "categories": [category(challenger), category(defender)],
    }


_OPS: dict[str, dict[str, Callable[[Message], Message]]] = {
    "doudizhu": {
        "read": doudizhu.read,
        "moves": doudizhu.moves,
        "choose": doudizhu.choose,
        "solve": doudizhu.solve,
    },
    "guandan": {"read": guandan.read, "moves": guandan.moves, "choose": guandan.choose},
    "zhajinhua": {"compare": _compare},
}

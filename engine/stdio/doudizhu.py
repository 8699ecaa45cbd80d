"""The requests about Dou Dizhu."""

from random import Random

from engine.doudizhu import computer
from engine.doudizhu.actions import PlayCards, why_no_play
from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.catalogue import Play, readings
from engine.doudizhu.plays.ranks import SUITED_RANKS, ranks_of, tally_of
from engine.doudizhu.plays.wild import wild_plays, wild_readings
from engine.refusal import Refusal
from engine.stdio import fields
from engine.stdio.errors import RequestReason
from engine.stdio.fields import Message
from engine.stdio.from_history import LANDLORD, likeliest_first, view_after


def read(request: Message) -> Message:
    hand = fields.ranks(request, "hand") if "hand" in request else None
    kickers, wild = fields.kickers(request), _wild(request)
    ranks = read_play(fields.text(request, "text"), hand, wild)
    found = _readings(ranks, kickers, wild) if ranks else ()
    return {
        "cards": ranks,
        "readings": [{"shape": p.shape, "length": p.length, "rank": p.rank} for p in found],
    }


def moves(request: Message) -> Message:
    kickers, wild = fields.kickers(request), _wild(request)
    plays = wild_plays(tally_of(fields.ranks(request, "hand")), _over(request, kickers, wild), kickers, wild)
    return {"moves": list(dict.fromkeys(play.ranks for play in plays))}


def choose(request: Message) -> Message:
    level = fields.one_of(request, "level", computer.LEVELS, "hard")
    if level in computer.PEEKING:
        raise Refusal(RequestReason.LEVEL_PEEKS, level=level)
    goal = fields.one_of(request, "goal", ("points", "win"), "points")
    view = view_after(
        fields.history(request),
        fields.ranks(request, "hand"),
        fields.ranks(request, "bottom"),
        fields.kickers(request),
        _wild(request),
    )
    # Seeded by the position, so that a request always gets one reply but chance differs from move to move.
    rng = Random(f"{ranks_of(view.hand)} {view.unseen} {view.public.turn_number}")
    action = computer.choose(view, level, rng, goal=goal)
    if isinstance(action, PlayCards):
        return {"play": ranks_of(action.cards), "shape": action.shape}
    return {"play": ""}


def solve(request: Message) -> Message:
    hands, turn, kickers = fields.hands(request), fields.seat(request, "turn"), fields.kickers(request)
    if _wild(request):
        raise Refusal(RequestReason.BAD_FIELD, field="wild", wanted="left out: the solver has no wild cards")
    last = _over(request, kickers)
    by = fields.seat(request, "by") if last or "by" in request else turn
    if bool(last) == (by == turn):
        raise Refusal(
            RequestReason.BAD_FIELD,
            field="by",
            wanted="another seat than 'turn' with 'over', and left out on a lead",
        )
    winning = computer.solve(hands, turn, last, by, kickers)
    if winning is None:
        raise Refusal(RequestReason.TOO_MUCH_WORK, limit=computer.SOLVER_WORK)
    return {
        "landlord_wins": bool(winning) == (turn == LANDLORD),
        "moves": list(dict.fromkeys(play.ranks if play else "" for play in winning)),
    }


def _wild(request: Message) -> str:
    return fields.rank(request, "wild", SUITED_RANKS) if request.get("wild", "") != "" else ""


def _over(request: Message, kickers: str, wild: str = "") -> Play | None:
    ranks = fields.ranks(request, "over") if "over" in request else ""
    return likeliest_first(_readings(ranks, kickers, wild))[0] if ranks else None


def _readings(ranks: str, kickers: str, wild: str) -> tuple[Play, ...]:
    if found := wild_readings(tally_of(ranks), kickers, wild) if wild else readings(ranks, kickers):
        return found
    raise why_no_play(ranks, kickers, wild=wild)

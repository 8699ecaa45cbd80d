"""Random hands, and seats to draw them with, for the tests and the benchmark of table pictures."""

from collections.abc import Iterator
from io import BytesIO
from random import Random
from typing import Any

from PIL import Image

from bot.games.doudizhu import picture as doudizhu_picture
from bot.games.guandan import picture as guandan_picture
from bot.games.zhajinhua import picture as zhajinhua_picture
from bot.messages.images.table import SeatLook, Setting
from bot.tables.manager import ACCENTS
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.view import Phase
from engine.game import AnyGame, Deal, RuleValues
from engine.guandan.game import Guandan
from engine.guandan.plays import Play, Shape
from engine.guandan.view import Move
from engine.zhajinhua.game import ZhaJinHua
from tools.testing.deals import random_decks

PICTURED = {
    "doudizhu": (DouDizhu(), doudizhu_picture),
    "zhajinhua": (ZhaJinHua(), zhajinhua_picture),
    "guandan": (Guandan(), guandan_picture),
}


def busy_avatar(rng: Random) -> bytes:
    """Noise, which compresses worse than any photograph."""
    file = BytesIO()
    Image.frombytes("RGB", (84, 84), rng.randbytes(84 * 84 * 3)).save(file, "JPEG", quality=90)
    return file.getvalue()


def busy_setting(seats: int, rng: Random) -> Setting:
    looks = tuple(SeatLook(None, busy_avatar(rng), away=True) for _ in range(seats))
    return Setting(rng.choice(ACCENTS), rng.getrandbits(48), looks)


def random_views(game: AnyGame, seats: int, rules: RuleValues, stake: int, rng: Random) -> Iterator[Any]:
    """The public view at the deal and after each move of one hand."""
    stacks = tuple(stake * rng.choice((12, 400)) for _ in range(seats))
    state = game.deal(Deal(random_decks(game, rng), rules, stake, stacks, 0))
    yield game.public_view(state)
    while state.waiting:
        seat = min(state.waiting)
        state = game.apply(state, seat, rng.choice(game.legal_actions(game.seat_view(state, seat))))
        yield game.public_view(state)


def crowded_views(name: str) -> list[Any]:
    """A hand in play and a result, each with as much on the table as the rules allow, or a little more."""
    game, rng = PICTURED[name][0], Random(0)
    views = list(random_views(game, max(game.seats), {"doubling": True}, 1_000_000, rng))
    hands = [tuple(rng.sample(game.deck, 20)) for _ in range(max(game.seats))]
    last = views[-1]
    if name == "zhajinhua":
        seats = tuple(seat._replace(looked=True, out=None) for seat in last.seats)
        result = last.result._replace(shown=tuple(hand[:3] for hand in hands))
        return [last._replace(seats=seats, turn=0, result=None), last._replace(seats=seats, result=result)]
    if name == "guandan":
        plays = tuple(Move(seat, Play(hands[seat][:10], Shape.BOMB, "T")) for seat in range(4))
        full = (), tuple(rng.sample(game.deck, 27))
        result = last._replace(history=plays, out=(0, 2), shown=full * 2, counts=(0, 27) * 2)
        playing = views[0]._replace(history=plays, to_beat=plays[-1], standing=last.score.standing)
        return [playing, result]
    plays = tuple(last.history[-1]._replace(seat=seat, cards=hands[seat]) for seat in (0, 1))
    last = last._replace(shown=tuple(hands), open_hand=True, counts=(20, 20, 20))
    playing = last._replace(phase=Phase.PLAYING, score=None, turn=2, history=plays, to_beat=plays[-1])
    return [playing, last]

"""Plays to offer a person: every answer in order for Hint, and the likeliest few for buttons."""

from engine.doudizhu.actions import plays_open_to
from engine.doudizhu.plays import Play
from engine.doudizhu.ranks import STRENGTH
from engine.doudizhu.view import SeatView


def hints(view: SeatView) -> list[Play]:
    return sorted(plays_open_to(view), key=lambda play: (play.is_bomb, STRENGTH[play.rank], -len(play.ranks)))


def suggestions(view: SeatView, limit: int) -> list[Play]:
    return hints(view)[:limit]

"""The computer players. Each is given one seat's view, so it holds no cards until it looks."""

from collections.abc import Callable
from random import Random

from engine.zhajinhua.actions import Action
from engine.zhajinhua.computer import easy, hard
from engine.zhajinhua.view import SeatView

COMPUTERS: dict[str, Callable[[SeatView, Random], Action]] = {"easy": easy.choose, "hard": hard.choose}

"""Each game's way to read a finished hand as contests, by the game's name."""

from collections.abc import Callable
from typing import Any

from engine.contest import Contest
from engine.doudizhu import contests as doudizhu
from engine.zhajinhua import contests as zhajinhua

CONTESTS: dict[str, Callable[[Any], list[Contest]]] = {
    "doudizhu": doudizhu.contests,
    "zhajinhua": zhajinhua.contests,
}

"""Each game's layout, by the game's name."""

from bot.locales import _
from bot.messages.doudizhu.layout import DouDizhuLayout
from bot.messages.layout import Layout
from bot.messages.zhajinhua.layout import ZhaJinHuaLayout

LAYOUTS: dict[str, Layout] = {"doudizhu": DouDizhuLayout(), "zhajinhua": ZhaJinHuaLayout()}


def game_title(game: str) -> str:
    return f"{LAYOUTS[game].emoji} {_(LAYOUTS[game].title)}"

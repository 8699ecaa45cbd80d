"""Every game, by name."""

from engine.doudizhu.game import DouDizhu
from engine.game import AnyGame
from engine.zhajinhua.game import ZhaJinHua

_ALL: tuple[AnyGame, ...] = (DouDizhu(), ZhaJinHua())
GAMES: dict[str, AnyGame] = {game.name: game for game in _ALL}

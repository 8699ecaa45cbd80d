"""Every game, in every version of its rules that a release has dealt."""

from engine.doudizhu.game import DouDizhu
from engine.game import AnyGame, any_game
from engine.guandan.game import Guandan
from engine.zhajinhua.game import ZhaJinHua

# Oldest version first. An old one stays for good, to replay the hands that it dealt.
_ALL = (any_game(DouDizhu()), any_game(ZhaJinHua()), any_game(Guandan()))

RULES: dict[tuple[str, int], AnyGame] = {(game.name, game.version): game for game in _ALL}
GAMES: dict[str, AnyGame] = {game.name: game for game in _ALL}  # the newest, which deal new hands

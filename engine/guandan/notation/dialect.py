"""What table talk has that is Guandan's own: its words, its shapes' names and its runs."""

from engine.guandan.cards import JOKERS, LEVELS, RUN, WILD
from engine.guandan.plays import ALL_JOKERS, BOMBS, Shape
from engine.guandan.reasons import GuandanReason
from engine.refusal import Refusal
from engine.talk.hearing import Dialect
from engine.talk.phrases import FOUR, FULL_HOUSE, PAIR, PAIRS, SINGLE, THREE, TRIO, TRIOS, Name

_WORDS = {
    WILD: "w 配 逢人配 红心配 红桃配 百搭 癞子 癩子 万能牌 萬能牌 ★ wild wild_card",
    "trio": "三同张",
    "full_house": "葫芦 夯",
    "pairs": "木板 tube",
    "trios": "钢板 二连三 三同连张 飞机 plate steel_plate airplane",
    "flush": "同花顺 同花 straight_flush flush",
    "rocket": "天王炸 王炸 四王 四王炸 四大天王 all_jokers joker_bomb rocket 🚀",
}
_NAMES = {
    FULL_HOUSE: Name((Shape.FULL_HOUSE,)),
    f"{THREE}<bare>": Name((Shape.TRIO,)),
    "<straight>": Name((Shape.STRAIGHT, Shape.STRAIGHT_FLUSH), True),
    "<flush>": Name((Shape.STRAIGHT_FLUSH,), True),
    PAIRS: Name((Shape.TUBE,), True, 2),
    TRIOS: Name((Shape.PLATE,), True, 3),
    "<bomb>": Name(tuple(BOMBS)),
    SINGLE: Name((Shape.SINGLE,)),
    PAIR: Name((Shape.PAIR,)),
    TRIO: Name((Shape.TRIO, Shape.FULL_HOUSE)),
    FOUR: Name((Shape.BOMB,)),
}


def _run(typed: str, first: str, last: str) -> str:
    """An ace is low or high, whichever is nearer to the other end."""
    if first == last or not {first, last} <= {*RUN}:
        raise Refusal(GuandanReason.BAD_RANGE, part=typed)
    low, high = sorted(map(RUN.index, (first, last)))
    return RUN[high:] if low == 0 and high > len(RUN) // 2 else RUN[low : high + 1]


DIALECT = Dialect(_WORDS, _NAMES, counts="2-9T", order=LEVELS + JOKERS, all_jokers=ALL_JOKERS, run=_run)

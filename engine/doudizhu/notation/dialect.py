"""What table talk has that is Dou Dizhu's own: its words, its shapes' names and its chains."""

from engine.doudizhu.plays.catalogue import Shape
from engine.doudizhu.plays.ranks import CHAIN_RANKS, JOKERS, RANKS, STRENGTH
from engine.doudizhu.reasons import DouDizhuReason
from engine.refusal import Refusal
from engine.talk.hearing import Dialect
from engine.talk.phrases import (
    A_PAIR,
    END,
    FOUR,
    FULL_HOUSE,
    NO_RANK,
    PAIR,
    PAIRS,
    SINGLE,
    THREE,
    TRIO,
    TRIOS,
    TWO,
    WITH,
    Name,
)
from engine.talk.words import WILD

_WORDS = {
    WILD: "wild wild_card 癞子 癩子 赖子 賴子",
    "soft_bomb": "软炸 軟炸 软炸弹 軟炸弹 soft_bomb",
    "hard_bomb": "硬炸 硬炸弹 hard_bomb",
    "wings": "翅膀 翼 wings",
    "airplane": "飞机 airplane aeroplane plane ✈",
    "rocket": "王炸 火箭 双王 双鬼 大小王 大小鬼 rocket jokers both_jokers two_jokers pair_of_jokers 🚀",
}

# The 4 of 四带二 is no card, unless it is the last of a run of them.
_FOUR = "(?:(?<!<4><4>)<4>|(?<!<4:zh><4:zh>)<4:zh>|<four>)"
_A_SINGLE = "(?:(?:<one>|<a>)?<single>|<one>)"
_TRIOS = Shape.TRIO, Shape.TRIO_SINGLES, Shape.TRIO_PAIRS
_FOURS = Shape.FOUR_SINGLES, Shape.FOUR_PAIRS
_BOMBS = Shape.BOMB, Shape.SOFT_BOMB, Shape.WILD_BOMB
_NAMES = {
    # 三带二, 三带一, 三不带, 四带两对, 四带两单, 四带二
    FULL_HOUSE: Name((Shape.TRIO_PAIRS,), False),
    f"{THREE}{WITH}{_A_SINGLE}": Name((Shape.TRIO_SINGLES,), False),
    f"{THREE}<bare>": Name((Shape.TRIO,), False),
    f"{_FOUR}{WITH}{TWO}<pair>(?:<s>)?": Name((Shape.FOUR_PAIRS,)),
    f"{_FOUR}{WITH}{TWO}<single>(?:<s>)?": Name((Shape.FOUR_SINGLES,)),
    f"{_FOUR}{WITH}{TWO}": Name(_FOURS),
    "<straight>": Name((Shape.SINGLE,), True),
    PAIRS: Name((Shape.PAIR,), True, 2),
    f"{TRIOS}|<airplane><bare>": Name((Shape.TRIO,), True, 3),
    "<airplane>": Name(_TRIOS, True, 3),
    "<bomb>": Name((*_BOMBS, Shape.ROCKET)),
    "<soft_bomb>": Name((Shape.SOFT_BOMB,)),
    "<hard_bomb>": Name((Shape.BOMB,)),
    # 带翅膀, with two pairs, 飞机带单
    f"{WITH}<wings>": Name(_TRIOS[1:], True),
    f"(?:{WITH}{TWO}|(?<=<airplane>){WITH})<pair>(?:<s>)?|{WITH}{A_PAIR}(?:<s>|{NO_RANK})": Name(
        (Shape.TRIO_PAIRS, Shape.FOUR_PAIRS)
    ),
    f"(?:{WITH}{TWO}|(?<=<airplane>){WITH})<single>(?:<s>)?|{WITH}{_A_SINGLE}(?:<s>|{END})": Name(
        (Shape.TRIO_SINGLES, Shape.FOUR_SINGLES)
    ),
    SINGLE: Name((Shape.SINGLE,), False),
    PAIR: Name((Shape.PAIR,), False),
    TRIO: Name(_TRIOS, False),
    FOUR: Name((*_BOMBS, *_FOURS)),
}


def _chain(typed: str, first: str, last: str) -> str:
    start, end = CHAIN_RANKS.find(first), CHAIN_RANKS.find(last)
    counts_up_from_ace = start == STRENGTH["A"] and end < STRENGTH["8"]  # "A to 5" is meant as in poker
    if min(start, end) < 0 or start == end or counts_up_from_ace:
        raise Refusal(DouDizhuReason.BAD_RANGE, part=typed)
    return CHAIN_RANKS[min(start, end) : max(start, end) + 1]


DIALECT = Dialect(_WORDS, _NAMES, counts="234", order=RANKS, all_jokers=JOKERS, run=_chain)

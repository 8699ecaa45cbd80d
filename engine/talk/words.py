"""The words of table talk, in English and Chinese, and text cut up into them."""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.refusal import Refusal
from engine.talk.reasons import TextReason

LONGEST_TEXT = 200
SOME_JOKER, WILD = "?", "W"
SUITLESS = SOME_JOKER, WILD, "B", "R"

# Each meaning and its spellings, in simplified characters. A `_` is an optional space.
RANKS = {
    "3": "3 三 three",
    "4": "4 四 four",
    "5": "5 五 five",
    "6": "6 六 six",
    "7": "7 七 seven",
    "8": "8 八 eight",
    "9": "9 九 nine",
    "T": "10 0 t 十 ten 🔟",
    "J": "j 勾 钩 jack",
    "Q": "q 圈 皮蛋 queen",
    "K": "k 老k king",
    "A": "a 尖 老a ace",
    "2": "2 二 小二 小2 two deuce",
    "B": "b 小王 小鬼 小怪 副王 small_joker little_joker black_joker low_joker",
    "R": "r 大王 大鬼 大怪 正王 big_joker red_joker high_joker",
    SOME_JOKER: "王 鬼 joker 🃏",
    WILD: "",  # only a game that has wild cards has words for them
}
SUITS = {
    "hearts": "♥ ♡ ❤ 红桃 红心 爱心 heart hearts of_hearts",
    "spades": "♠ ♤ 黑桃 spade spades of_spades",
    "clubs": "♣ ♧ 梅花 草花 club clubs of_clubs",
    "diamonds": "♦ ♢ 方块 方片 方砖 diamond diamonds of_diamonds",
}
_OTHERS = {
    # Counting
    "one": "1 一",
    "an": "an one",
    "two": "两",
    "measure": "个 张 条 只",
    "single": "单 单张 单牌 single solo",
    "pair": "对 对子 对儿 俩 pair double",
    "trio": "仨 trio triple triplet trips three_of_a_kind",
    "four": "quad four_of_a_kind",
    "s": "s 's",
    "of": "of",
    "to": "到 至 to through thru",
    "dash": "- ‐ – — − ~ 〜",
    "with": "with and plus &",
    "带": "带 和 加 拖",
    # Shapes
    "bare": "不带",
    "straight": "顺子 顺 单顺 连子 一条龙 straight",
    "pairs": "连对 双顺 三连对 姐妹对 姊妹对 consecutive_pairs pair_straight double_straight",
    "trios": "三顺 连三 consecutive_trios triple_straight",
    "full_house": "full_house",
    "bomb": "炸弹 炸 bomb 💣",
    # The rest of a sentence
    "pass": "pass p skip 过 过牌 不出 不出牌 不要 不跟 不打 不管 要不起 大不起 管不上 管不起 打不过 压不住",
    "verb": "i i'll i_will play /play lead 我 出 出牌 打 来 管上 压 大你",
    "the": "the",
    "closing": ". 。 ! please 了 吧 啦 啊 呀 喔 哦",
    "colon": ":",
    "x": "x",
}
# Letters whose meaning depends on what touches them. These are tried first.
_IN_CONTEXT = (
    ("x", r"bj(?!j|ack|oker)|(?<![a-z0-9])rj(?![a-z0-9])"),  # big or black joker, red joker, or two cards
    ("a", r"(?<![a-z0-9])a(?=\s)"),  # an ace or an article
    ("s", r"(?<=six)es"),
    ("closing", r"[~〜]+\s*$"),
)
_SUIT_LETTERS = {
    "h": "hearts",
    "c": "clubs",
    "d": "diamonds",
}  # `s` may be a plural, so it waits for the rest

_GAP = r"[\s,、+\ufe0e\ufe0f\u20e3\u200b\ufeff]*"
_PLAIN = str.maketrans(
    string.ascii_uppercase + "對個帶過雙兩張條單順連飛機彈鉤紅愛塊磚隻兒倆龍壓來搶鋼蘆’",
    string.ascii_lowercase + "对个带过双两张条单顺连飞机弹钩红爱块砖只儿俩龙压来抢钢芦'",
)


class Word(NamedTuple):
    meaning: str
    spelling: str
    start: int
    end: int

    @property
    def rank(self) -> str:
        """Empty unless it can name a card."""
        return "A" if self.meaning == "a" else self.meaning if self.meaning in RANKS else ""

    @property
    def is_figure(self) -> bool:
        """Whether it is written as on a card: 3, 10 or K."""
        return self.spelling.isascii() and (len(self.spelling) == 1 or self.spelling[0] == "1")

    @property
    def is_english(self) -> bool:
        return self.spelling.isascii() and not self.is_figure


def normalized(text: str) -> str:
    """With full-width forms made ordinary. This is the text that a refusal quotes."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(TextReason.TEXT_TOO_LONG, limit=LONGEST_TEXT)
    return unicodedata.normalize("NFKC", text)


def plain(text: str) -> str:
    """In lower case and simplified characters, each where it was."""
    return text.translate(_PLAIN)


def _pattern(spelling: str) -> str:
    parts = spelling.split("_") if spelling.isascii() and not spelling.isdigit() else spelling
    return _GAP.join(map(re.escape, parts))


class Vocabulary:
    """The words of every game, and one game's own."""

    def __init__(self, own: Mapping[str, str]) -> None:
        spellings = [
            (meaning, word)
            for meaning, words in (*RANKS.items(), *SUITS.items(), *_OTHERS.items(), *own.items())
            for word in words.split()
        ]
        choices = [
            *_IN_CONTEXT,
            *(
                (meaning, _pattern(word))
                for meaning, word in sorted(spellings, key=lambda each: -len(each[1]))
            ),
            *((suit, f"(?<=[02-9tjqka]){letter}") for letter, suit in _SUIT_LETTERS.items()),
        ]
        self._meanings = [meaning for meaning, _ in choices]
        self._word = re.compile("|".join(f"({pattern})" for _, pattern in choices))

    def words_of(self, text: str) -> Iterator[Word]:
        """The longest word at each place. Only separators may lie between them."""
        read = 0
        for found in self._word.finditer(plain(text)):
            _check_gap(text, read, found.start())
            yield Word(self._meanings[(found.lastindex or 0) - 1], found[0], *found.span())
            read = found.end()
        _check_gap(text, read, len(text))


def _check_gap(text: str, start: int, end: int) -> None:
    if not re.fullmatch(_GAP, text[start:end]):
        raise not_understood(text, start, end)


def not_understood(text: str, start: int, end: int) -> Refusal:
    """Quotes whole English words: in "banana" the b and the a's do read as cards."""
    for word in re.finditer("[A-Za-z']+", text):
        if word.start() < end and start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    return Refusal(TextReason.NOT_UNDERSTOOD, part=text[start:end].strip())

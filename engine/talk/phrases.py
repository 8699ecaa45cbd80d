"""How the words of a play go together. The grammar reads their meanings, written `<3><measure><K>`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.talk.words import RANKS, Word, not_understood

_RANK = r"(?:<[2-9TJQKABRW?](?::en|:zh)?>|<a>)"  # as a figure, an English word or a Chinese one
TWO = "(?:<2(?::en|:zh)?>|<two>)"
_GROUP = "<(?:single|pair|trio|four)>"
_NAMED = "<(?:straight|flush|pairs|trios|airplane|full_house|bomb|rocket)>"
WITH = "<(?:with|带)>"
END = "(?:<closing>)*$"
_START = "(?:^|(?<=<verb>))"
_PROSE = f"(?:{_START}|(?<=<with>))"  # where an English phrase begins
_NOT_AFTER_RANK = "(?<!<[2-9TJQKABRWa?]>)(?<!:en>)(?<!:zh>)"
NO_RANK = f"(?!(?:<s>)?(?:<of>)?{_RANK})"
_RANGE = f"(?:<to>{_RANK}(?:<s>)?)?"
_ECHOED = f"(?P<rank>{_RANK})(?:(?P=rank)(?!<measure>|{_RANK}<s>))*"  # 对3, or 对33
# The 3 of 三带一 is no card, unless it is the last of a run of them.
THREE = "(?:(?<!<3><3>)<3>|(?<!<3:zh><3:zh>)<3:zh>|<trio>)"
A_PAIR = "(?:<one>|<a>)?<pair>"
FULL_HOUSE = f"{THREE}{WITH}(?:{A_PAIR}|{TWO})|<full_house>"  # 三带二
PAIRS = "<pairs>|<pair><s>(?:<of>)?"
TRIOS = "<trios>|<trio><s>(?:<of>)?"
# 33一对, 333 trio: before a rank, these words count it instead
SINGLE = f"<single>{NO_RANK}"
PAIR = f"(?:<one>)?<pair>{NO_RANK}"
TRIO = f"(?:<trio>|<3:zh><measure>){NO_RANK}"
FOUR = f"<four>{NO_RANK}"


class Name(NamedTuple):
    """What a shape's name says of the cards."""

    shapes: tuple[str, ...]
    chain: bool | None = None  # None if it may be one or not
    width: int = 1  # of each rank in a range, as in 连对3到5


class Phrase(NamedTuple):
    kind: str | Name
    words: Sequence[Word]
    typed: str


class Grammar:
    def __init__(self, names: Mapping[str, Name], counts: str) -> None:
        """`names` are by their patterns. `counts` are the ranks whose words can also count cards."""
        number = f"(?:<[{counts}](?::en|:zh)?>|<one>|<two>)"
        # What each kind of phrase looks like. The first that fits is taken.
        kinds: list[tuple[str | Name, str]] = [
            # bomb of 5s; 5炸
            ("bomb_of", f"<bomb><of>{_RANK}(?:<s>)?|{_START}{_RANK}<bomb>(?={END})"),
            *((name, f"(?:{form})(?:<colon>|<closing>)?") for form, name in names.items()),
            # 我出…吧！; with; the
            ("filler", f"^(?:<verb>)+(?:<colon>)?|(?:<closing>)+$|(?:{WITH}|<the>)(?!{END})"),
            # a pair; 来个顺子
            (
                "filler",
                f"(?:{_PROSE}<a>|<an>)(?={_GROUP}|{_NAMED})|(?:<one>|(?<=<verb>))<measure>(?={_NAMED})",
            ),
            # with a 4; a king; play a 4
            ("article", f"(?<=<with>)<a>(?={_RANK})(?!<[Aa]>)|(?<!<a>)(?<!<A>)<a>(?=<.:en>)"),
            ("article", f"{_START}<a>(?!<[Aa]>)(?={_RANK}(?:{END}|<to>))"),
            # 三个4; 一对K; pair of 9s; an 8; 带个4; 两王; 2 5s, but not the end of 333 5s
            ("counted", f"(?:{number}<measure>|(?:<one>)?{_GROUP}(?:<of>)?|<an>){_ECHOED}(?:<s>)?{_RANGE}"),
            ("counted", f"(?:(?<=<带>)|(?<=<verb>))<measure>{_RANK}|<two><\\?:zh>"),
            ("counted", f"(?:{_NOT_AFTER_RANK}<[{counts}]>|<[{counts}]:en>){_RANK}<s>{_RANGE}"),
            # 3 to 7; 33到55
            ("range", f"(?P<low>{_RANK})(?P=low)*(?:<s>)?<to>(?P<high>{_RANK})(?P=high)*(?:<s>)?"),
            ("dashed", f"{_RANK}+(?:<dash>{_RANK}+)+"),
            ("plural", f"{_RANK}<s>"),
            ("card", _RANK),
            ("rocket", "<rocket>"),
            ("pass", "<pass>"),
            ("ambiguous_x", "<x>"),
            ("lone_one", "<one>"),
        ]
        self._patterns = [(kind, re.compile(form)) for kind, form in kinds]

    def phrases_of(self, text: str, words: Sequence[Word]) -> Iterator[Phrase]:
        """All but those that say nothing of the cards. A word that fits no phrase is refused."""
        meanings, at, first = "".join(map(_tag, words)), 0, 0
        while first < len(words):
            for kind, pattern in self._patterns:
                if found := pattern.match(meanings, at):
                    its = words[first : first + found[0].count("<")]
                    if kind != "filler":
                        yield Phrase(kind, its, text[its[0].start : its[-1].end])
                    at, first = found.end(), first + len(its)
                    break
            else:
                raise not_understood(text, words[first].start, words[first].end)


def _tag(word: Word) -> str:
    if word.meaning not in RANKS or word.is_figure:
        return f"<{word.meaning}>"
    return f"<{word.meaning}:{'en' if word.is_english else 'zh'}>"

import re
import unicodedata
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.catalogue import all_plays, readings
from engine.doudizhu.plays.ranks import WHOLE_DECK, in_rank_order, without
from engine.refusal import Refusal
from engine.talk.words import LONGEST_TEXT
from tests.engine.doudizhu.staging import refusal

_LINES = Path(__file__).with_name("table_talk.txt").read_text(encoding="utf-8").splitlines()[1:]
CASES = [
    (text, ranks.replace("pass", ""))
    for ranks, texts in (line.split(maxsplit=1) for line in _LINES)
    for text in texts.split("|")
]


def reading(text, hand=None):
    try:
        return read_play(text, hand)
    except Refusal as refused:
        return refused.reason


def test_accepted():
    assert [(text, reading(text)) for text, ranks in CASES if reading(text) != ranks] == []


@pytest.mark.parametrize(
    ("text", "reason", "part"),
    [
        ("BX", "ambiguous_x", "X"),
        ("1", "lone_one", "1"),
        ("11", "lone_one", "1"),
        ("JJ BJ", "ambiguous_x", "BJ"),
        ("333bj", "ambiguous_x", "bj"),
        ("RJ", "ambiguous_x", "RJ"),
        ("三带一", "shape_without_cards", "三带一"),
        ("bomb", "shape_without_cards", "bomb"),
        ("four 5s with a king", "ambiguous_a", "a king"),
        ("5555 a king", "ambiguous_a", "a king"),
        ("A K", "ambiguous_a", "A K"),
        ("A 小王！", "ambiguous_a", "A 小王"),
        ("333 with a ace", "ambiguous_a", "a ace"),
        ("33-55", "ambiguous_range", "33-55"),
        ("33到5", "unclear_count", "33到5"),
        ("33s", "unclear_count", "33s"),
        ("kings", "unclear_count", "kings"),
        ("333 4s", "unclear_plural", "4s"),
        ("不出33", "pass_with_cards", "不出"),
        ("don't play 33", "not_understood", "don't"),
        ("3.4", "not_understood", "."),
        ("33黑桃", "unclear_suit", "黑桃"),
        ("三带一 33344", "wrong_name", "三带一"),
        ("三带二 3334", "wrong_name", "三带二"),
        ("三带一 33344456", "wrong_name", "三带一"),
        ("连对34567", "wrong_name", "连对"),
        ("顺子3", "wrong_name", "顺子"),
        ("飞机333", "wrong_name", "飞机"),
        ("333345炸", "wrong_name", "炸"),
        ("三个5带一", "wrong_name", "带一"),
        ("three 5s with a pair", "wrong_name", "with a pair"),
        ("飞机带对 33344455", "wrong_name", "带对"),
        ("出！", "no_cards", None),
        ("3-7", "ambiguous_range", "3-7"),
        ("10 － A", "ambiguous_range", "10 - A"),
        ("王", "which_joker", "王"),
        ("J到2", "bad_range", "J到2"),
        ("A to 5", "bad_range", "A to 5"),
        ("对333", "unclear_count", "对333"),
        ("对3 3", "unclear_count", "对3 3"),
        ("一对3加3", "unclear_count", "一对3"),
        ("黑桃3个4", "unclear_suit", "黑桃"),
        ("三个33", "unclear_count", "三个33"),
        ("33 pass", "pass_with_cards", "pass"),
        ("33 banana", "not_understood", "banana"),
        ("三个4带猫", "not_understood", "猫"),
        ("444带", "not_understood", "带"),
        ("3对", "wrong_name", "对"),
        ("3到", "not_understood", "到"),
        ("33?", "not_understood", "?"),
        ("3s", "unclear_plural", "3s"),
        ("炸弹33", "wrong_name", "炸弹"),
        ("33333", "too_many_of_rank", None),
        ("对大王", "too_many_of_rank", None),
        (" ,♠", "no_cards", None),
        ("", "no_cards", None),
        ("3" + " " * LONGEST_TEXT, "text_too_long", None),
    ],
)
def test_refused_with_the_part_at_fault(text, reason, part):
    refused = refusal(read_play, text)
    assert (refused.reason, refused.details.get("part")) == (reason, part)


@pytest.mark.parametrize("word", ["王", "鬼", "joker"])
def test_a_bare_joker_is_the_one_in_the_hand(word):
    assert (read_play(word, "3B"), read_play("333" + word, "333R")) == ("B", "333R")
    assert refusal(read_play, word, "BR").reason == "which_joker"
    assert refusal(read_play, word, "34").reason == "cards_not_held"


def test_cards_must_be_in_the_hand_if_one_is_given():
    assert refusal(read_play, "对3", "345").details == {"ranks": "33", "missing": "3"}


def misleads(text):
    """Whether letters that are meant as cards spell BJ, RJ or an article."""
    return re.search(r"[br]j|\ba\s", unicodedata.normalize("NFKC", text).lower())


def test_case_order_separators_and_suits_never_matter():
    rng = Random(0)
    spellings = {"T": ["10", "0", "t", "十", "Ｔ"], "B": ["b", "小王", "small joker"], "R": ["R", "大鬼"]}
    for play in rng.sample(all_plays(), 500):
        cards = [rng.choice(spellings.get(r, [r, r.lower(), chr(ord(r) + 0xFEE0)])) for r in play.ranks]
        rng.shuffle(cards)
        text = "".join(
            rng.choice(["", "", " ", ",", "、", "＋", "♥", "♠️", "\u3000"]) + card for card in cards
        )
        assert reading(text) == play.ranks or (
            reading(text) in ("ambiguous_x", "ambiguous_a") and misleads(text)
        )


def test_any_text_is_read_or_refused_and_no_character_is_skipped():
    rng, read = Random(0), 0
    pieces = [
        *"3345012aAtTkbrps对一两三四个带到王大小炸过-' ,\n\0\ud800½ﷺİ",
        "pair",
        "of",
        "to",
        "joker",
        "three",
        "with",
    ]
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        try:
            ranks = read_play(text, rng.choice([None, WHOLE_DECK[:-1]]))
        except Refusal as refused:
            assert refused.details.get("part") != ""
            continue
        read += 1
        assert ranks == in_rank_order(ranks) and not without(ranks, WHOLE_DECK)
        at = rng.randint(0, len(text))
        refusal(read_play, text[:at] + rng.choice("z猫#;?") + text[at:])
    assert read > 400


COUNTED = {
    1: ["{}", "一张{}", "单{}", "one {}", "single {}"],
    2: ["{0}{0}", "对{}", "一對{}", "两个{}", "pair of {}s", "a pair of {}s", "two {}s"],
    3: ["{0} {0} {0}", "三个{}", "3張{}", "three {}s", "trio of {}s"],
    4: ["{0}{0}{0}{0}", "四個{}", "4个{}", "four {}s"],
}
NAMES = {
    ("single", True): ["顺子", "straight"],
    ("pair", False): ["对子"],
    ("pair", True): ["連對", "consecutive pairs"],
    ("trio", True): ["三顺", "飞机不带"],
    ("trio_singles", False): ["三带一"],
    ("trio_singles", True): ["飞机带单", "airplane with singles"],
    ("trio_pairs", False): ["三帶二", "三带一对", "full house"],
    ("trio_pairs", True): ["飛機帶對子", "airplane with pairs"],
    ("four_singles", False): ["四带两单"],
    ("four_pairs", False): ["四带两对"],
    ("bomb", False): ["炸弹", "bomb"],
}


def spoken(ranks, rng):
    """Each rank counted out in one of the ways that people do it."""
    groups = [(rank, len([*same])) for rank, same in groupby(ranks)]
    rng.shuffle(groups)
    words = {"T": ["10", "T"], "B": ["small joker", "小王"], "R": ["red joker", "大鬼"]}
    return " ".join(rng.choice(COUNTED[n]).format(rng.choice(words.get(rank, [rank]))) for rank, n in groups)


def test_a_sentence_gives_the_cards_that_were_meant_or_is_refused_and_a_false_name_always_is():
    rng, read, kinds = Random(0), 0, defaultdict(list)
    for play in all_plays():
        kinds[play.shape, play.length > 1].append(play)
    for _ in range(1500):
        kind, other = rng.choices([*NAMES], k=2)
        play = rng.choice(kinds[kind])
        sentence = rng.choice(["{}", "出{}", "I play {}!", "我出 {} 吧。"])
        order = rng.choice(["{0}: {1}", "{1} {0}"])
        true, false = (
            reading(sentence.format(order.format(rng.choice(NAMES[named]), spoken(play.ranks, rng))))
            for named in (kind, other)
        )
        read += true == play.ranks
        assert true == play.ranks or true.islower()
        if other not in {(each.shape, each.length > 1) for each in readings(play.ranks)}:
            assert false.islower()
    assert read > 1300


def test_every_example_in_the_docs_is_read_or_refused_as_they_say():
    page = (Path(__file__).parents[3] / "docs" / "doudizhu.md").read_text(encoding="utf-8")
    accepted, refused = (
        [row.split("|") for row in page.split(heading)[1].split("\n\n")[0].splitlines()[2:]]
        for heading in ("| For | Type |", "| Refused |")
    )
    for rows, column, is_refused in ((accepted, 2, False), (refused, 1, True)):
        rows = [row for row in rows if "wild card" not in row[1]]  # those need a wild rank
        examples = [text for row in rows for text in re.findall("`(.+?)`", row[column]) if text != "888♥4"]
        wrong = [text for text in examples if reading(text).islower() != is_refused]
        assert len(examples) > 10 and wrong == ([] if is_refused else ["joker", "王", "鬼"])

"""`paizhuo verify`, on today's files and on those in `released/`, which the last release wrote."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from bot.games import GAME_UIS
from bot.locales import LANGUAGES, speaking
from bot.maintenance.verify.file import LARGEST_FILE, Mismatch, Unverified
from bot.maintenance.verify.report import verify
from bot.messages.history import record
from bot.messages.history.transcript import transcript
from bot.services.history import Replay
from engine.doudizhu.piles import wild_rank
from engine.game import Deal
from engine.games import GAMES
from engine.shuffle import Chance
from storage.hands import Actor, Header, LoggedHand, LoggedSeat, Move, Status
from tools.testing.deals import random_hand

GAME = GAMES["doudizhu"]
RELEASED = Path(__file__).with_name("released")
WHOLE = "word for word"


def downloaded(seed, language="en", game=GAME, carry=None, **rules):
    """A hand of random moves under random rules, among an awkward name, a deleted player and computers."""
    rng = Random(seed)
    rules = {rule.name: rng.choice(rule.allowed) for rule in game.house_rules} | rules
    decks, opener, given = game.prepare(Chance("seed", seed), rules, [carry] * min(game.seats))
    seats = [
        LoggedSeat(1, 1, "[seed] 上**x**\n", None, 2000, None),
        LoggedSeat(2, None, "", None, rng.choice([15, 2000]), None),
        *[LoggedSeat(None, None, None, game.computers.default_level, 2000, None)] * (min(game.seats) - 2),
    ]
    deal = Deal(decks, rules | given, 10, tuple(seat.stack for seat in seats), opener)
    log = random_hand(game, rng, deal).log
    moves = [Move(7, number, *move, rng.choice(list(Actor))) for number, move in enumerate(log)]
    packed, stored = b"".join(map(bytes, decks)), json.dumps(deal.rules)
    header = Header(1, game.name, game.version, stored, 10, opener, packed, "seed", seed, False, 0)
    with speaking(language):
        return transcript(Replay(LoggedHand(7, header, Status.SETTLED, seats, moves), 1), GAME_UIS[game.name])


@pytest.fixture
def check(tmp_path):
    def check(text, encoding="utf-8", newline="\n"):
        (tmp_path / "hand.txt").write_text(text, encoding, "replace", newline=newline)
        return verify(tmp_path / "hand.txt")

    return check


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_true_file_passes_and_is_told_what_no_file_can_prove(check, language):
    for seed in range(6):
        report = check(text := downloaded(seed, language), "utf-8-sig", "\r\n")
        assert WHOLE in report and "not signed" in report and "genuine" not in report
        assert f"seat 1: {int(re.search(r'.result.: (-?[0-9]+)', text)[1]):+,}\n" in report


def test_a_clumped_deck_and_the_wild_rank_are_checked_from_the_seed(check):
    text = downloaded(4, no_shuffle=True, wild_cards=True)
    decks = GAME.prepare(Chance("seed", 4), {"no_shuffle": True, "wild_cards": True}, [None] * 3).decks
    assert WHOLE in check(text) and f"wild rank: {wild_rank(decks)}\n" in check(text)
    with pytest.raises(Mismatch, match="the seed gives"):
        check(with_checksum(text.replace('"no_shuffle": true', '"no_shuffle": false')))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_guandan_hand_with_tribute_passes_but_for_the_hand_before_it(check, language):
    carry = {"levels": "5T", "order": "31", "played": 6}
    text = downloaded(1, language, GAMES["guandan"], carry, length="ace")
    checked, unchecked = check(text).split("NOT CHECKED")
    assert ": give " in text and WHOLE in checked
    assert "2 and 4 at level T" in unchecked and "seats 4, 2 out" in unchecked
    for old, new in ('"5T"', '"5Z"'), ('"31"', '"33"'), ('"31"', '"3x"'):
        with pytest.raises(Mismatch, match="no table has"):
            check(with_checksum(text.replace(old, new)))


def test_the_level_of_a_lone_guandan_hand_is_checked_from_the_seed(check):
    text = downloaded(1, game=GAMES["guandan"], length="one")
    level = re.search(r'"levels": "(.)', text)[1]
    assert f"level: {level}\n" in check(text)
    with pytest.raises(Mismatch, match="the seed gives levels"):
        check(with_checksum(text.replace(f'"{level * 2}"', '"22"' if level != "2" else '"33"')))


async def test_a_file_from_the_download_button_passes(club, check):
    await club.deal("doudizhu", club.mei, level="easy")
    if club.mei.panel.has("Bid 3"):
        await club.mei.press("Bid 3")
    await club.mei.press("Autopilot")
    await club.mei.slash("history", hand=1)
    await club.mei.press("Download", club.mei.last)
    (file,) = club.mei.last.stored.attachments
    assert WHOLE in check(club.env.backend.cdn.get(file["url"]).decode())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "cp1252", "gbk", "cp950"])
def test_in_another_encoding_only_the_words_go_unchecked(check, encoding):
    report = check(downloaded(1, "zh-TW"), encoding, "\r\n")
    assert "Every move is legal" in report and "no longer in UTF-8" in report and WHOLE not in report
    report = check((RELEASED / "hand.zh-CN.txt").read_text("utf-8"), encoding)
    assert "Every move is legal" not in report and "no longer in UTF-8" in report


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_can_be_changed_or_left_out(check, language):
    lines, rng = downloaded(2, language).splitlines(), Random(language)
    for at in rng.sample([at for at, line in enumerate(lines) if line], 15):
        cut = rng.choice([match.start() for match in re.finditer(r"\S", lines[at])])
        for new in [], [f"{lines[at][:cut]}9{lines[at][cut:]}"]:
            with pytest.raises(Unverified):
                check("\n".join([*lines[:at], *new, *lines[at + 1 :]]))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (r"(seat 1\] )(\S+)(.*\n.*?\] )(\S+)", r"\1\4\3\2", r"the seed gives \[deal 1 seat 1\]"),
        (r"(?m)^\[seed\] ", "[seed] 0", "the seed does not have the hash"),
        (r"\[click\] ", "[click] 1", "the seed gives"),
        (r"\[click\] ", "[click] x", "must hold a number"),
        (r"\Z", "[deal 1 seat 4] R\n", "the hand has no"),
        (r"(\[deal.*\n)+", "", r"no \[deal 1 seat 1\] line"),
        (r"\Z", "[click] 5\n", "one hand at a time"),
        (r"\[game\] .*", "[game] zhajinhua", "seed stays secret"),
        (r"(?s).*", "A shopping list", "not a hand"),
        pytest.param(r"\Z", " " * LARGEST_FILE, "far more than any hand", id="huge"),
        (r": play .*", ": play 2h2s2c2dBR", "the cards do not allow"),
        (r"\[move.*\n(?=\[checksum)", "", "stop before the hand is over"),
        (r'("result": -?)', r"\g<1>1", "the moves give seat 1"),
        (r'"stake": 10', '"stake": 11', "the moves give seat"),
        (r'"cap": \d+', '"cap": 0', "no table has"),
        (r'"version": \d+', '"version": 99', "Upgrade Paizhuo"),
        (r"(?s)\[terms\].*", "", "not laid out"),
    ],
)
def test_a_forgery_is_named_even_with_its_checksum_mended(check, old, new, complaint):
    with pytest.raises(Unverified, match=complaint):
        check(with_checksum(re.sub(old, new, downloaded(3), count=1)))


def with_checksum(text):
    return re.sub(r"(?<=\[checksum\] ).*", record.checksum(text), text)


def test_other_words_are_an_edit_or_else_are_shown_and_not_vouched_for(check):
    reworded = downloaded(3).replace("\nResult\n", "\nHow it ended\n")
    with pytest.raises(Mismatch, match="says 'How it ended' where the replay gives 'Result'"):
        check(reworded)
    report = check(with_checksum(reworded))
    assert WHOLE not in report and "How it ended" in report.partition("NOT CHECKED")[2]


@pytest.mark.parametrize(
    ("language", "scores", "changes"),
    [
        (
            "en",
            (-10, 20, -10),
            [("bid 1", "bid 2"), ("2s 2d", "2s 2h"), ("Stake: 10", "Stake: 20"), ("takes 2d", "takes 2h")],
        ),
        (
            "zh-CN",
            (-60, 30, 30),
            [("农民获胜", "地主 Mei 获胜"), ("6. 电脑1", "6. Mei"), ("  Jh 5s 3h", "  Jh 3h")],
        ),
        (
            "zh-TW",
            (80, 80, -160),
            [("Mei +80", "Mei +800"), ("= 80", "= 8"), ("   54. 小王：單張2 · 2d · 託管\n", "")],
        ),
    ],
)
def test_a_file_of_the_last_release_is_replayed_from_its_narration(check, language, scores, changes):
    text = (RELEASED / f"hand.{language}.txt").read_text("utf-8")
    report = check(text, newline="\r\n")
    assert (
        "seat 1: {:+}\n  seat 2: {:+}\n  seat 3: {:+}\n".format(*scores) in report and "older file" in report
    )
    for old, new in changes:
        with pytest.raises(Mismatch):
            check(text.replace(old, new))

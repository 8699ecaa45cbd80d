"""Everything is said in each language, and to each reader in their own."""

import ast
import os
import re
from functools import cache
from importlib import import_module
from operator import attrgetter
from string import Formatter

import pytest

from bot.games import GAME_UIS
from bot.launch.demo.simcord_internals import speak
from bot.locales import LANGUAGES, catalog, speaking
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.seat_names import seat_names
from bot.messages.refusals import explain
from bot.tables.table import Venue
from engine.cards import face_of
from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.notation.bids import read_bid
from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.catalogue import readings
from engine.guandan.cards import DECK
from engine.guandan.plays import Play, Shape
from engine.refusal import Refusal
from tools.testing.fake_discord.contract import Contract
from tools.testing.simulated_server import BUTTON, SELECT
from tools.update_locales import FILES, SOURCE, Phrase, calls_in, phrases, read, update

in_each_chinese = pytest.mark.parametrize("language", FILES)

HAN = re.compile(r"[一-鿿]")
COMMAND = re.compile(r"(?<![\w}])/(?:admin |event (?=create|swap|adjust|standings|manage|league))?[a-z]+")
# Emojis, mentions and times; links; commands; seeds and hashes; the players; Discord; a zone's name.
NEVER_TRANSLATED = re.compile(
    rf"<[^>]+>|https:\S+|{COMMAND.pattern}|[0-9a-f]{{16,}}|Mei|Jun|Lan|Discord|Asia/Shanghai"
)


def pairs(language):
    """Each English text with its translation."""
    for message in read(FILES[language]):
        if message.id:
            yield (message.id[1], *message.string) if message.pluralizable else (message.id, message.string)


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


@in_each_chinese
async def test_no_translation_is_missing_fuzzy_or_obsolete(language):
    found = read(FILES[language])
    messages = [message for message in found if message.id]

    assert {Phrase(message.id, message.context) for message in messages} == set(await phrases()), (
        "run python -m tools.update_locales"
    )
    assert [english for english, chinese in pairs(language) if not chinese] == []
    assert [message.id for message in messages if message.fuzzy] == [] and not found.obsolete


@in_each_chinese
def test_a_translation_keeps_the_placeholders_commands_and_bold_of_its_english(language):
    for english, chinese in pairs(language):
        assert placeholders(chinese) == placeholders(english), english
        assert set(COMMAND.findall(chinese)) == set(COMMAND.findall(english)), english
        assert chinese.count("**") == english.count("**"), english


@pytest.mark.parametrize(("language", "encoding"), [("zh-CN", "gb2312"), ("zh-TW", "big5")])
def test_no_character_of_one_script_has_strayed_into_the_other(language, encoding):
    used = set(HAN.findall(FILES[language].read_text("utf-8")))

    assert [character for character in used if not character.encode(encoding, "ignore")] == []


@in_each_chinese
def test_what_a_chinese_description_says_to_type_is_understood(language):
    say = catalog(language).gettext
    plays = say("Such as 33, 10JQKA, 3 to 7 or pair of 9s").removeprefix("例如 ").split("、")
    bids = re.split("[、或]", say("1, 2, 3, call, grab, double or pass"))

    assert [read_play(play) for play in plays] == ["33", "TJQKA", "34567", "99"]
    assert [read_play(say(word)) for word in ("small joker", "big joker", "rocket")] == ["B", "R", "BR"]
    assert list(map(read_bid, bids)) == [*map(Bid, (1, 2, 3, 1, 1)), Double(True), Bid(0)]


def test_updating_keeps_what_is_translated_drops_what_is_gone_and_lists_the_rest(tmp_path):
    path = tmp_path / "zh-CN.po"
    path.write_bytes(FILES["zh-CN"].read_bytes())
    new = [Phrase("Hint", "a new sense"), Phrase(("{count} tile", "{count} tiles"))]

    assert update(path, [Phrase("Hint"), *new]) == new
    once = path.read_bytes()
    assert [(message.id, message.string) for message in read(path)][1:3] == [("Hint", "提示"), ("Hint", "")]
    assert update(path, [Phrase("Hint"), *new]) == new and path.read_bytes() == once
    assert len(read(path)) == 3


@cache
def refusals_in_the_source():
    """Each with the details that it is really given, and the games at whose tables it can happen."""
    pair, root = readings("33")[0], SOURCE.parent
    details = {"play": pair, "over": pair, "ranks": "33", "missing": "3", "part": "?", "phase": "bidding"}
    details |= {"link": (Venue(1, 2, None, "en"), None), "channels": [1], "card": 0x18}
    details |= {"cards": (0x18,), "allowed": (0x18,)}
    guandan_pair = Play((0x18, 0x18), Shape.PAIR, "8")
    in_guandan = details | {"play": guandan_pair, "over": guandan_pair, "missing": (0x18,)}
    paths = {path for package in ("bot", "engine", "storage") for path in (root / package).rglob("*.py")}
    found = []
    for path in paths - set((root / "engine/stdio").glob("*.py")):  # those are only for programs
        games = ["doudizhu", "guandan"] if "talk" in path.parts else [*GAME_UIS.keys() & path.parts]
        known = in_guandan if "guandan" in games else details
        for call in calls_in(path) if "Refusal(" in path.read_text("utf-8") else ():
            if getattr(call.func, "id", None) == "Refusal":
                module = import_module(".".join(path.relative_to(root).with_suffix("").parts))
                reason, given = call.args[0], {each.arg: known.get(each.arg, 0) for each in call.keywords}
                for either in (reason.body, reason.orelse) if isinstance(reason, ast.IfExp) else (reason,):
                    if isinstance(either, ast.Attribute):  # not one that is picked as the code runs
                        found.append((Refusal(attrgetter(ast.unparse(either))(module), **given), games))
    return found


@pytest.mark.parametrize("game", ["doudizhu", "guandan"])
def test_no_two_reasons_of_a_game_are_equal_since_words_are_looked_up_by_them(game):
    reasons = {refusal.reason.__class__ for refusal, games in refusals_in_the_source() if game in games}
    values = [reason for kind in reasons for reason in kind if reason.isidentifier()]

    assert len(set(values)) == len(values) > 20


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_that_the_source_can_raise_has_words(language):
    scene, refusals = seat_names(["Mei"], CardFaces()), refusals_in_the_source()
    assert len(refusals) > 60

    for refusal, games in refusals:
        for game in games or [None]:
            with speaking(language):
                words = (game and GAME_UIS[game].refusal(scene, refusal)) or explain(refusal)
            assert "_" not in words and (language == "en" or not english_in(words)), refusal.reason


async def synced(club):
    await club.env.bot.tree.sync()
    return [call for call in club.env.http_requests if call.method == "PUT"][-1].json


def check_named(siblings, language):
    """Returns how many characters they count for, each text in its longest language."""
    names = [each["name_localizations"][language] for each in siblings]
    assert len(set(names)) == len(names) and not set(names) & {each["name"] for each in siblings}
    size = 0
    for each, name in zip(siblings, names, strict=True):
        assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() and HAN.search(name)
        assert HAN.search(each["description_localizations"][language])
        choices = each.get("choices", [])
        assert len({choice["name_localizations"][language] for choice in choices}) == len(choices)
        texts = [(each, "name"), (each, "description"), *((choice, "name") for choice in choices)]
        lengths = [max(map(len, [of[key], *of[f"{key}_localizations"].values()])) for of, key in texts]
        assert max(lengths) <= 100
        size += sum(lengths) + sum(len(str(choice["value"])) for choice in choices)
        size += check_named(each.get("options", []), language)
    return size


async def test_the_commands_sent_to_discord_have_valid_chinese_names_that_help_repeats(club):
    commands = await synced(club)
    for language in FILES:
        check_named(commands, language)
        assert max(check_named([command], language) for command in commands) <= 8000

        names = {command["name"]: command["name_localizations"][language] for command in commands}
        glossed = re.findall(r"/([a-z]+)（(\w+)）", FILES[language].read_text("utf-8"))
        assert glossed and set(glossed) <= set(names.items())


@pytest.mark.skipif("DISCORD_OPENAPI" not in os.environ, reason="needs Discord's OpenAPI file")
async def test_the_commands_sent_to_discord_match_its_openapi_file(club):
    contract = Contract()
    contract.note("PUT", "/applications/{application_id}/commands", await synced(club))

    assert contract.samples and contract.breaches() == []


def english_in(text):
    return re.findall(r"[A-Za-z]*[a-z][A-Za-z]+", NEVER_TRANSLATED.sub("", text))


def english_on(*screens):
    found = []
    for screen in screens:
        menus = screen.parts(SELECT)
        options = [option["label"] for menu in menus for option in menu["options"]]
        hints = [menu.get("placeholder", "") for menu in menus]
        found += english_in("\n".join([screen.text, *screen.labels, *options, *hints]))
    return found


async def press(player, verb, on):
    """By its id, since the label is in Chinese."""
    label = next(part["label"] for part in on.parts(BUTTON) if part["custom_id"].startswith(verb))
    await player.press(label, on)


@in_each_chinese
@pytest.mark.parametrize("game", GAME_UIS)
async def test_a_whole_hand_and_its_scores_leave_no_english_on_screen(club, game, language):
    speak(club.env, language)
    say, mei = catalog(language).gettext, club.mei
    if game == "doudizhu":
        club.stack_doudizhu("RB2222AAAAKKKKQQQ", bottom="QJJ")
    elif game == "guandan":
        club._stack(sorted(DECK, key=face_of), 0)  # all bombs, for a short hand
    else:
        club.stack_zhajinhua("As Ah Ad", "Ks 9h 4c")
    await mei.slash(game, **{"level": "easy", "length": "one"} if game == "guandan" else {})
    assert english_on(*club.screens()) == []

    await mei.press(say("Start"))
    while not club.table.has(say("Play again")):
        assert say("Your turn") in mei.panel.text and english_on(*club.screens()) == []
        await mei.take_turn()
    for command, options in [("profile", {}), ("leaderboard", {"game": game}), ("help", {"game": game})]:
        await mei.slash(command, **options)
    await mei.slash("history", hand=club.state.hand.id)
    await press(mei, f"step:{club.state.hand.id}:0:1:", mei.last)

    assert len(mei.screens) == 5 and english_on(*club.screens()) == []


def discord_is_set_to(club, server, **people):
    locales = {str(getattr(club, name).id): locale for name, locale in people.items()}

    def relabel(event, payload):
        if event == "INTERACTION_CREATE":
            payload["locale"] = locales.get(payload.get("member", payload)["user"]["id"], "en-US")
            if "guild_id" in payload:
                payload["guild_locale"] = server

    club.env.backend.subscribers.insert(0, relabel)


async def test_private_messages_follow_each_player_and_public_ones_the_server(club):
    discord_is_set_to(club, "zh-TW", mei="zh-CN", jun="fr", lan="zh-TW")
    club.stack_doudizhu()
    await club.mei.slash("doudizhu")
    for player in (club.jun, club.lan):
        await player.press("加入", club.table)
    await club.mei.press("开始")
    await club.jun.slash("pass")

    assert "鬥地主" in club.table.text and club.lan.panel.has("託管") and club.mei.panel.has("托管")
    assert "It is not your turn." in club.jun.panel.text


async def test_a_player_and_a_server_can_each_choose_another_language_in_mid_hand(club):
    await club.deal_to_three()
    await club.jun.slash("preferences")
    await club.jun.choose("zh-TW", on=club.jun.last, menu=-1)
    assert "個人設定" in club.jun.last.text and club.jun.panel.has("託管") and club.table.has("My hand")

    moderator = club.member("Wen", moderator=True)
    await moderator.slash("admin settings")
    await moderator.press("Table messages", moderator.last)
    await moderator.choose("zh-CN", on=moderator.last)
    await club.mei.take_turn()
    assert "斗地主" in club.table.text and "輪到你了" in club.jun.panel.text and club.mei.panel.has("More")

    await club.jun.slash("preferences")
    await club.jun.choose("auto", on=club.jun.last, menu=-1)
    assert club.jun.has_turn


@pytest.mark.parametrize(("chosen", "autopilot_off"), [("auto", "取消托管"), ("zh-TW", "取消託管")])
async def test_a_panel_by_dm_keeps_its_language_through_clicks_and_a_restart(club, chosen, autopilot_off):
    discord_is_set_to(club, "en-US", jun="zh-CN")
    await club.jun.slash("preferences")
    await club.jun.press("私信发牌", club.jun.last)
    await club.jun.choose(chosen, on=club.jun.last)
    await club.deal_to_three()
    await press(club.jun, "autopilot", club.jun.dms[-1])
    assert club.jun.dms[-1].has(autopilot_off)

    await club.restart()
    await club.mei.take_turn()
    assert club.jun.dms[-1].has(autopilot_off) and english_on(*club.jun.dms) == []
    assert club.table.has("My hand")

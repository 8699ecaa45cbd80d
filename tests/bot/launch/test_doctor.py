"""`paizhuo doctor` against the loopback Discord, with each thing going wrong."""

import asyncio
import json
import signal
import socket
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from discord import Permissions, http

from bot.delivery import rest as delivery
from bot.delivery.webhooks import Reply, Webhooks
from bot.games import COMMANDS, GAME_UIS
from bot.launch.doctor import run, samples, traces, visit
from bot.launch.doctor.report import FAILED, CannotGoOn, Report
from bot.messages.kit import card_text
from tools.testing.bot_process import INSTALLED_BOT, Bot, until
from tools.testing.fake_discord import lookups, payloads, rest  # noqa: F401 (it registers its routes)
from tools.testing.fake_discord.api import Api
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import ApiError, User, walk

POST, EDIT = "POST /channels/{channel_id}/messages", "PATCH /channels/{channel_id}/messages/{message_id}"
DELETE, THREAD = EDIT.replace("PATCH", "DELETE"), "POST /channels/{channel_id}/threads"
EMOJI = "POST /applications/{application_id}/emojis"
BOT_ID = int(payloads.APPLICATION_ID)


@cache
def few_samples(pictures):
    """A lobby, a picture in its place, and one more message."""
    table, other, *_ = samples.samples(card_text.CardFaces(), BOT_ID, pictures)
    return [[table[0], table[2]], other]


class Clinic:
    """A server that is all in order, until a test spoils it."""

    def __init__(self, discord, monkeypatch, capsys):
        self.discord, self.monkeypatch, self.capsys = discord, monkeypatch, capsys
        self.guild = discord.add_guild()
        self.channel = discord.add_channel(self.guild)
        self.role = discord.add_role(self.guild, "Bot", 1, holders={BOT_ID})
        self.role.permissions = Permissions(manage_roles=True).value
        self.channel.bucket.limit = discord.global_bucket.limit = discord.emoji_bucket.limit = 1000
        discord.users[BOT_ID] = User("Paizhuo", BOT_ID)
        discord.commands = {command.name: {"name": command.name} for command in COMMANDS}
        discord.emojis = [{"id": str(n), "name": name} for n, name in enumerate(card_text.EMOJI_NAMES, 1)]
        self.token, self.gateway_url, self.report = discord.token, None, Report()

    async def examine(self):
        self.report.secrets.append(self.token)
        with suppress(CannotGoOn):
            await visit.visit(self.report, self.token, self.gateway_url, self.channel.id)
        return self.capsys.readouterr().out

    @property
    def left_behind(self):
        places = [place for place in self.guild.channels if not place.deleted]
        open_threads = [place for place in places if place.parent and not place.archived]
        return [*open_threads, *(message for place in places for message in place.messages.values())]

    def spoil(self, call, instead):
        """`instead` is given a function that makes the real call."""

        def spoilt(route):
            return replace(route, handle=lambda *given: instead(lambda: route.handle(*given)))

        routes = [spoilt(each) if f"{each.method} {each.path}" == call else each for each in rest.ROUTES]
        self.monkeypatch.setattr("tools.testing.fake_discord.api.ROUTES", routes)

    def refuse(self, call, status, code):
        def refuse(_real):
            raise ApiError(status, code, "Refused")

        self.spoil(call, refuse)

    def lose_answer(self, call):
        """The first such call takes effect, and is never answered. The event says when."""
        lost, serve = asyncio.Event(), Api._through_weather

        async def losing(api, request, body):
            response = await serve(api, request, body)
            if self.discord.counts[call] and not lost.is_set():
                lost.set()
                await asyncio.sleep(60)
            return response

        self.monkeypatch.setattr(Api, "_through_weather", losing)
        return lost

    def deny(self, **names):
        self.channel.bot_permissions &= ~Permissions(**names).value


@pytest.fixture
async def clinic(monkeypatch, capsys):
    async with Discord(latency=0) as discord:
        monkeypatch.setattr(http.Route, "BASE", discord.api_url)
        monkeypatch.setitem(payloads.APPLICATION, "privacy_policy_url", "http://127.0.0.1/privacy")
        monkeypatch.setattr(visit, "samples", lambda faces, user_id, pictures: few_samples(pictures))
        monkeypatch.setattr(traces, "SECONDS_BETWEEN_TRIES", 0.01)
        yield Clinic(discord, monkeypatch, capsys)
        assert not discord.complaints and not discord.counts["identifies"]


async def test_every_kind_of_message_is_posted_inert_and_then_removed(clinic, monkeypatch):
    monkeypatch.setattr(visit, "samples", samples.samples)
    discord, seen = clinic.discord, []
    discord.emojis, discord.witness = [], lambda message: seen.append(replace(message))
    text = await clinic.examine()

    assert set(clinic.report.verdicts) == {"ok"}, text
    for ui in GAME_UIS.values():
        assert f"Post: {ui.title}, a lobby" in text and f"Edit: {ui.title}, a result" in text
    assert len(discord.emojis) == len(card_text.EMOJI_NAMES) and any("<:" in each.layout for each in seen)
    assert sum(bool(each.attachments) for each in seen if not each.deleted) == 2 * len(GAME_UIS) + 3
    controls = [part for each in seen for part in walk(json.loads(each.layout)) if "custom_id" in part]
    assert controls and all(part["disabled"] for part in controls)
    assert clinic.left_behind == [] and "thread is archived" in text
    assert discord.contract.breaches() == []


def set_in_portal(name, value):
    return lambda clinic: clinic.monkeypatch.setitem(payloads.APPLICATION, name, value)


def no_room_for_emojis(clinic):
    clinic.discord.emojis.pop()
    clinic.monkeypatch.setattr(card_text, "emoji_images", lambda: {card_text.EMOJI_NAMES[-1]: b"GIF89a"})
    clinic.refuse(EMOJI, 400, 30008)


def few_logins(clinic):
    clinic.spoil("GET /gateway/bot", lambda real: real().replace('"remaining":1000', '"remaining":7'))


def web_page_in_the_way(clinic):
    clinic.monkeypatch.setattr(Webhooks, "send", AsyncMock(return_value=Reply(403, {}.get, b"<html>")))


def fast_clock(clinic):
    ahead = SimpleNamespace(time=lambda: time.time() + 100.2, monotonic=time.monotonic)
    clinic.monkeypatch.setattr(traces, "time", ahead)


def broken_drawing(clinic):
    clinic.monkeypatch.setattr(visit, "samples", lambda *_: {}[f"Bot {clinic.token}"])


FAILURES = {
    "Discord refused the token": lambda clinic: setattr(clinic, "token", "wrong.token"),
    "Clear Interactions Endpoint URL": set_in_portal("interactions_endpoint_url", "http://127.0.0.1/"),
    "Something else answered": web_page_in_the_way,
    "There is no such channel": lambda clinic: setattr(clinic.channel, "deleted", True),
    "not in that server": lambda clinic: setattr(clinic.guild, "has_bot", False),
    "lacks View Channel": lambda clinic: clinic.deny(view_channel=True),
    "ordinary text channel": lambda clinic: setattr(clinic.channel, "voice", True),
    "Grant it Send Messages, Attach Files": lambda clinic: clinic.deny(send_messages=True),
    "Grant it Attach Files": lambda clinic: clinic.deny(attach_files=True),
    "Grant it Send Messages in Threads": lambda clinic: clinic.deny(send_messages_in_threads=True),
    "as many emojis": no_room_for_emojis,
    "as many active threads": lambda clinic: setattr(clinic.guild, "most_threads", 0),
    "code 50035: Refused": lambda clinic: clinic.refuse(EDIT, 400, 50035),
    "AutoMod": lambda clinic: clinic.refuse(POST, 400, 200000),
    "limited uploads": lambda clinic: clinic.refuse(EDIT, 403, 400001),
    "Try again later": lambda clinic: clinic.refuse(EDIT, 503, 0),
    "blocked this address": lambda clinic: setattr(clinic.discord, "banned_until", time.monotonic() + 99),
    "KeyError at test_doctor.py": broken_drawing,
}
WARNINGS = {
    "Turn off Requires OAuth2 Code Grant": set_in_portal("bot_require_code_grant", True),
    "privacy policy": set_in_portal("privacy_policy_url", None),
    "Only 7 logins": few_logins,
    "It lacks /help.": lambda clinic: clinic.discord.commands.pop("help"),
    "Without Manage Roles": lambda clinic: setattr(clinic.role, "permissions", 0),
    "Without Create Private Threads": lambda clinic: clinic.deny(create_private_threads=True),
    "Without Create Public Threads": lambda clinic: clinic.deny(create_public_threads=True),
    "It is 100 s fast": fast_clock,
    "always this slow": lambda clinic: clinic.monkeypatch.setattr(visit, "SLOW_SECONDS", 0),
}


@pytest.mark.parametrize("advice", [*FAILURES, *WARNINGS])
async def test_each_trouble_gets_its_advice_and_leaves_nothing_behind(clinic, advice):
    (FAILURES | WARNINGS)[advice](clinic)
    text = await clinic.examine()
    assert advice in text and clinic.token not in text
    assert bool(clinic.report.verdicts[FAILED]) == (advice in FAILURES), text
    assert clinic.left_behind == []


async def test_an_api_or_a_gateway_that_cannot_be_reached(clinic, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"me:sesame@127.0.0.1:{deaf.getsockname()[1]}"
        clinic.gateway_url = f"ws://{address}"
        assert "through to PAIZHUO_GATEWAY_URL" in (first := await clinic.examine())
        monkeypatch.setattr(http.Route, "BASE", f"http://{address.partition('@')[2]}/api/v10")
        assert "Check the network" in await clinic.examine()
    assert "sesame" not in first


async def test_a_long_rate_limit_ends_the_posting_and_is_waited_out_to_tidy_up(clinic, monkeypatch):
    monkeypatch.setattr(traces, "SECONDS_OF_PATIENCE", 0)
    monkeypatch.setattr(delivery, "SECONDS_HELD_IN_A_CALL", 0)
    clinic.spoil(EDIT, lambda real: clinic.discord.global_bucket.exhaust(0.2) or real())
    assert "asked for a wait" in await clinic.examine()
    assert clinic.left_behind == []


@pytest.mark.parametrize("call", [POST, THREAD, DELETE])
@pytest.mark.parametrize("interrupted", [False, True])
async def test_what_was_never_confirmed_is_removed_too(clinic, monkeypatch, call, interrupted):
    monkeypatch.setattr(delivery, "SECONDS_TO_WAIT", 0.5)
    lost, examining = clinic.lose_answer(call), asyncio.create_task(clinic.examine())
    await lost.wait()
    if interrupted:
        examining.cancel()
    await asyncio.wait([examining])
    assert examining.cancelled() == interrupted and clinic.left_behind == []


async def test_it_says_what_it_could_not_remove(clinic):
    clinic.refuse(DELETE, 403, 50001)
    assert "Delete the samples that are left (3) yourself" in await clinic.examine()


async def test_a_bot_that_may_delete_a_thread_does(clinic):
    clinic.role.permissions |= (manages := Permissions(manage_threads=True).value)
    clinic.channel.bot_permissions |= manages
    assert "archived" not in await clinic.examine()
    assert [place.deleted for place in clinic.guild.channels] == [False, True]


async def test_an_emoji_that_the_bot_uploads_at_the_same_moment(clinic, monkeypatch):
    last = clinic.discord.emojis.pop()
    monkeypatch.setattr(card_text, "emoji_images", lambda: {last["name"]: b"GIF89a"})
    clinic.spoil(EMOJI, lambda real: clinic.discord.emojis.append(last) or real())
    assert FAILED not in await clinic.examine()


@pytest.mark.parametrize(
    "typed",
    [
        "{}",
        " {}\n",
        "<#{}>",
        "#{}",
        "https://discord.com/channels/1/{}/",
        "<https://discord.com/channels/1/{}/2>",
    ],
)
def test_a_channel_as_people_paste_it(typed):
    assert run.channel_id_in(typed.format(10**18)) == 10**18


@pytest.mark.parametrize("typed", ["cards", "#cards", "12", "https://discord.com/channels/" + "1" * 18])
def test_what_names_no_channel(typed):
    with pytest.raises(SystemExit, match="Copy Link"):
        run.channel_id_in(typed)


@pytest.mark.parametrize(
    ("database", "advice"),
    [
        ("sqlite:///new/paizhuo.sqlite3", "ok"),
        ("sqlite:///~/junk/paizhuo.sqlite3", "cannot write ~/junk/paizhuo.sqlite3"),
        ("sqlite:///junk", "not a database"),
        ("mysql://me:sesame@127.0.0.1/cards", "must start with"),
    ],
)
def test_the_database_is_looked_at_and_not_touched(tmp_path, monkeypatch, capsys, database, advice):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "junk").write_text("x" * 200)
    run.check_database(Report(), database)
    assert advice in (text := capsys.readouterr().out) and "sesame" not in text
    assert [path.name for path in tmp_path.iterdir()] == ["junk"]


async def test_the_command_tidies_up_on_a_signal_and_leaves_a_running_bot_alone(
    monkeypatch, capsys, tmp_path
):
    async with Discord(latency=0.02) as discord:
        clinic = Clinic(discord, monkeypatch, capsys)
        discord.commands = {}
        async with Bot(discord, tmp_path) as bot:
            command = (*INSTALLED_BOT, "doctor", str(clinic.channel.id))
            doctor = Bot(discord, tmp_path, name="doctor", command=command)
            doctor.start()
            await until(lambda: len(clinic.channel.messages) > 1 or not doctor.is_running, 120, "samples")
            assert await doctor.stop(signal.SIGINT) == 1
            assert clinic.left_behind == [] and discord.counts["identifies"] == 1
            assert (await discord.command(discord.add_user("Mei"), clinic.channel, "help")).answered_at
    assert doctor.log.endswith("It was interrupted.\n") and FAILED not in doctor.log
    assert discord.token not in doctor.log and "ERROR" not in bot.log

"""Which clicks in a DM are passed on, and in what form. `test_processes` plays through it."""

import asyncio
import inspect
from dataclasses import fields
from types import SimpleNamespace

import pytest

from bot.commands import preferences, table
from bot.commands.framework import dm_relay
from bot.commands.framework.dm_relay import Relay
from bot.commands.framework.subjects import Kind
from bot.delivery.interaction import InteractionData
from bot.delivery.sealing import Sealer
from bot.games import CONTROLS
from bot.services.owners import Owners
from storage.db.database import Database
from storage.db.shards import Shards
from tests.support.ledgers import SERVER, deal, open_accounts

TOKEN = "an-interaction-token"


def click(number, control):
    blank = dict.fromkeys((field.name for field in fields(InteractionData)), 0)
    words = {"token": TOKEN, "user_name": "小梅", "locale": "zh-CN", "guild_locale": "zh-CN"}
    words |= {"avatar_url": "", "bot_lacks": (), "role_ids": (), "in_text_channel": False}
    place = {"guild_id": None, "on_private_message": True, "control": control, "values": ("3h", "3s")}
    return InteractionData(**blank | words | place | {"id": number})


async def process(database):
    """A started relay, and the list of what it hands to its dispatcher."""
    served = []

    async def serve(origin, handle, about):
        served.append((origin, handle is CONTROLS))

    app = SimpleNamespace(
        database=database, owners=Owners(database, {}, None), tasks=SimpleNamespace(run=asyncio.create_task)
    )
    started = Relay(app, SimpleNamespace(serve=serve), CONTROLS, Sealer("the bot's token"))
    await started.start()
    return started, served


async def test_each_click_is_served_once_by_its_owner_and_its_token_never_shows(postgres_url, monkeypatch):
    theirs = ["more:1", "review:1", f"switch:{SERVER}:auto_pass:1"]
    nobodys = ["more:2", "review:2", "switch:0:auto_pass:1", "more:x", "", "more:" + "9" * 19]
    clicks, overheard = [click(*each) for each in enumerate(theirs + nobodys)], []
    async with await Database.open(postgres_url, Shards.of(2, [0])) as first:
        hearer, here = await process(first)
        await first.listen("paizhuo_clicks", overheard.append)
        async with await Database.open(postgres_url, Shards.of(2, [1])) as second:
            await deal(second, await open_accounts(second))
            _, there = await process(second)
            for origin in clicks:
                await asyncio.gather(hearer.serve(origin), hearer.serve(origin))
        assert there == [(origin, True) for origin in clicks[:3]]
        assert set(here) == {(origin, True) for origin in clicks[3:]}

        monkeypatch.setattr(dm_relay, "SECONDS_FOR_OWNER", 0.05)
        await hearer.serve(clicks[0])
        assert here[-1] == (clicks[0], False)
    assert len(overheard) >= 3
    assert not any(TOKEN in words or TOKEN.encode().hex() in words for words in overheard)


@pytest.mark.parametrize(("module", "kind"), [(table, Kind.TABLE), (preferences, Kind.SERVER)])
def test_every_control_of_a_panel_declares_its_subject(module, kind):
    for verb, handle in module.CONTROLS.items():
        if verb in ("quick", "own-hand"):  # they name no table, and are refused in a DM
            continue
        numbers = range(7, 5 + len(inspect.signature(handle).parameters))
        assert CONTROLS.subject(":".join([verb, *map(str, numbers)])) == (kind, 7), verb


def test_a_seal_opens_only_unaltered_and_with_its_own_secret():
    sealed = Sealer("one").seal(TOKEN)
    assert Sealer("one").unseal(sealed) == TOKEN and Sealer("one").seal(TOKEN) != sealed
    for secret, words in (("two", sealed), ("one", sealed[:40] + sealed[40:].swapcase())):
        with pytest.raises(ValueError, match="altered"):
            Sealer(secret).unseal(words)

"""The public message carries a picture when it can, and nothing waits for one."""

import asyncio
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.delivery.avatars import CDN
from bot.presenters.pictures import Painter


def picture(club):
    return [club.env.backend.cdn.get(attachment["url"]) for attachment in club.table.stored.attachments]


async def test_each_move_replaces_the_picture_and_a_restart_keeps_it(club):
    await club.deal_to_three()
    (before,) = picture(club)
    await club.restart()
    await club.mei.take_turn()

    (after,) = picture(club)
    assert after != before and "① Mei · ② Jun · ③ Lan" in club.table.text


@pytest.mark.parametrize("why", ["turned off", "no permission", "drawing is behind"])
async def test_without_pictures_the_table_is_told_in_words(club, monkeypatch, why):
    if why == "turned off":
        await club.set(pictures=False)
    elif why == "no permission":
        denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
        club.channel = club.guild.create_text_channel("plain", overwrites=denied)
    else:
        monkeypatch.setattr(Painter, "draw", lambda self, draw: asyncio.sleep(0))
    await club.deal_to_three()

    assert picture(club) == [] and "20 cards" in club.table.text


async def test_moves_and_panels_do_not_wait_for_a_slow_picture_and_only_the_newest_is_drawn(
    club, monkeypatch
):
    async def slowly(self, draw):
        asked.append(await asyncio.sleep(20))
        return draw()

    asked = []
    await club.deal_to_three()
    before = club.table.payload
    monkeypatch.setattr(Painter, "draw", slowly)
    for _ in range(4):
        await next(player for player in (club.mei, club.jun, club.lan) if player.has_turn).take_turn()
    assert len(await club.moves()) >= 5 and club.table.payload == before

    await club.wait(41)
    assert len(asked) == 2 and club.table.payload != before


async def test_a_seat_shows_its_players_avatar(club, monkeypatch):
    async def fetch(url):
        assert url.startswith(CDN)
        Image.new("RGB", (128, 128), (0, 255, 0)).save(file := BytesIO(), "PNG")
        return file.getvalue()

    def with_avatar(event, payload):
        if event == "INTERACTION_CREATE":
            payload["member"]["user"]["avatar"] = "a" * 32

    monkeypatch.setattr(club.app.presenters.context.avatars, "_fetch", fetch)
    club.env.backend.subscribers.insert(0, with_avatar)
    await club.deal_to_three()

    pixels = Image.open(BytesIO(picture(club)[0])).getcolors(10**6)
    assert sum(count for count, (r, g, b) in pixels if g > 230 and r + b < 60) > 6000

"""What the bot takes for granted of discord.py's undocumented names."""

import asyncio
import math

from bot.delivery import discord_internals
from tools.testing.bot_process import until


async def test_each_name_does_what_is_expected_of_it(wired):
    client, discord = wired.client, wired.discord
    shard = client.get_shard(0)
    assert discord_internals.api_host() == "127.0.0.1"
    assert discord_internals.bot_token(client) == discord.token
    assert await discord_internals.recommended_shards(client) == 1
    sent = await discord_internals.command_payloads(client.tree)
    held = await discord_internals.registered_commands(client)
    assert [each["name"] for each in sent] == [each["name"] for each in held] != []

    await asyncio.sleep(0.2)
    before = discord_internals.seconds_of_silence(shard)
    assert 0.1 < before < math.inf
    await discord_internals.send_heartbeat(shard)
    await until(lambda: discord_internals.seconds_of_silence(shard) < before, 5, "its acknowledgement")
    assert max(shard._parent._backoff.delay() for _ in range(50)) <= 32

    lobby = (await wired.open_table()).original
    assert (await wired.press(lobby, "My hand")).answered_at
    assert client.get_channel(wired.channel.id).last_message_id == lobby.id
    assert "DiscordBot" in discord_internals.user_agent(client)

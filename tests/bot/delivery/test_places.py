"""Commands come from servers, threads and channels of every kind, including those that the bot is not in."""

import asyncio

from discord import Permissions

from bot.delivery.interaction import InteractionData
from tools.testing.bot_process import until
from tools.testing.fake_discord.world import MEMBER_PERMISSIONS


async def test_a_table_is_refused_with_the_cure_wherever_the_bot_cannot_post(wired):
    discord, guild = wired.discord, wired.guild
    no_connect = MEMBER_PERMISSIONS & ~Permissions(connect=True).value
    places = {
        "scope=bot": discord.add_channel(discord.add_guild(has_bot=False)),
        "private thread": discord.add_channel(guild, parent=wired.channel, hidden=True),
        "**Connect**": discord.add_channel(guild, voice=True, bot_permissions=no_connect),
    }
    for cure, channel in places.items():
        assert cure in (await wired.open_table(channel)).reply.text
    assert len(wired.app.tables) == 0
    assert (await wired.open_table(discord.add_channel(guild, voice=True))).reply.button("Start")


async def test_a_table_speaks_its_hosts_language_unless_a_community_has_its_own(wired):
    wired.ann.locale = "zh-CN"
    for locale, title in ((None, "斗地主"), ("en-US", "Dou Dizhu"), ("zh-TW", "鬥地主")):
        channel = wired.discord.add_channel(wired.discord.add_guild(community_locale=locale))
        table = (await wired.open_table(channel)).reply
        assert title in table.text and bool(table.button("Start")) == (locale == "en-US")


async def test_an_avatar_is_small_and_still(wired):
    for avatar, ending in (("a_1f", "/a_1f.png?size=128"), (None, "")):
        user = wired.discord.add_user("bob")
        user.avatar = avatar
        heard = wired.client.wait_for("interaction")
        await wired.discord.command(user, wired.channel, "privacy")
        url = InteractionData.of(await heard).avatar_url
        assert url.endswith(ending) and bool(url) == bool(avatar)


async def test_data_goes_only_once_discord_says_that_the_app_has(wired, monkeypatch):
    monkeypatch.setattr("bot.services.retention.DAYS_KEPT", 0)
    guild = wired.discord.add_guild(has_bot=False)
    await wired.discord.command(wired.ann, wired.discord.add_channel(guild), "daily")

    async def is_kept_by_a_review():
        await wired.client.retention._review()
        return await wired.app.accounts.find(guild.id, wired.ann.id) is not None

    assert await is_kept_by_a_review()
    guild.has_commands = False
    assert not await is_kept_by_a_review()


async def test_a_removal_between_two_sessions_is_noticed(wired):
    other = wired.discord.add_channel(wired.discord.add_guild())
    for channel in (wired.channel, other):
        await wired.open_table(channel)
    wired.discord.gateway.forget_sessions()
    wired.guild.has_bot = wired.guild.has_commands = False
    await until(lambda: len(wired.app.tables) < 2, 10, "its table to close")
    assert [runner.table.venue.channel_id for runner in wired.app.tables] == [other.id]


async def test_a_press_that_comes_while_the_bot_stops_does_nothing(wired):
    lobby = (await wired.open_table()).original
    await wired.app.tasks.finish(1)
    pressing = asyncio.create_task(wired.press(lobby, "Start"))
    await asyncio.sleep(0.2)
    pressing.cancel()
    assert [runner.table.hand for runner in wired.app.tables] == [None]

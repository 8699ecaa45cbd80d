"""The steps that need Discord. None logs in to the gateway, so a running bot keeps all its events."""

import asyncio
import time
from collections.abc import Sequence

import aiohttp
import discord

from bot.delivery import permissions
from bot.delivery.discord_internals import Route, registered_commands
from bot.delivery.emojis import upload_missing
from bot.delivery.rest import DiscordRest
from bot.games import COMMANDS
from bot.launch.doctor.report import CannotGoOn, Mendable, Report
from bot.launch.doctor.samples import Sample, samples
from bot.launch.doctor.traces import Traces
from bot.launch.first_run import PORTAL
from bot.messages.kit import card_text
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import note

SECONDS_FOR_A_STEP = 15
SECONDS_FOR_EMOJIS = 60
SLOW_SECONDS = 1  # of the 3 in which a press must be heard and answered
CLOCK_ERROR_SECONDS = 5
FEW_LOGINS = 100

_HELLO = 10
_WITHOUT = {
    "create_public_threads": "a table cannot have a thread of its own",
    "read_message_history": "a table cannot have a thread of its own",
    "create_private_threads": "an event's tables cannot have private threads",
    "manage_roles": "an event cannot give a prize role",
}


async def visit(report: Report, token: str, gateway_url: str | None, channel_id: int) -> None:
    trace = aiohttp.TraceConfig()
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        rest = DiscordRest(client, trace)
        with report.step("Discord accepts the token", essential=True):
            await asyncio.wait_for(client.login(token), SECONDS_FOR_A_STEP)
        _check_application(report, client)
        await _check_answers(report, rest)
        await _check_gateway(report, rest, gateway_url)
        await _check_commands(report, client)
        channel, granted = await _check_channel(report, client, channel_id)
        faces = await _upload_emojis(report, client)
        with report.step("Sample messages and pictures are drawn", essential=True):
            drawn = await asyncio.to_thread(samples, faces, client.application_id or 0, granted.attach_files)
        traces = Traces(rest, channel, granted)
        try:
            await _post(report, traces, drawn)
            await _make_thread(report, traces)
        finally:
            await traces.remove_all(report)


def _check_application(report: Report, client: discord.Client) -> None:
    with report.step("The application is set up") as step:
        application = client.application
        assert application
        page = f"{PORTAL}/{application.id}"
        if application.bot_require_code_grant:
            step.warnings.append(f"Its invite cannot work. Turn off Requires OAuth2 Code Grant at {page}/bot")
        if not application.privacy_policy_url:
            step.warnings.append(f"Discord requires a privacy policy. Link one (docs/privacy.md) at {page}")
        if application.interactions_endpoint_url:
            raise Mendable(f"No press or command reaches the bot. Clear Interactions Endpoint URL at {page}")


async def _check_answers(report: Report, rest: DiscordRest) -> None:
    """They have a connection of their own, made by another library with its own certificates."""
    with report.step("Answers to presses can reach Discord") as step:
        began = time.monotonic()
        try:
            reply = await rest.webhooks.send("GET", "/gateway", b"", (), SECONDS_FOR_A_STEP)
        finally:
            await rest.webhooks.close()
        if not reply.json:
            raise Mendable(f"Something else answered, with HTTP {reply.status}. Check any firewall or proxy.")
        if time.monotonic() - began > SLOW_SECONDS:
            step.warnings.append("A press must be answered in 3 s. If it is always this slow, change hosts.")


async def _check_gateway(report: Report, rest: DiscordRest, gateway_url: str | None) -> None:
    with report.step("The gateway answers") as step:
        gateway = await rest.in_turn(Route("GET", "/gateway/bot"), patience=SECONDS_FOR_A_STEP)
        if (logins := gateway["session_start_limit"]["remaining"]) < FEW_LOGINS:
            step.warnings.append(
                f"Only {logins} logins are left today, and then Discord resets the token. "
                "Is the bot being started again and again?"
            )
        url = gateway_url or gateway["url"]
        try:
            async with (
                asyncio.timeout(SECONDS_FOR_A_STEP),
                aiohttp.ClientSession() as session,
                session.ws_connect(url, params={"v": 10, "encoding": "json"}) as socket,
            ):
                greeted = (await socket.receive_json())["op"] == _HELLO
        except (aiohttp.ClientError, OSError, TypeError):  # the last, if it closes without a word
            greeted = False
        if not greeted:
            where = "PAIZHUO_GATEWAY_URL" if gateway_url else url
            raise Mendable(f"Presses cannot arrive. Let WebSocket connections through to {where}.")


async def _check_commands(report: Report, client: discord.Client) -> None:
    """They are not sent from here: a running bot of another version would lose its own."""
    with report.step("Discord has the slash commands") as step:
        registered = await asyncio.wait_for(registered_commands(client), SECONDS_FOR_A_STEP)
        known = {command["name"] for command in registered}
        if missing := [command.name for command in COMMANDS if command.name not in known]:
            which = "them all" if len(missing) == len(COMMANDS) else " ".join(f"/{name}" for name in missing)
            step.warnings.append(f"It lacks {which}. The bot sends them as it starts, or logs why it cannot.")


async def _check_channel(
    report: Report, client: discord.Client, channel_id: int
) -> tuple[discord.TextChannel, discord.Permissions]:
    with report.step("The bot can see the channel", essential=True):
        async with asyncio.timeout(SECONDS_FOR_A_STEP):
            found = await client.fetch_channel(channel_id)
            if not isinstance(found, discord.TextChannel) or found.is_news():
                raise Mendable("Name an ordinary text channel of a server, so that a thread can be tried.")
            guild = found.guild = await client.fetch_guild(found.guild.id)  # with its roles, this time
            assert client.user
            me = await guild.fetch_member(client.user.id)
        granted = found.permissions_for(me)
        granted.manage_roles = me.guild_permissions.manage_roles  # a channel's own is another matter
    with report.step("The bot has its permissions there") as step:
        step.warnings += (
            f"Without {permissions.named([name])}, {_WITHOUT[name]}."
            for name, wanted in permissions.OPTIONAL
            if wanted and not getattr(granted, name)
        )
        if lacking := [name for name, needed in permissions.NEEDED if needed and not getattr(granted, name)]:
            raise Mendable(f"Grant it {permissions.named(lacking)}, under Edit Channel and Permissions.")
    if not granted.send_messages:
        raise CannotGoOn
    return found, granted


async def _upload_emojis(report: Report, client: discord.Client) -> CardFaces:
    """They stay, since the bot needs them."""
    faces, names = CardFaces(), card_text.EMOJI_NAMES
    with report.step(f"The {len(names)} card emojis are uploaded") as step:
        try:
            uploading = upload_missing(client, names, card_text.emoji_images)
            faces.use(await asyncio.wait_for(uploading, SECONDS_FOR_EMOJIS))
        except TimeoutError:
            step.warnings.append("Not all are in yet. The bot uploads the rest, and shows text until then.")
    return faces


async def _post(report: Report, traces: Traces, drawn: Sequence[Sample]) -> None:
    for versions in drawn:
        message_id = None
        for about, content in versions:
            with report.step(f"{'Edit' if message_id else 'Post'}: {about}") as step:
                if message_id:
                    await traces.edit(message_id, content)
                else:
                    message_id = await traces.post(content)
            # Only a refusal of this one message says nothing of the next. Others could add up to a ban.
            if step.error and getattr(step.error, "status", None) != 400:
                raise CannotGoOn
    with report.step("This machine's clock agrees with Discord's") as step:
        if abs(traces.clock_error) > CLOCK_ERROR_SECONDS:
            step.warnings.append(
                f"It is {abs(traces.clock_error):,.0f} s {'fast' if traces.clock_error > 0 else 'slow'}, "
                "so countdowns will be wrong. Have the system set its time from the network."
            )


async def _make_thread(report: Report, traces: Traces) -> None:
    granted = traces.granted
    if not granted.send_messages_in_threads:
        return
    if granted.create_private_threads or not permissions.thread_obstacle(granted):
        with report.step("A thread is made, and posted in"):
            await traces.post(note("paizhuo doctor"), await traces.open_thread())

"""Times every command and control: a moderator runs each command, and presses at random on what it shows.

The real bot runs against the loopback Discord with no added latency. A reply that begins with "thinking" is
timed to its first content. With `--accounts` and `--hands`, the server is as in `tools.bench.scores`.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import typer
from discord import Permissions

from engine.games import GAMES
from storage.db.database import Database
from tools.bench.scores import fill
from tools.testing.bot_process import Bot, compile_computers, until
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.rest import DEFERRED_MESSAGE
from tools.testing.fake_discord.world import LOADING, SELECT, Channel, Interaction, Json, Message, User
from tools.testing.measures import Delays

MODERATOR = Permissions.all().value
SUBCOMMAND = 1
PRESSES, PRESSES_IN_A_GAME = 10, 70
LONG_GAMES = (*GAMES, "challenge", "puzzle")
# These would take away what the other requests read.
LEFT_FOR_LAST = ("privacy-delete", "admin-season", "admin-ban", "admin-set", "admin-channels", "language")


def commands(discord: Discord, rng: Random) -> Iterator[tuple[str, dict[str, object]]]:
    """Each that needs no option, with some choice for half of its options."""
    for name, command in discord.commands.items():
        subcommands = [each for each in command.get("options", ()) if each["type"] == SUBCOMMAND]
        for each in subcommands or [command]:
            options = each.get("options", ())
            if not any(option.get("required") for option in options):
                chosen = [option for option in options if option.get("choices") and rng.random() < 0.5]
                given = {option["name"]: rng.choice(option["choices"])["value"] for option in chosen}
                yield f"{name} {each['name']}" if subcommands else name, given


class Wanderer:
    def __init__(self, discord: Discord, user: User, channel: Channel, rng: Random) -> None:
        self.discord, self.user, self.channel, self.rng = discord, user, channel, rng
        self.delays: defaultdict[str, Delays] = defaultdict(Delays)
        self._shown: dict[int, Message] = {}
        user.sees = channel.sees = lambda message: self._shown.update({message.id: message})

    async def try_out(self, name: str, options: dict[str, object], last_round: bool) -> None:
        self._shown.clear()
        made = await self.discord.command(self.user, self.channel, name, permissions=MODERATOR, **options)
        await self._note(f"/{name}", made)
        for _ in range(PRESSES_IN_A_GAME if name in LONG_GAMES else PRESSES):
            if not (offered := list(self._controls(last_round))):
                break
            message, control = self.rng.choices(offered, [self._liking(each) for _, each in offered])[0]
            values = [self.rng.choice(control["options"])["value"]] if control["type"] == SELECT else []
            made = await self.discord.click(self.user, message, control, values, MODERATOR)
            await self._note(_verb(control) + (f" ({name})" if name in GAMES else ""), made)
        if name in (*GAMES, "quickseat"):
            made = await self.discord.command(self.user, self.channel, "leave")
            if confirm := made.reply.button("Leave now"):
                await self.discord.click(self.user, made.original, confirm)
            await asyncio.sleep(1)  # for autopilot to finish the hand

    def _controls(self, last_round: bool) -> Iterator[tuple[Message, Json]]:
        for message in self._shown.values():
            screen = message.screen()
            for control in (*screen.buttons, *screen.selects):
                if _verb(control) != "leave" and (last_round or _verb(control) not in LEFT_FOR_LAST):
                    yield message, control

    def _liking(self, control: Json) -> float:
        """Moves, so that hands end, and whatever has not been tried."""
        verb = _verb(control)
        tried = any(name.split()[0] == verb for name in self.delays)
        return 8 if verb in ("act", "start", "challenge-move") or not tried else 1

    async def _note(self, name: str, made: Interaction) -> None:
        done = made.answered_at
        if made.answer_type == DEFERRED_MESSAGE:
            with suppress(TimeoutError):
                await until(lambda: not made.original.flags & LOADING, 30, name)
        if made.answer_type == DEFERRED_MESSAGE or done is None:
            done = time.monotonic()
        self.delays[name].note(done - made.made_at)
        await asyncio.sleep(0.02)


def _verb(control: Json) -> str:
    return control["custom_id"].partition(":")[0]


async def run(accounts: int, hands: int, rounds: int, seed: int) -> None:
    compile_computers()
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(latency=0) as discord:
            guild, mei = discord.add_guild(), discord.add_user("Mei")
            bot = Bot(discord, Path(folder), computer_pause=0)
            if accounts:
                await (await Database.open(bot.settings["database_url"])).close()
                fill(bot.database_path, accounts=accounts, hands=hands, guild=guild.id, user=mei.id)
            wanderer = Wanderer(discord, mei, discord.add_channel(guild), rng := Random(seed))
            async with bot:
                await bot.faces_uploaded()
                for number in range(1, rounds + 1):
                    for name, options in commands(discord, rng):
                        await wanderer.try_out(name, options, last_round=number == rounds)
                print(f"{bot.log.count(' ERROR ')} errors in the bot's log")
    everything = wanderer.delays
    print(f"{sum(map(len, everything.values())):,} requests of {len(everything)} kinds, the slowest first:")
    for name, delays in sorted(everything.items(), key=lambda each: -each[1].percentile(100)):
        print(f"  {name:28}{delays}")


def main(accounts: int = 0, hands: int = 0, rounds: int = 4, seed: int = 1) -> None:
    asyncio.run(run(accounts, hands, rounds, seed))


if __name__ == "__main__":
    typer.run(main)

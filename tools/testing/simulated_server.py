"""A simulated server with the real bot in it, and people who act on what their own messages show."""

import json
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from unittest.mock import AsyncMock, patch

import discord
import simcord
from simcord.actors import _component_click
from simcord.components import walk_components
from simcord.results import ResponseMessage
from sqlalchemy import text

from bot.client import Paizhuo
from bot.launch.demo.simcord_internals import unpaced
from bot.settings import Settings
from bot.tables.formats import Casual
from engine.cards import DECK_WITH_JOKERS, STANDARD_DECK, read_cards
from engine.doudizhu.plays.ranks import take
from storage import servers
from storage.db.database import Database
from tools.testing.unkind_simulator import make_unkind

SECOND_CHANCES = 3
BUTTON, SELECT, TEXT = 2, 3, 10
EPHEMERAL = 64
MOST_TURNS = 200


class Screen:
    """One message, as it stands now."""

    def __init__(self, env, stored):
        self.stored = stored
        self.handle = ResponseMessage(env, stored)
        self.id = stored.id

    def parts(self, kind):
        return [part for part in walk_components(self.stored.components) if part["type"] == kind]

    @property
    def private(self):
        return bool(self.stored.flags & EPHEMERAL)

    @property
    def coloured(self):
        """Only a table and its panels are."""
        return any(part.get("accent_color") for part in self.stored.components)

    @property
    def text(self):
        return "\n".join(filter(None, [self.stored.content, *(part["content"] for part in self.parts(TEXT))]))

    @property
    def payload(self):
        return json.dumps(self.stored.components, ensure_ascii=False)

    @property
    def labels(self):
        return [button["label"] for button in self.parts(BUTTON)]

    def has(self, label):
        return any(known.startswith(label) for known in self.labels)

    def control(self, label):
        buttons = sorted(
            self.parts(BUTTON), key=lambda button: (button["label"] != label, "disabled" in button)
        )
        found = [button["custom_id"] for button in buttons if button["label"].startswith(label)]
        assert found, f"no {label!r} among {self.labels} in:\n{self.text}"
        return found[0]


class Player:
    def __init__(self, club, actor):
        self.club, self.actor, self.id, self.name = club, actor, actor.id, actor.name

    @property
    def screens(self):
        """This player's private messages in the channel, oldest first."""
        return [each for each in self.club.screens() if each.private and each.stored.visible_to(self.id)]

    @property
    def last(self):
        return self.screens[-1]

    @property
    def panel(self):
        """The newest private message in a table's colour."""
        return [screen for screen in self.screens if screen.coloured][-1]

    @property
    def dms(self):
        return self.club.screens(self.actor.user.dm_channel)

    @property
    def has_turn(self):
        return "Your turn" in self.panel.text

    async def slash(self, command, /, channel=None, **options):
        return self._answered(await self.actor.slash(channel or self.club.channel, command, **options))

    async def press(self, label, on=None):
        screen = on or self.panel
        return self._answered(
            await self._hand_for(screen).click(screen.handle, custom_id=screen.control(label))
        )

    async def choose(self, *values, on=None, menu=0):
        screen = on or self.panel
        control = screen.parts(SELECT)[menu]["custom_id"]
        return self._answered(await self._hand_for(screen).select(screen.handle, values, custom_id=control))

    async def send_control(self, control, on, values=()):
        """A click that the message does not offer now: an old one, or somebody else's."""
        shown = on.stored.components
        button = {"type": BUTTON, "style": 2, "label": "?", "custom_id": control}
        options = [{"label": value, "value": value} for value in values]
        menu = {"type": SELECT, "custom_id": control, "options": options, "max_values": len(values)}
        on.stored.components = forged = [{"type": 1, "components": [menu if values else button]}]
        try:
            hand = self._hand_for(on)
            action = hand.select(on.handle, values) if values else hand.click(on.handle, custom_id=control)
            return self._answered(await action)
        finally:
            if on.stored.components is forged:
                on.stored.components = shown

    async def take_turn(self, on=None):
        """One tap, on the first move that the panel offers."""
        screen = on or self.panel
        label = next(b["label"] for b in screen.parts(BUTTON) if b["custom_id"].startswith("act:"))
        await self.press(label, screen)

    async def leave_mid_hand(self):
        await self.slash("leave")
        await self.press("Leave now", self.last)

    async def account(self):
        return await self.club.app.accounts.find(self.club.guild.id, self.id)

    async def chips(self):
        return (await self.account()).chips

    def _hand_for(self, screen):
        in_dm = self.club.env.backend.get_channel(screen.stored.channel_id).guild_id is None
        return self.actor.user if in_dm else self.actor

    @staticmethod
    def _answered(result):
        assert result.acknowledged
        return result


class SimulatedServer:
    def __init__(self, env, settings, stacked):
        self.env, self.settings, self._stacked = env, settings, stacked
        self.guild = env.create_guild("Teahouse")
        self.channel = self.guild.create_text_channel("cards")
        self.mei, self.jun, self.lan = (self.member(name) for name in ("Mei", "Jun", "Lan"))

    @property
    def app(self):
        return self.env.bot.app

    def member(self, name, *, moderator=False):
        roles = (
            [self.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))]
            if moderator
            else []
        )
        return Player(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    def screens(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [Screen(self.env, stored[message_id]) for message_id in sorted(stored)]

    def public(self, channel=None):
        return [screen for screen in self.screens(channel) if not screen.private]

    @property
    def table(self):
        """The newest table message."""
        return [screen for screen in self.public() if screen.coloured][-1]

    @property
    def state(self):
        """The only open table, as the bot holds it."""
        (runner,) = self.app.tables
        return runner.table

    @property
    def turn(self):
        return min(self.state.waiting, default=None)

    async def gather(self, game, *players, **options):
        await players[0].slash(game, **options)
        for player in players[1:]:
            await player.press("Join", self.table)

    async def deal(self, game, *players, **options):
        await self.gather(game, *players, **options)
        await players[0].press("Start", self.table)

    async def deal_to_three(self, *hands, bottom="", **options):
        """Mei is the landlord at 3, and about to lead against Jun and Lan."""
        self.stack_doudizhu(*hands, bottom=bottom)
        await self.deal("doudizhu", self.mei, self.jun, self.lan, **options)
        await self.mei.slash("bid", bid="3")

    async def type_plays(self, *plays):
        """Each is typed by whoever's turn it is."""
        for cards in plays:
            await (self.mei, self.jun, self.lan)[self.turn].slash("play", cards=cards)

    async def moves(self):
        return [action for (action,) in await self.rows("SELECT action FROM moves ORDER BY hand_id, number")]

    def faces(self, cards):
        return self.app.faces.cards(read_cards(cards))

    async def play_out(self, *players):
        for _ in range(MOST_TURNS):
            if self.table.has("Play again") or self.table.has("Next hand"):
                return
            await next(player for player in players if player.has_turn).take_turn()
        raise AssertionError(f"the hand does not end:\n{self.table.text}")

    async def set(self, **settings):
        """The server's settings, with no moderator."""
        changed = replace(self.app.server_settings.of(self.guild.id), **settings)
        async with self.app.database.write() as db:
            await servers.save(db, self.guild.id, changed)
        self.app.server_settings.adopt(self.guild.id, changed)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def outage(self, seconds):
        """The bot is up, but knows that nothing can reach it."""
        with self.env._bot_scope():
            self.env.bot.connection.shard_disconnected(0)
        await self.wait(seconds)
        with self.env._bot_scope():
            self.env.bot.connection.shard_connected(0)
        await self.env.settle()

    async def at_once(self, *presses):
        """Each is `(player, label, screen)`. simcord's own actions wait for one another."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [
                await _component_click(who.actor, on.handle, label=None, custom_id=on.control(label))
                for who, label, on in presses
            ]
        await self.env.settle()
        assert all(result.acknowledged for result in results)

    async def stop_cleanly(self):
        """Before `restart`."""
        with self.env._bot_scope():
            await self.env.bot.hand_over()

    async def restart(self):
        """The old bot gets no chance to tidy up, and the new one has only the database."""
        database = self.app.database
        self.app.tables.computers.close()
        await self.env.restart_bot(
            unpaced(Paizhuo(self.settings, database, partial(StackedDeals, self._stacked)))
        )
        await self.env.settle()

    async def rows(self, sql):
        async with self.app.database.read() as db:
            return (await db.execute(text(sql))).all()

    async def execute(self, sql):
        async with self.app.database.write() as db:
            await db.execute(text(sql))

    def stack_doudizhu(self, *hands, bottom="", opener=0, deck=DECK_WITH_JOKERS):
        """Deal these ranks to the first seats and the bottom; the rest of the deck fills them up."""
        left, groups = list(deck), []
        for ranks in (*hands, *[""] * (3 - len(hands)), bottom):
            groups.append(list(take(tuple(left), ranks)))
            left = [card for card in left if card not in groups[-1]]
        for group, size in zip(groups, (17, 17, 17, 3), strict=True):
            while len(group) < size:
                group.append(left.pop())
        self._stack([card for group in groups for card in group], opener)

    def stack_zhajinhua(self, *hands, dealer=-1):
        """Hands such as `As Kh 2d`. By default the last seat deals, so the first acts first."""
        named = read_cards(" ".join(hands))
        self._stack([*named, *(card for card in STANDARD_DECK if card not in named)], dealer % len(hands))

    def shuffle(self):
        """Stop stacking the deck."""
        self._stacked.clear()

    def _stack(self, deck, opener):
        self._stacked[:] = tuple(deck), opener


class StackedDeals(Casual):
    """Casual play, with the deck and the opener in `stacked` whenever it holds them."""

    def __init__(self, stacked, scorer):
        super().__init__(scorer)
        self._stacked = stacked

    def setup(self, table, salt):
        setup = super().setup(table, salt)
        if not self._stacked:
            # Or a computer might bid 3 and go out before the first person has had a turn.
            return setup if table.hands_played else setup._replace(opener=0)
        deck, opener = self._stacked
        return setup._replace(decks=(deck,) * len(setup.decks), opener=opener)


class QuickEnv(simcord.Env):
    """simcord looks at a thread's work every 50 ms, which over a whole hand adds up to seconds.

    It also gives up after a fixed time, which a busy machine can spend on one hand's pictures.
    """

    async def _settle_internal(self, **options):
        for _ in range(0 if "_deadline" in options else SECOND_CHANCES):
            with suppress(TimeoutError):
                return await super()._settle_internal(**options | {"idle": 0.002})
        return await super()._settle_internal(**options | {"idle": 0.002})

    def _schedule_timer(self, *timer):
        """While time is advanced it would spin on a timer that is due, and keep threads from the GIL."""
        runtime = self._runtime

        def call_at(when, *call, **options):
            return runtime.call_at(when + 0.001 * self._advancing, *call, **options)

        self._runtime = replace(runtime, call_at=call_at)
        try:
            super()._schedule_timer(*timer)
        finally:
            self._runtime = runtime

    async def _advance_to(self, target, deadline):
        for _ in range(SECOND_CHANCES):
            with suppress(TimeoutError):
                return await super()._advance_to(target, deadline)
            deadline = self._loop.time() + self.settle_timeout
        return await super()._advance_to(target, deadline)


@asynccontextmanager
async def open_club(database_url, pause=0):
    settings = Settings.model_construct(database_url=database_url, computer_pause=pause, shard_count=1)
    database = await Database.open(database_url)
    # Not `simcord.run`, which must end in the task where it began, as a fixture does not.
    stacked = []
    env = QuickEnv(unpaced(Paizhuo(settings, database, partial(StackedDeals, stacked))), settle_timeout=8)
    try:
        await env.start()
        make_unkind(env)
        club = SimulatedServer(env, settings, stacked)
        await env.settle()
        yield club
        env.raise_errors()
    finally:
        env.bot.app.tables.computers.close()
        await env.shutdown()
        await database.close()

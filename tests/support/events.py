"""An event in the simulated server, whose players act on their own messages wherever those are."""

import discord

from bot.tables import schedule
from tools.testing.simulated_server import BUTTON, Player


class Night:
    def __init__(self, club, players):
        self.club = club
        self.hosts = club.guild.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
        self.prize = club.guild.create_role("Champion")  # a new role starts at the bottom
        self.organiser = Player(club, club.guild.add_member(club.env.create_user("Org"), roles=[self.hosts]))
        self.players = [club.member(f"P{number:02}") for number in range(players)]

    async def create(self, game="zhajinhua", name="Friday night", **options):
        await self.organiser.slash("event create", name=name, game=game, **options)

    async def begin(self, game="zhajinhua", players=None, **options):
        await self.create(game, **options)
        for player in players or self.players:
            await player.press("Sign up", self.message)
        await self.organiser.press("Start", self.message)

    async def organise(self, *labels):
        await self.organiser.slash("event manage")
        for label in labels:
            await self.organiser.press(label, self.organiser.last)
        return self.organiser.last

    @property
    def message(self):
        return [screen for screen in self.club.public() if screen.text.startswith("### 🏆")][-1]

    @property
    def left_in_the_channel(self):
        """The simulator announces every thread there, though Discord does so only for public ones."""
        return [screen for screen in self.club.public() if screen.stored.components]

    @property
    def places(self):
        return [self.club.channel, *self.club.channel.threads]

    @property
    def tables(self):
        return sorted((runner.table for runner in self.club.app.tables), key=lambda table: table.number)

    def at(self, table):
        return [player for player in self.players if table.find(player.id) is not None]

    def reachable_by(self, player):
        """With every thread, as if they could manage threads."""
        screens = (screen for place in self.places for screen in self.club.screens(place))
        return sorted(
            (each for each in screens if each.stored.visible_to(player.id)), key=lambda each: each.id
        )

    def panel(self, player):
        return next((s for s in self.reachable_by(player)[::-1] if s.private and s.coloured), None)

    def summons(self, player):
        mentions = (s for s in self.reachable_by(player)[::-1] if f"<@{player.id}>" in s.text)
        return next((s for s in mentions if not s.private and (s.has("Ready") or s.has("My hand"))), None)

    async def ready(self, *players):
        for player in players or self.players:
            await player.press("Ready", self.summons(player) or self.panel(player))

    async def play_hand(self, table):
        """To its end. Everyone folds, or else takes the first move on offer."""
        while (runner := self.club.app.tables.get(table.id)) and runner.table.waiting:
            person = runner.table.seats[min(runner.table.waiting)].person
            player = next(each for each in self.players if each.id == person.user_id)
            if summons := self.summons(player):
                await player.press("My hand", summons)
            panel = self.panel(player)
            moves = [each["label"] for each in panel.parts(BUTTON) if each["custom_id"].startswith("act:")]
            await player.press("Fold" if panel.has("Fold") else moves[0], panel)

    async def play_round(self):
        """Nobody presses Ready but once, and the countdown deals the other hands."""
        first = {table.id for table in self.tables}
        await self.ready(*(player for table in self.tables for player in self.at(table)))
        while tables := [table for table in self.tables if table.id in first]:
            if not any(table.waiting for table in tables):
                await self.club.wait(schedule.SECONDS_TO_READ_A_RESULT)
            for table in tables:
                await self.play_hand(table)

    async def standings(self):
        (event_id, *_older) = await self.club.app.events.latest(self.club.guild.id)
        return (await self.club.app.events.night(self.club.guild.id, event_id)).standings

    def holders(self):
        members = self.club.env.backend.guilds[self.club.guild.id].members
        return {player.name for player in self.players if self.prize.id in members[player.id].role_ids}

"""What every command and control is handed."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.delivery.live_message import DeliveryContext
from bot.delivery.rest import DiscordRest
from bot.messages.game_ui import GameUis
from bot.messages.kit.card_text import CardFaces
from bot.presenters.challenge_winners import post_winners
from bot.presenters.events.manager import EventPresenters
from bot.presenters.manager import Presenters
from bot.presenters.standings import Sources, StandingsMessages
from bot.scores.standings import Scorer
from bot.services.accounts import Accounts
from bot.services.audit_trail import AuditTrail
from bot.services.challenge.attempts import Attempts
from bot.services.challenge.boards import Boards
from bot.services.challenge.deals import DailyDeals
from bot.services.events.manager import Events
from bot.services.events.organising import Organising
from bot.services.history import History
from bot.services.late_scores import LateScores
from bot.services.moderation import Moderation
from bot.services.owners import Owners
from bot.services.personal_data import PersonalData
from bot.services.players import Players
from bot.services.puzzles import Puzzles
from bot.services.records import Records
from bot.services.scores import Scores
from bot.services.server_settings import ServerSettingsCache
from bot.services.shares import Shares
from bot.settings import Settings
from bot.tables.formats import Casual, Format
from bot.tables.manager import TableManager
from bot.tables.people import Member
from bot.tasks import Tasks
from engine.doudizhu.challenge import referee
from storage.db.database import Database

SECONDS_TO_WAIT_FOR_FACES = 1


class App:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        rest: DiscordRest,
        games: GameUis,
        reachable: Callable[[int], Awaitable[bool]],
        now: Callable[[], float],
        format: Callable[[Scorer], Format] = Casual,
    ) -> None:
        self.settings = settings
        self.database = database
        self.rest = rest
        self.games = games
        self.now = now
        self.tasks = Tasks()
        self.faces = CardFaces()
        self.server_settings: ServerSettingsCache = ServerSettingsCache(
            database, lambda guild_id: self.tables.server_lock(guild_id)
        )
        settings_of = self.server_settings.of
        self.accounts = Accounts(database, settings_of, now)
        self.late_scores = LateScores(database, self.tasks)
        scorer = Scorer(
            lambda guild_id: settings_of(guild_id).season,
            lambda game: self.tables.computers.is_warm(game),
            self.late_scores.catch_up,
        )
        self.tables: TableManager = TableManager(
            database,
            self.tasks,
            format(scorer),
            settings=settings_of,
            admit=self.accounts.admit,
            reachable=reachable,
            now=now,
            pause=settings.computer_pause,
        )
        self.players = Players(database, self.accounts, self.tables)
        self.owners = Owners(database, self.tables, self.players)
        self.moderation = Moderation(self.accounts, self.players, self.tables)
        self.personal_data = PersonalData(database, self.tables, now)
        self.puzzles = Puzzles(database, self.accounts)
        self.records = Records(database)
        self.history = History(database)
        self.scores = Scores(database)
        self.challenge_boards = Boards(database, self.tasks, settings_of, now, partial(post_winners, rest))
        deals = DailyDeals(database, referee, self.tasks, self.tables.load)
        self.challenge = Attempts(
            database, referee, self.accounts, deals, self.challenge_boards, settings_of, now
        )
        delivery = DeliveryContext(rest, self.tasks)
        self.presenters = Presenters(self.tables, delivery, self.faces, games)
        self.event_presenters = EventPresenters(lambda: self.events, self.presenters.context, settings_of)
        self.events: Events = Events(
            database, self.tables, self.accounts, self.tasks, now, self.event_presenters
        )
        self.organising = Organising(database, self.events, self.tables)
        self.standings = StandingsMessages(Sources(delivery, games, self.scores, self.server_settings))
        self.shares = Shares()

    def audit_trail(self, moderator: Member) -> AuditTrail:
        return AuditTrail(self.database, moderator, self.now)

    async def start(self, getting_faces: asyncio.Task[None]) -> None:
        """Take up where the last process left off."""
        await self.server_settings.load()
        await self.tables.restore(self.database.shards.owns)
        await self.events.restore()
        if len(self.tables):  # or their cards would turn to text until the next move
            await asyncio.wait([getting_faces], timeout=SECONDS_TO_WAIT_FOR_FACES)
        self.tasks.run(self.presenters.wake())
        self.late_scores.catch_up()
        self.standings.resume(self.server_settings.servers())
        await self.challenge.start()

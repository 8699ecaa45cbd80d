"""All the messages of one table: its public message, each player's panel, and the odd reminder."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import discord

from bot.content import Content
from bot.delivery.interaction import Responder
from bot.delivery.live_message import UNKNOWN_CHANNEL, DeliveryContext, Destination, LiveMessage, Whereabouts
from bot.delivery.rate_limiter import Urgency
from bot.delivery.tokens import Token, if_alive
from bot.locales import speaking
from bot.messages.images.table import SeatLook, Setting
from bot.messages.table import public
from bot.presenters.context import PresenterContext
from bot.presenters.panel import Contact, PanelHandover, PanelPresenter
from bot.presenters.public import PublicMessage, Subject
from bot.presenters.reminders import Reminder, to_remind, turn_of
from bot.presenters.restart_notice import RestartNotice
from bot.presenters.thread import TableThread
from bot.tables.people import Person, Presence, people_in
from bot.tables.runner import TableRunner
from bot.tables.schedule import is_here
from bot.tables.table import Stage, Table
from engine.refusal import Refusal
from storage.db.errors import Unavailable

SECONDS_A_CALLOUT_STAYS = 15
SECONDS_ONLOOKERS_WAIT = 3  # at most, or twice that on a bot that is nearly full


class TableHandover(NamedTuple):
    latest: Token | None
    message: Whereabouts
    line: Whereabouts | None
    panels: list[PanelHandover]


class TablePresenter(Destination):
    def __init__(self, runner: TableRunner, context: PresenterContext) -> None:
        self.runner = runner
        self.context = context
        self._tasks = context.delivery.tasks
        self._latest: Token | None = None
        self._asleep = self._stood_down = self._shut_out = self._saw_play = False
        self._later_refresh: asyncio.TimerHandle | None = None
        self._may_attach = runner.table.may_attach
        self._turn_at_restart: object = False
        self.restart_notice: RestartNotice | None = None  # which it shares with the channel's other tables
        self._last_subject: Subject | None = None
        self._panels: dict[int, PanelPresenter] = {}
        self._public = PublicMessage(context, self, self._subject, runner.table.message_id)
        self._reminder = Reminder(context.delivery, self, runner.table.nudge_id)
        self._old_messages = [
            LiveMessage(context.delivery, self, lambda: None, old) for old in runner.table.old_message_ids
        ]
        self.thread = TableThread(runner, context)

    @property
    def table(self) -> Table:
        return self.runner.table

    @property
    def message(self) -> LiveMessage:
        return self._public.live

    @property
    def cut_off(self) -> list[Person]:
        """The players whose panels cannot be edited, of a hand that is in play or has just ended."""
        table = self.table
        if not (table.stage is Stage.PLAYING or (table.stage is Stage.RESULT and self._saw_play)):
            return []
        here = [seat for place, seat in enumerate(table.seats) if is_here(table, place)]
        return [person for person in people_in(here) if not self._reaches(person)]

    def panel(self, user_id: int) -> PanelPresenter | None:
        return self._panels.get(user_id)

    def remember_interaction(self, request: Responder) -> None:
        """Keep a request's token, through which new messages cost nothing of the bot's limit."""
        origin = request.origin
        self.thread.notice(request)
        if origin.channel_id == self.table.venue.channel_id:
            # Clicks only: Discord heads a follow-up with its command, where typed cards might be read.
            if origin.message_id and not self.table.awaits_thread:
                self._latest = request.token
            self._shut_out = bool(origin.bot_lacks)
            self._leave_a_shut_thread()
            if self._may_attach != origin.granted.attach_files:
                self._may_attach, self._last_subject = origin.granted.attach_files, None
                self._remember()
        if panel := self._panels.get(origin.user_id):
            panel.contact.locale = origin.locale
            if origin.channel_id == self.table.venue.channel_id and not origin.on_private_message:
                panel.follow_to(origin.channel_id)
            if origin.guild_id:
                panel.contact.latest, panel.contact.avatar_url = request.token, origin.avatar_url
                self._avatar(panel.contact.person)  # so that it is here by the deal
            else:
                panel.contact.latest_in_dm, panel.contact.dm_channel_id = request.token, origin.channel_id

    def _forget(self, user_id: int) -> None:
        """Someone who has left has had their data deleted."""
        if panel := self._panels.pop(user_id, None):
            panel.retire(still_seated=False)
            self.context.avatars.forget(panel.contact.avatar_url)

    def hand_over(self) -> TableHandover:
        panels = [panel.hand_over() for panel in self._panels.values()]
        return TableHandover(self._latest, self.message.whereabouts, self.thread.whereabouts, panels)

    def take_over(self, kept: TableHandover | None) -> None:
        """After a restart: ready to answer clicks. `kept` is what the last process left, if it could."""
        self._asleep, self._turn_at_restart = True, turn_of(self.table)
        if kept:
            self._latest = kept.latest
            self.message.take_over(kept.message)
            self.thread.take_over(kept.line)
            for panel in kept.panels:
                if self.table.seat_of(user_id := panel.contact.person.user_id):
                    self._panels[user_id] = PanelPresenter(panel.contact, self)
                    self._panels[user_id].take_over(panel)
        for person in self.table.people:
            self._attend_to(person)

    async def wake(self, seconds_lost: float) -> None:
        """Bring the messages up to date, after `take_over`."""
        self._asleep = False
        await self.runner.restart_clock(seconds_lost)
        if self.table.awaits_thread:
            await self.thread.open()
        if self.table.stage is not Stage.CLOSED:
            self.refresh()

    def follow(self, before: Table) -> None:
        table = self.table
        self._saw_play |= before.stage is Stage.PLAYING
        if before.stage is Stage.RESULT and table.stage is Stage.PLAYING:
            self._start_next_hand()
        for person in table.people:
            self._attend_to(person)
        for was, seat in zip(before.last_hand_seats, table.last_hand_seats, strict=False):
            if was.person and seat.person and not seat.person.user_id:
                self._forget(was.person.user_id)
        if table.stage is Stage.CLOSED:
            self._close()
        elif self._onlookers_should_wait():
            self._serve_the_turn_first()
        else:
            self.refresh()
        if self.runner.settings.spoken_callouts and before.hand is not table.hand:
            self._call_out()

    def refresh(self) -> None:
        if self._later_refresh:
            self._later_refresh.cancel()
        self._last_subject = self._later_refresh = None
        self._public.refresh()
        self.thread.refresh()
        for old in self._old_messages:
            old.retire(None)
        for panel in self._panels.values():
            panel.refresh()
        self.check_on_player()

    def check_on_player(self) -> None:
        if self._stood_down or self._asleep:
            return
        table = self.table
        people = to_remind(table, self._reaches, self._saw_play)
        if self.restart_notice and self._notice_will_do(self.restart_notice):
            people = []
        if self._reminder.drop_if_past(table, people, self) and people:
            delivery = self.delivery_for([person for person in people if not self._reaches(person)])
            if self._turn_at_restart == turn_of(table):
                delivery = delivery._replace(urgency=Urgency.SOON)  # their old panel most likely shows it
            self._reminder.send(table, delivery, self, partial(self._render_reminder, people))

    def delivery_for(self, people: list[Person]) -> DeliveryContext:
        """For a message without which these people do not know that their time is running."""
        user_ids = [person.user_id for person in people]
        return self.context.delivery._replace(delayed=partial(self.runner.hold_clock, user_ids))

    async def table_posted(self, seconds: float) -> None:
        if not self.message.id:
            await self._public.painted()
            await self.message.settled(seconds)

    def channel_id(self) -> int | None:
        return None if self._shut_out or self.table.awaits_thread else self.table.venue.channel_id

    def token(self) -> Token | None:
        return if_alive(self._latest)

    def changed(self, message: LiveMessage) -> None:
        self._old_messages = [old for old in self._old_messages if old.id]
        self._remember()

    def refused(self, error: discord.HTTPException) -> None:
        # Every refusal counts towards a ban, so wait for a click to show that the way is open again.
        self._latest, self._shut_out = None, True
        if error.code == UNKNOWN_CHANNEL:
            self._tasks.run(self.runner.abandon())
        self._leave_a_shut_thread()

    def stand_down(self) -> None:
        """Its table has lost its thread, and starts afresh in the channel with another presenter."""
        self._latest, self._shut_out, self._stood_down = None, True, True

    def _notice_will_do(self, notice: RestartNotice) -> bool:
        """It stands in for the mention of the turn during which it is posted."""
        notice.message.refresh()
        if notice.pending:
            self._turn_at_restart = turn_of(self.table)
        elif not notice.message.id:
            self.restart_notice = None
        table = self.table
        nothing_new = self._turn_at_restart == turn_of(table) and not table.clock.nudged and not table.salt
        return nothing_new and bool(self.restart_notice and self.cut_off)

    def _leave_a_shut_thread(self) -> None:
        if self._shut_out and self.table.arrangement and self.table.in_own_thread:
            self._tasks.run(self.runner.abandon())

    def _onlookers_should_wait(self) -> bool:
        """On a bot that is only busy they wait for a computer's move, which is a moment away."""
        table, load = self.table, self.context.load
        if not table.waiting:
            return False
        return load.strained or (load.busy and not any(is_here(table, seat) for seat in table.waiting))

    def _serve_the_turn_first(self) -> None:
        """Onlookers' edits are most of the work. Put off, they hold nobody up, and several become one."""

        async def refresh() -> None:
            await self.context.load.spare_moment()
            self.refresh()

        for person in people_in([self.table.seats[seat] for seat in self.table.waiting]):
            self._panels[person.user_id].refresh()
        self.check_on_player()
        if not self._later_refresh:
            seconds = SECONDS_ONLOOKERS_WAIT * (1 + self.context.load.crowding)
            self._later_refresh = self._tasks.later(seconds, refresh)

    def _subject(self) -> Subject:
        if not self._last_subject or self._last_subject.table is not self.runner.snapshot():
            self._last_subject = self._new_subject()
        return self._last_subject

    def _new_subject(self) -> Subject:
        table, faces = self.runner.snapshot(), count()
        pictures = self._may_attach and self.runner.settings.pictures and table.stage is not Stage.CLOSED
        if not (table.hand and pictures):
            return Subject(table, self.runner.language, None)
        looks = (
            SeatLook(None, self._avatar(seat.person), seat.presence is not Presence.HERE, timed_out)
            if seat.person
            else SeatLook(next(faces), None, False)
            for seat, timed_out in zip(table.hand.seats, table.hand.timed_out, strict=True)
        )
        return Subject(table, self.runner.language, Setting(table.accent, table.id, tuple(looks)))

    def _avatar(self, person: Person) -> bytes | None:
        panel = self._panels.get(person.user_id)
        return self.context.avatars.get(panel.contact.avatar_url) if panel else None

    def _reaches(self, person: Person) -> bool:
        return person.user_id in self._panels and self._panels[person.user_id].reachable

    def _render_reminder(self, people: list[Person]) -> Content:
        with speaking(self.runner.language):
            return public.reminder(self.runner.snapshot(), people)

    def _attend_to(self, person: Person) -> None:
        if not (panel := self._panels.get(person.user_id)):
            self._panels[person.user_id] = PanelPresenter(Contact(person, person.locale), self)
        elif panel.contact.person is not person and panel.contact.person != person:
            panel.contact.person, panel.contact.dms_closed = person, False
            panel.redraw()

    def _start_next_hand(self) -> None:
        """The old messages are taken away, and new ones posted at the foot of the channel."""
        self._old_messages.append(self.message)
        self.message.retire(None)
        self._public = PublicMessage(self.context, self, self._subject, None)
        old, self._panels = self._panels, {}
        for user_id, panel in old.items():
            panel.retire(stays := self.table.seat_of(user_id) is not None)
            if stays:
                self._panels[user_id] = PanelPresenter(panel.contact, self)

    def _close(self) -> None:
        """Each message lets go of the presenter once it has had its last word, and then all are freed."""
        if self.table.arrangement and not self.table.in_own_thread:
            self.message.retire(None)  # an event's channel keeps only its standings
        else:
            self._public.end(self._subject(), self.message.conclude)
        self.thread.close()
        while self._old_messages:
            self._old_messages.pop().retire(None)
        while self._panels:
            self._panels.popitem()[1].retire(still_seated=False)
        self.check_on_player()

    def _call_out(self) -> None:
        drawing = self.context.drawing(self.runner.snapshot())
        with speaking(self.runner.language):
            words = drawing.table.hand and drawing.ui.callout(drawing.seats, drawing.table.hand.public)
        if words:
            shout = LiveMessage(self.context.delivery, self, lambda: Content(b"", spoken=words))
            shout.refresh()
            asyncio.get_running_loop().call_later(SECONDS_A_CALLOUT_STAYS, shout.retire, None)

    def _remember(self) -> None:
        if not self._stood_down and any(
            getattr(self.table, name) != value for name, value in self._for_a_restart().items()
        ):
            self._tasks.run(self._save())

    def _for_a_restart(self) -> dict[str, Any]:
        return {
            "message_id": self.message.id,
            "old_message_ids": tuple(old.id for old in self._old_messages if old.id),
            "nudge_id": self._reminder.id
            or (self.restart_notice.message.id if self.restart_notice else None),
            "may_attach": self._may_attach,
        }

    async def _save(self) -> None:
        # At worst a restart posts the table once more.
        with suppress(Refusal, Unavailable):
            await self.runner.amend(lambda table: replace(table, **self._for_a_restart()))

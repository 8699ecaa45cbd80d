"""Gets one player's panel to them: privately in the channel, or by DM if they prefer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import discord

from bot.content import Content
from bot.delivery.interaction import Responder
from bot.delivery.live_message import DeliveryContext, Destination, LiveMessage, Whereabouts
from bot.delivery.rate_limiter import Urgency
from bot.delivery.rest import DiscordRest
from bot.delivery.tokens import Token, if_alive
from bot.locales import _, speaking
from bot.messages.game_ui import LAYOUT
from bot.messages.kit.components import note
from bot.messages.table.panel import Extras, panel
from bot.presenters.context import PresenterContext
from bot.tables.people import Person
from bot.tables.runner import TableRunner
from bot.tables.snapshot import Snapshot
from bot.tables.table import Remark

SECONDS_TO_WAIT_FOR_TABLE = 2


class Host(Protocol):
    """What a panel needs of its table's presenter."""

    runner: TableRunner
    context: PresenterContext

    def delivery_for(self, people: list[Person]) -> DeliveryContext: ...

    def check_on_player(self) -> None: ...

    async def table_posted(self, seconds: float) -> None: ...


@dataclass
class Contact:
    """The ways to reach a player, which outlast any one panel."""

    person: Person
    locale: str
    latest: Token | None = None  # of a request in the server
    latest_in_dm: Token | None = None
    avatar_url: str = ""
    dm_channel_id: int | None = None
    dms_closed: bool = False
    layout: str = ""  # how they like their hand shown

    @property
    def language(self) -> str:
        return self.person.preferences.language or self.locale

    @property
    def by_dm(self) -> bool:
        return self.person.preferences.panel_by_dm and not self.dms_closed


class PanelHandover(NamedTuple):
    contact: Contact
    here: Whereabouts
    dm: Whereabouts
    asked_here: bool
    draft: str


class _Drawn(NamedTuple):
    public: Snapshot
    setting: tuple[str, bool]
    remarks: tuple[Remark, ...]
    content: Content


class PanelPresenter:
    """Lasts for one hand: the next gets a new one, below the new table message."""

    def __init__(self, contact: Contact, presenter: Host) -> None:
        self.contact = contact
        self._presenter = presenter
        delivery = presenter.delivery_for([contact.person])
        self._here = self._new_message()
        self._dm = LiveMessage(delivery, _InDm(contact, delivery.rest, self.redraw), self._render_dm)
        self._asked_here = False
        # A draft lasts until the player's own next move, and a notice until anyone's.
        self._draft: tuple[object, str] = None, ""
        self._notice: tuple[object, str] = None, ""
        self._drawn: _Drawn | None = None

    @property
    def reachable(self) -> bool:
        return self.contact.by_dm or self._here.editable or if_alive(self.contact.latest) is not None

    def refresh(self) -> None:
        self._here.refresh()
        if self.contact.by_dm or self._dm.id:
            self._dm.refresh()

    def redraw(self) -> None:
        """Refresh even on the player's own turn, because the change is their own."""
        self._drawn = None
        self.refresh()
        self._presenter.check_on_player()

    def follow_to(self, channel_id: int) -> None:
        """Its player has pressed something in this channel, so a panel in another is out of their sight."""
        if self._here.token_channel_id not in (None, channel_id):
            self._here.retire(None)
            self._here = self._new_message()

    def hand_over(self) -> PanelHandover:
        draft = self._draft[1] if self._draft[0] == self._moments()[0] else ""
        return PanelHandover(
            self.contact, self._here.whereabouts, self._dm.whereabouts, self._asked_here, draft
        )

    def take_over(self, kept: PanelHandover) -> None:
        self._here.take_over(kept.here)
        self._dm.take_over(kept.dm)
        self._asked_here, self._draft = kept.asked_here, (self._moments()[0], kept.draft)

    def retire(self, still_seated: bool) -> None:
        last_words = None if still_seated else self._render()
        self._here.retire(last_words)
        self._dm.retire(last_words)

    async def reply(self, request: Responder, extras: Extras, in_place: bool, insist: bool = True) -> None:
        """Answer with the panel. Unless it is to `insist`, a player who prefers DMs is sent there."""
        decision, turn = self._moments()
        self._draft, self._notice, self._drawn = (decision, extras.draft), (turn, extras.notice), None
        if extras.draft.startswith(LAYOUT):
            self.contact.layout = extras.draft
        in_dm = request.origin.guild_id is None
        self._asked_here |= (insist or bool(extras.notice)) and not in_dm
        message = self._dm if in_dm else self._here
        self.refresh()
        await (message.answer if in_place and request.origin.on_private_message else message.post)(request)

    def _new_message(self) -> LiveMessage:
        delivery = self._presenter.delivery_for([self.contact.person])
        return LiveMessage(delivery, _InChannel(self.contact, self._presenter), self._render_here)

    def _is_outside_thread(self) -> bool:
        table, latest = self._presenter.runner.table, self.contact.latest
        return table.own_thread and latest is not None and latest.channel_id != table.venue.channel_id

    def _render_here(self) -> Content | None:
        if not self.contact.by_dm or self._asked_here:
            return self._render()
        with speaking(self.contact.language):
            return note(_("📬 Your cards are in your DMs."))

    def _render_dm(self) -> Content | None:
        return self._render() if self.contact.by_dm else None

    def _render(self) -> Content:
        runner, drawn = self._presenter.runner, self._drawn
        setting = self.contact.language, self._is_outside_thread()
        if drawn and drawn.public is runner.snapshot() and drawn.setting == setting:
            return drawn.content
        table = runner.snapshot(self.contact.person.user_id)
        reader = table.reader
        assert reader
        if drawn and reader.place in table.waiting and table.remarks != drawn.remarks:
            table = table._replace(remarks=drawn.remarks)  # table talk would close a menu under their finger
        with speaking(self.contact.language):
            content = panel(self._presenter.context.drawing(table), reader, self._extras())
        self._drawn = _Drawn(runner.snapshot(), setting, table.remarks, content)
        return content

    def _extras(self) -> Extras:
        decision, turn = self._moments() if self._draft[1] or self._notice[1] else (None, None)
        closed = _("Your DMs are closed to me, so your hand is here.") if self.contact.dms_closed else ""
        return Extras(
            self._draft[1] if self._draft[0] == decision else "",
            (self._notice[1] if self._notice[0] == turn else "") or closed,
            self._is_outside_thread(),
            self.contact.layout,
        )

    def _moments(self) -> tuple[object, object]:
        table = self._presenter.runner.table
        decision, moves = table.decision(self.contact.person.user_id), table.hand and table.hand.moves
        return (table.stage, decision), (table.stage, moves)


class _InChannel(Destination):
    private = True

    def __init__(self, contact: Contact, presenter: Host) -> None:
        self._contact = contact
        self._presenter = presenter

    def token(self) -> Token | None:
        seated = self._presenter.runner.table.seat_of(self._contact.person.user_id) is not None
        return if_alive(self._contact.latest) if seated else None

    async def prepare(self) -> None:
        # The panel belongs below the table, where the thumb is.
        if self.token():
            await self._presenter.table_posted(SECONDS_TO_WAIT_FOR_TABLE)

    def changed(self, message: LiveMessage) -> None:
        self._presenter.check_on_player()

    def refused(self, error: discord.HTTPException) -> None:
        if self._contact.latest:
            self._contact.latest.expire()
        self._presenter.check_on_player()


class _InDm(Destination):
    urgency = Urgency.NOW

    def __init__(self, contact: Contact, rest: DiscordRest, fall_back: Callable[[], None]) -> None:
        self._contact = contact
        self._rest = rest
        self._fall_back = fall_back

    def channel_id(self) -> int | None:
        return None if self._contact.dms_closed else self._contact.dm_channel_id

    def token(self) -> Token | None:
        return None if self._contact.dms_closed else if_alive(self._contact.latest_in_dm)

    async def prepare(self) -> None:
        if self._contact.dm_channel_id is None:
            await self._rest.limiter.wait()
            self._contact.dm_channel_id = await self._rest.open_dm(self._contact.person.user_id)

    def refused(self, error: discord.HTTPException) -> None:
        self._contact.dms_closed = True
        self._fall_back()

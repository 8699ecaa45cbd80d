"""A presenter for every table."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from pydantic import TypeAdapter

from bot.delivery.avatars import Avatars, download
from bot.delivery.live_message import DeliveryContext
from bot.delivery.sealing import Sealer
from bot.messages.game_ui import GameUis
from bot.messages.kit.card_text import CardFaces
from bot.presenters.context import PresenterContext
from bot.presenters.pictures import Painter
from bot.presenters.restart_notice import RestartNotice
from bot.presenters.table import TableHandover, TablePresenter
from bot.tables.manager import TableManager
from bot.tables.runner import TableRunner
from bot.tables.table import Stage, Table

TABLES_WOKEN_AT_ONCE = 20  # between which clicks are answered
TABLES_IN_A_NOTICE = 15  # so that it mentions fewer than Discord's 100 people

_HANDOVER = TypeAdapter(TableHandover)


class Presenters:
    def __init__(
        self, tables: TableManager, delivery: DeliveryContext, faces: CardFaces, games: GameUis
    ) -> None:
        painter = Painter(crowded=lambda: tables.load.crowded)
        self.context = PresenterContext(delivery, games, faces, tables.load, painter, Avatars(download))
        self._tables = tables
        self._presenters: dict[int, TablePresenter] = {}
        self._handovers: dict[int, TableHandover] = {}
        self._asleep: list[TablePresenter] = []
        tables.watchers.append(self._follow)

    def get(self, table_id: int) -> TablePresenter | None:
        return self._presenters.get(table_id)

    def of_player(self, guild_id: int, user_id: int) -> TablePresenter | None:
        runner = self._tables.seat_of(guild_id, user_id)
        return self._presenters[runner.table.id] if runner else None

    def messages_deleted(self, guild_id: int, message_ids: set[int]) -> None:
        for runner in self._tables.in_server(guild_id):
            presenter = self._presenters[runner.table.id]
            presenter.thread.notice_deleted(message_ids)
            if presenter.message.id in message_ids:
                presenter.message.vanish()

    def hand_over(self, sealer: Sealer) -> dict[int, str]:
        """For each table, what the next process needs to go on editing its messages."""
        return {
            table_id: sealer.seal(_HANDOVER.dump_json(presenter.hand_over()).decode())
            for table_id, presenter in self._presenters.items()
        }

    def expect(self, handovers: Mapping[int, str], sealer: Sealer) -> None:
        """Before the tables are restored. One that cannot be read only costs its players a mention."""
        for table_id, sealed in handovers.items():
            with suppress(ValueError):
                self._handovers[table_id] = _HANDOVER.validate_json(sealer.unseal(sealed))

    async def wake(self) -> None:
        """After the tables are restored."""
        began, (asleep, self._asleep) = time.monotonic(), (self._asleep, [])
        self._handovers.clear()
        self.context.painter.expect(len(asleep))
        self._share_notices(asleep)
        for number, presenter in enumerate(asleep, 1):
            self.context.delivery.tasks.run(presenter.wake(time.monotonic() - began))
            if number % TABLES_WOKEN_AT_ONCE == 0:
                await asyncio.sleep(0.01)

    async def close(self) -> None:
        self.context.painter.close()
        await self.context.avatars.close()

    def _share_notices(self, presenters: list[TablePresenter]) -> None:
        by_channel: dict[int, list[TablePresenter]] = {}
        for presenter in presenters:
            if presenter.cut_off:
                by_channel.setdefault(presenter.table.venue.channel_id, []).append(presenter)
        for together in by_channel.values():
            for start in range(0, len(together) - 1, TABLES_IN_A_NOTICE):  # a lone table needs none
                some = together[start : start + TABLES_IN_A_NOTICE]
                notice = RestartNotice(self.context.delivery, some[0], some)
                for presenter in some:
                    presenter.restart_notice = notice

    def _follow(self, runner: TableRunner, before: Table) -> None:
        table = runner.table
        # Only a restored table comes with a message or a hand.
        restored = table.id not in self._presenters and bool(table.message_id or table.line_id or table.hand)
        if table.arrangement and before.venue.parent_id and not table.venue.parent_id:
            self._presenters.pop(table.id).stand_down()
        if table.id not in self._presenters:
            self._presenters[table.id] = TablePresenter(runner, self.context)
        if restored and table.stage is not Stage.CLOSED:
            self._presenters[table.id].take_over(self._handovers.get(table.id))
            self._asleep.append(self._presenters[table.id])
        else:
            self._presenters[table.id].follow(before)
        if table.stage is Stage.CLOSED:
            del self._presenters[table.id]

"""Edits notify nobody, so a player who is slow or out of reach gets one new message."""

from collections.abc import Callable

from bot.content import Content
from bot.delivery.live_message import DeliveryContext, Destination, LiveMessage
from bot.tables import schedule
from bot.tables.people import Person
from bot.tables.table import Stage, Table


class Reminder:
    """At most one for a table. It is taken away when its occasion has passed.

    Its destination is passed in each time: kept, it would make a cycle that outlives the table.
    """

    def __init__(self, delivery: DeliveryContext, destination: Destination, left_behind: int | None) -> None:
        self._occasion: object = None
        self._message = LiveMessage(delivery, destination, lambda: None, left_behind) if left_behind else None

    @property
    def id(self) -> int | None:
        return self._message.id if self._message else None

    def drop_if_past(self, table: Table, people: list[Person], destination: Destination) -> bool:
        """Returns whether there is none now."""
        needed = schedule.awaited(table) if table.stage is Stage.PLAYING else people  # one mention a turn
        if self._message and (self._occasion != _occasion(table) or not needed):
            message, self._message = self._message, None
            message.retire(None)
            destination.changed(message)
        return self._message is None

    def send(
        self, table: Table, delivery: DeliveryContext, destination: Destination, render: Callable[[], Content]
    ) -> None:
        self._occasion, self._message = _occasion(table), LiveMessage(delivery, destination, render)
        self._message.refresh()


def to_remind(table: Table, reachable: Callable[[Person], bool], saw_play: bool) -> list[Person]:
    """A result from before a restart is old news, until a countdown puts the next hand at stake."""
    if (plan := table.arrangement) and table.stage is not Stage.PLAYING:
        gathers = plan.placed and not plan.paused and (table.salt is not None or plan.expected)
        return (
            [p for p in schedule.awaited(table) if p in plan.expected or not reachable(p)] if gathers else []
        )
    timed = table.stage is Stage.PLAYING or table.salt is not None
    if not timed and not saw_play:
        return []
    slow = timed and table.clock.nudged
    return [p for p in schedule.awaited(table) if (slow and p.preferences.turn_mentions) or not reachable(p)]


def turn_of(table: Table) -> object:
    return table.hand and (table.hand.id, table.hand.state.turn_number)


def _occasion(table: Table) -> object:
    turn = turn_of(table)
    if plan := table.arrangement:  # each is mentioned once, however the others come in
        return table.stage, turn, {person.user_id for person in (*table.people, *plan.expected)}
    return table.stage, turn, table.salt is not None and tuple(schedule.awaited(table))

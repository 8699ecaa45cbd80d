"""Which table a player who asks for any seat is given."""

from collections.abc import Iterable

from bot.tables.people import people_in
from bot.tables.rules import mode_of
from bot.tables.table import Stage, Table, Venue

_SOONEST_FIRST = Stage.LOBBY, Stage.RESULT, Stage.PLAYING


def best_first(tables: Iterable[Table], game_name: str, mode: str, here: Venue) -> list[Table]:
    """Only tables that show in this channel: the player may not be allowed into any other.

    With no mode, any will do.
    """
    open_to_all = (
        table
        for table in tables
        if plays(table, game_name, mode)
        and here.channel_id in (table.venue.channel_id, table.line_channel_id)
        and table.has_room
        and not (table.seats_fixed or table.format)
    )
    return sorted(
        open_to_all, key=lambda t: (_SOONEST_FIRST.index(t.stage), -len(people_in(t.seats)), t.number)
    )


def plays(table: Table, game_name: str, mode: str) -> bool:
    return table.game_name == game_name and (not mode or mode_of(table.game, table.rules) == mode)

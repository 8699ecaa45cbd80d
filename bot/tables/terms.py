"""What a table plays for, who may change it, and what the server allows."""

from dataclasses import replace

from bot.tables.reasons import TableReason
from bot.tables.rules import with_choice
from bot.tables.table import News, Stage, Table, Venue
from engine.game import RuleValue
from engine.refusal import Refusal
from storage.servers import ServerSettings

UNSEEN = -1  # the terms of a press that named no table


def choose(table: Table, name: str, value: RuleValue) -> Table:
    """Set the stake, the computers' level, the mode or a house rule."""
    if name == "stake" and isinstance(value, int):
        return replace(table, stake=value)
    if name == "level" and value in table.game.computers.levels:
        return replace(table, level=str(value))
    return replace(table, rules=with_choice(table.game, table.rules, name, value))


def why_settled(table: Table) -> Refusal | None:
    """What stops anybody from changing the terms or the teams, if anything does."""
    if table.arrangement:
        return Refusal(TableReason.ARRANGED)
    if table.stage is Stage.PLAYING:
        return Refusal(TableReason.HAND_IN_PROGRESS)
    return Refusal(TableReason.MATCH_IN_PROGRESS) if table.match_goes_on else None


def why_locked(table: Table, user_id: int) -> Refusal | None:
    """What stops this person from changing the terms, if anything does."""
    if refusal := why_settled(table):
        return refusal
    if not table.host or table.host.user_id != user_id:
        return Refusal(TableReason.NOT_HOST)
    return Refusal(TableReason.RULES_LOCKED) if table.stage is Stage.LOBBY and len(table.people) > 1 else None


def has_seen(table: Table, terms: int | None) -> bool:
    """Whether a button was drawn for the terms as they stand. One from the last release does not say."""
    if table.arrangement:
        return False
    return table.news is None if terms is None else terms == table.terms


def with_consent(before: Table, after: Table) -> Table:
    """Nobody stays ready for terms that they have not seen, and no countdown runs with nobody ready."""
    if after.arrangement:  # signing up was consent, and nothing is at stake
        return after
    if after.terms != before.terms:
        return ask_again(after, News.NEW_TERMS)
    return after if any(seat.ready for seat in after.seats) else replace(after, salt=None)


def ask_again(table: Table, news: News) -> Table:
    table = replace(table, salt=None, news=news).with_clock(nudged=False)
    return table.with_everyone(lambda seat: replace(seat, ready=False))


def check_place(game_name: str, venue: Venue, settings: ServerSettings) -> None:
    if game_name in settings.games_off:
        raise Refusal(TableReason.GAME_OFF)
    if settings.channels and not settings.channels & {venue.channel_id, venue.parent_id}:
        raise Refusal(TableReason.WRONG_CHANNEL, channels=sorted(settings.channels))


def check_allowed(table: Table, settings: ServerSettings) -> None:
    lowest, highest = settings.lowest_stake, settings.highest_stake
    if not table.arrangement:  # which was allowed as a whole, and is played to its end
        check_place(table.game_name, table.venue, settings)
    if table.stake and not highest:
        raise Refusal(TableReason.PRACTICE_ONLY)
    if table.stake and lowest == highest != table.stake:
        raise Refusal(TableReason.ONE_STAKE, stake=highest)
    if table.stake and not lowest <= table.stake <= highest:
        raise Refusal(TableReason.STAKE_OUT_OF_RANGE, lowest=max(lowest, 1), highest=highest)


def check_chips(table: Table, balance: int, settings: ServerSettings) -> None:
    if balance >= (needed := table.chips_needed):
        return
    if settings.daily_chips:
        raise Refusal(TableReason.TOO_FEW_CHIPS, needed=needed, balance=balance)
    raise Refusal(TableReason.TOO_FEW_CHIPS_AND_NO_DAILY, needed=needed, balance=balance)

"""What a deal, a move, a time-out and the end of a hand do to a table."""

from collections.abc import Mapping
from dataclasses import replace

from bot.tables import seating, terms
from bot.tables.hand import Hand
from bot.tables.people import Cause, Presence, Seat
from bot.tables.reasons import TableReason
from bot.tables.table import Closure, DecisionId, Remark, Stage, Table
from engine.game import AnyAction, AnySeatView, Deal, Outcome, Setup
from engine.refusal import Refusal
from storage.accounts import Account
from storage.audit import AuditEntry
from storage.hands import Actor

TIMEOUTS_TO_AUTOPILOT = 2
HANDS_MISSED_TO_SIT_OUT = 2
SECONDS_BETWEEN_REMARKS = 10
SECONDS_A_REMARK_STAYS = 20


def with_balances(table: Table, accounts: Mapping[int, Account]) -> Table:
    return table.with_everyone(
        lambda s: replace(s, balance=accounts[s.person.account_id].chips) if s.person else s
    )


def line_up(table: Table, accounts: Mapping[int, Account], now: float) -> Table:
    """Only those who are ready, can cover the stake and are not banned keep their seats for a deal."""
    needed = table.chips_needed
    table = seating.let_go(
        with_balances(table, accounts),
        lambda s: bool(s.person and accounts[s.person.account_id].is_banned(now)),
    )
    return seating.sit_out(
        table,
        lambda seat: Cause.FEW_CHIPS if seat.balance < needed else None if seat.ready else Cause.NOT_READY,
    )


def new_deal(table: Table, setup: Setup) -> Deal:
    stake = table.stake or 1  # a table without a stake still keeps score
    most = table.game.most_at_risk(table.rules, stake)
    stacks = (min(seat.balance, most) if seat.person and not table.practice else most for seat in table.seats)
    return Deal(setup.decks, {**table.rules, **setup.given}, stake, tuple(stacks), setup.opener)


def begin(table: Table, hand: Hand, next_seed: str) -> Table:
    table = table.with_everyone(lambda seat: replace(seat, ready=False, timeouts=0))
    table = replace(table, arrangement=table.arrangement and replace(table.arrangement, expected=()))
    if hand.practice != table.totals_are_practice:
        table = _with_other_totals(table)
    # Each hand has a new message, at the foot of the channel and with a fresh token to edit it by.
    outdated = () if table.stage is Stage.LOBBY or table.message_id is None else (table.message_id,)
    return replace(
        table,
        stage=Stage.PLAYING,
        seats=tuple(replace(seat, presence=Presence.HERE, cause=None) for seat in table.seats),
        last_hand_seats=(),
        hand=hand,
        seed=next_seed,
        salt=None,
        news=None,
        message_id=None if outdated else table.message_id,
        old_message_ids=table.old_message_ids + outdated,
    )


def _with_other_totals(table: Table) -> Table:
    """Practice keeps its own running score, so one kind of total is put aside while the other runs."""
    aside = table.leavers_totals | {
        s.person.account_id: s.total for s in table.seats + table.bench if s.person
    }
    totals = dict(table.totals_aside)
    table = table.with_everyone(
        lambda s: replace(s, total=totals.pop(s.person.account_id, 0) if s.person else 0)
    )
    return replace(
        table,
        leavers_totals=totals,
        totals_aside=aside,
        hands_played=table.hands_aside,
        hands_aside=table.hands_played,
        totals_are_practice=not table.totals_are_practice,
    )


def live_hand(table: Table) -> Hand:
    if table.stage is not Stage.PLAYING or table.hand is None:
        raise Refusal(TableReason.NO_HAND)
    return table.hand


def seat_view(table: Table, place: int) -> AnySeatView:
    return table.game.seat_view(live_hand(table).state, place)


def has_stake(table: Table, user_id: int) -> bool:
    """Whether leaving now could cost this person anything."""
    place = table.find(user_id)
    if place is None or table.stage is not Stage.PLAYING or table.seats[place].gone:
        return False
    return table.game.still_in(live_hand(table).state, place)


def check_impartial(table: Table, entry: AuditEntry | None) -> None:
    moderator_id = entry.moderator.user_id if entry else None
    if moderator_id is not None and table.stage is Stage.PLAYING and table.find(moderator_id) is not None:
        raise Refusal(TableReason.OWN_HAND)


def decision_on_turn(table: Table, user_id: int, hand_id: int, turn_number: int) -> DecisionId:
    """For a button of the last release, which names only a turn. A move in it may have changed the price."""
    hand = table.hand
    if hand is None or (hand.id, hand.state.turn_number) != (hand_id, turn_number):
        raise Refusal(TableReason.STALE)
    if (last := hand.last_moves.get(table.place(user_id))) and last.before.turn_number == turn_number:
        raise Refusal(TableReason.STALE)
    return table.decision(user_id)


def move(table: Table, place: int, action: AnyAction, actor: Actor, now: float) -> Table:
    hand = live_hand(table)
    return table.progressed(
        hand=hand.after(place, table.game.apply(hand.state, place, action), actor),
        remarks=tuple(remark for remark in table.remarks if now - remark.at < SECONDS_A_REMARK_STAYS),
    )


def set_presence(table: Table, place: int, presence: Presence) -> Table:
    was = table.seats[place]
    if was.presence is Presence.REMOVED and presence is not Presence.REMOVED:
        raise Refusal(TableReason.REMOVED_FROM_SEAT)
    if was.gone and presence in (Presence.HERE, Presence.AUTOPILOT) and not table.has_room:
        raise Refusal(TableReason.SEAT_BOOKED)
    return table if was.presence is presence else table.with_seat(place, presence=presence, cause=None)


def count_timeout(table: Table, place: int) -> Table:
    timeouts = table.seats[place].timeouts + 1
    if table.game.autopilot and timeouts >= TIMEOUTS_TO_AUTOPILOT:
        return table.with_seat(place, timeouts=timeouts, presence=Presence.AUTOPILOT, cause=Cause.TIME_OUTS)
    return table.with_seat(place, timeouts=timeouts)


def abandon(table: Table) -> Table:
    """Everyone is absent. A hand in play is still finished, and then the table closes."""
    if table.arrangement:
        return _back_in_the_channel(table)
    if table.stage is not Stage.PLAYING:
        return seating.close(table, Closure.IDLE)
    away = (
        replace(s, presence=Presence.LEFT, cause=Cause.IDLE) if s.person and not s.gone else s
        for s in table.seats
    )
    return replace(table, seats=tuple(away), bench=())


def with_new_titles(table: Table, titles: Mapping[int, int]) -> Table:
    return table.with_everyone(
        lambda seat: replace(seat, new_title=titles.get(seat.person.account_id) if seat.person else None)
    )


def _back_in_the_channel(table: Table) -> Table:
    """Its thread is lost, but others depend on its hands."""
    if not (channel_id := table.venue.parent_id):
        return table
    venue = replace(table.venue, channel_id=channel_id, parent_id=None)
    return replace(table, venue=venue, message_id=None, nudge_id=None, old_message_ids=())


def finish(table: Table, outcome: Outcome) -> Table:
    seats = tuple(
        replace(
            seat,
            total=seat.total + result.chips,
            carry=result.carry,
            hands_missed=seat.hands_missed + 1 if seat.timeouts and not table.game.autopilot else 0,
        )
        for seat, result in zip(table.seats, outcome.seats, strict=True)
    )
    over = replace(
        table,
        stage=Stage.RESULT,
        seats=seats,
        last_hand_seats=seats,
        hands_played=table.hands_played + 1,
        match=table.match and table.match.after(outcome),
    )
    if plan := table.arrangement:
        return replace(over, arrangement=replace(plan, deal=plan.deal + 1, gathering=False))
    idle = any(seat.cause is Cause.IDLE for seat in seats)
    over = seating.let_go(over, lambda seat: seat.gone, Closure.IDLE if idle else Closure.EMPTY)
    return terms.with_consent(table, seating.seat_the_booked(seating.sit_out(over, _missed_too_many)))


def _missed_too_many(seat: Seat) -> Cause | None:
    return Cause.HANDS_MISSED if seat.hands_missed >= HANDS_MISSED_TO_SIT_OUT else None


def remark(table: Table, user_id: int, phrase: str, now: float) -> Table:
    if table.seats[table.place(user_id)].gone:
        raise Refusal(TableReason.NOT_SEATED)
    if any(said.user_id == user_id and now - said.at < SECONDS_BETWEEN_REMARKS for said in table.remarks):
        raise Refusal(TableReason.REMARK_TOO_SOON, seconds=SECONDS_BETWEEN_REMARKS)
    others = (said for said in table.remarks if said.user_id != user_id)
    return replace(table, remarks=(*others, Remark(user_id, phrase, now)))

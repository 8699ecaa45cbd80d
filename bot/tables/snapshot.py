"""What one reader may see of a table. Drawing gets nothing else: no state, no deck and no live seed."""

from typing import NamedTuple

from bot.tables import playing, schedule, seating, teams, terms
from bot.tables.hand import Hand
from bot.tables.people import Person, Seat, place_of
from bot.tables.table import Arrangement, Closure, DecisionId, Match, News, Remark, Stage, Table, Venue
from engine.game import AnyPublicView, AnySeatView, RuleValues, SeatResult
from storage.hands import Actor
from storage.servers import ServerSettings


class HandSnapshot(NamedTuple):
    id: int
    practice: bool
    seats: tuple[Seat, ...]  # in its own numbering, whoever has come or gone since
    public: AnyPublicView
    timed_out: tuple[bool, ...]  # by seat, whether the clock made its last move
    results: tuple[SeatResult, ...]  # once it is over
    seed: str  # once it is over, in a game that reveals it
    salt: int
    promise: str  # the hash of that seed


class Reader(NamedTuple):
    seat: Seat | None  # at the table or on the bench
    benched: bool
    removed: bool  # by a moderator
    may_choose: bool  # the terms
    has_stake: bool
    decision: DecisionId
    place: int | None  # in the hand on show
    view: AnySeatView | None
    last_move_by: Actor | None


class Snapshot(NamedTuple):
    id: int
    number: int
    title: str
    arrangement: Arrangement | None
    match: Match | None
    match_goes_on: bool  # with the next deal
    line_up: int  # who partners whom, or 0 unless that may be changed now
    venue: Venue
    message_id: int | None
    game_name: str
    accent: int
    stage: Stage
    closure: Closure | None
    choices: RuleValues  # the stake, the level and the house rules
    stakes_allowed: range  # besides 0
    practice: bool  # the next deal
    terms: int
    chips_needed: int
    news: News | None
    promise: str  # the hash of the next deal's seed, in a game that reveals it
    seats: tuple[Seat, ...]
    bench: tuple[Seat, ...]
    has_room: bool
    hands_played: int
    dealing: int
    waiting: frozenset[int]  # the seats that play is said to wait for
    not_ready: list[Person]
    since: float  # the Unix time at which the present wait began
    deadline: float | None
    remarks: tuple[Remark, ...]
    live_hand_id: int
    hand: HandSnapshot | None  # of a deal that other tables share, only for its own players
    reader: Reader | None = None


def snapshot(table: Table, settings: ServerSettings) -> Snapshot:
    """What anybody may see."""
    plan = table.arrangement
    seconds, in_play = schedule.seconds_allowed(table), table.stage is Stage.PLAYING
    return Snapshot(
        id=table.id,
        number=table.number,
        title=table.title,
        arrangement=table.arrangement,
        match=table.match,
        match_goes_on=table.match_goes_on,
        line_up=teams.line_up(table) if table.game.teams and not terms.why_settled(table) else 0,
        venue=table.venue,
        message_id=table.message_id,
        game_name=table.game_name,
        accent=table.accent,
        stage=table.stage,
        closure=table.closure,
        choices=table.choices,
        stakes_allowed=range(settings.lowest_stake, settings.highest_stake + 1),
        practice=table.practice,
        terms=table.terms,
        chips_needed=table.chips_needed,
        news=table.news,
        promise="" if plan else table.promises[1],
        seats=table.seats,
        bench=table.bench,
        has_room=table.has_room,
        hands_played=table.hands_played,
        dealing=table.clock.dealing,
        waiting=_shown_waiting(table),
        not_ready=[] if in_play else seating.not_ready(table),
        since=table.clock.date,
        deadline=seconds and table.clock.date + seconds,
        remarks=table.remarks,
        live_hand_id=table.live_hand_id,
        hand=_of_hand(table, table.hand) if table.hand and not (plan and plan.shared_deals) else None,
    )


def for_reader(public: Snapshot, table: Table, user_id: int) -> Snapshot:
    """With what one person may see besides."""
    own = reader(table, user_id)
    if table.hand and not public.hand and own.place is not None:
        public = public._replace(hand=_of_hand(table, table.hand)._replace(seed=""))
    return Snapshot._make((*public[:-1], own))  # a third of the cost of `_replace`


def reader(table: Table, user_id: int) -> Reader:
    hand, place = table.hand, place_of(user_id, table.shown_seats)
    view, last_move = None, None
    if hand and place is not None:
        view, last_move = hand.game.seat_view(hand.state, place), hand.last_moves.get(place)
    return Reader(
        seat=table.seat_of(user_id),
        benched=place_of(user_id, table.bench) is not None,
        removed=user_id in table.removed,
        may_choose=terms.why_locked(table, user_id) is None,
        has_stake=playing.has_stake(table, user_id),
        decision=table.decision(user_id),
        place=place,
        view=view,
        last_move_by=last_move and last_move.actor,
    )


def _shown_waiting(table: Table) -> frozenset[int]:
    """When several seats choose at once, nothing shows how long any one computer took."""
    if not (table.hand and (waiting := table.waiting)):
        return frozenset()
    people = frozenset(seat for seat in waiting if schedule.is_here(table, seat))
    return people or waiting | {seat for seat in table.hand.done if not schedule.is_here(table, seat)}


def _of_hand(table: Table, hand: Hand) -> HandSnapshot:
    outcome, seats = hand.game.outcome(hand.state), table.shown_seats
    timed_out = [False] * len(seats)
    for seat, move in hand.last_moves.items():
        timed_out[seat] = move.actor is Actor.CLOCK and seat not in hand.done
    return HandSnapshot(
        id=hand.id,
        practice=hand.practice,
        seats=seats,
        public=hand.game.public_view(hand.state),
        timed_out=tuple(timed_out),
        results=outcome.seats if outcome else (),
        seed=hand.seed if outcome and hand.game.reveals_seed else "",
        salt=hand.salt,
        promise=table.promises[0],
    )

"""One of each kind of public message, drawn by the bot's own code from made-up play."""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TypeAlias

from bot.content import Content, Part, Upload
from bot.games import GAME_UIS
from bot.messages import challenge_boards, shared
from bot.messages.admin.audit import log_message
from bot.messages.events import event, league
from bot.messages.game_ui import GameUi
from bot.messages.images import rating_chart, standings
from bot.messages.images.table import SeatLook, Setting
from bot.messages.kit.card_text import CardFaces
from bot.messages.scores.profile import profile
from bot.messages.table import public
from bot.messages.table.drawing import Drawing
from bot.messages.table.line import line_message
from bot.services.challenge.boards import Board
from bot.services.events import scoring
from bot.services.events.event import Event, Night, Phase
from bot.services.history import Replay
from bot.services.paging import Page
from bot.services.scores import Career, Leaderboard, Ranked
from bot.tables import hand_log, playing, schedule, seating
from bot.tables.hand import Hand
from bot.tables.people import Person
from bot.tables.rules import house_rules, in_force
from bot.tables.snapshot import snapshot
from bot.tables.table import Closure, Table, Venue
from engine.shuffle import Chance
from storage import audit, challenges
from storage.accounts import Account, Preferences
from storage.events import leagues
from storage.hands import Actor, LoggedHand, LoggedSeat, Move, Status
from storage.servers import ServerSettings
from storage.standings import LeaderboardKey, LeaderboardRow, Order, Standing

# A message as it is posted, and then after each edit. Each version says what it is.
Sample: TypeAlias = list[tuple[str, Content]]

TITLE, NAME = "paizhuo doctor", "Sample"

_VENUE = Venue(0, 0, None, "en-US")


def samples(faces: CardFaces, user_id: int, pictures: bool) -> list[Sample]:
    """Slow. `user_id` is whom they mention."""
    person = Person(1, user_id, NAME, _VENUE.locale, Preferences())
    drawn = [
        *(sample for ui in GAME_UIS.values() for sample in _of_a_table(ui, faces, person)),
        *_of_events(person),
        *_of_scores(person),
        [("a spoken call-out", Content(b"", spoken=TITLE))],
    ]
    kept = (
        [(about, _inert(each)) for about, each in sample if pictures or not each.uploads] for sample in drawn
    )
    return [sample for sample in kept if sample]


def _inert(content: Content) -> Content:
    """It pings nobody, and has nothing to press that a running bot would answer."""

    def disabled(part: Part) -> Part:
        inner = {"components": list(map(disabled, part["components"]))} if "components" in part else {}
        return part | inner | ({"disabled": True} if "custom_id" in part else {})

    layout = content.layout and Content.of(*map(disabled, content.parts)).layout
    return content._replace(layout=layout, pings=())


def _of_a_table(ui: GameUi, faces: CardFaces, person: Person) -> Iterator[Sample]:
    game, level = ui.game, next(iter(ui.game.computers.levels))
    rules = in_force(house_rules(game), {})
    empty = Table(0, _VENUE, game.name, 0, level, rules, event.ACCENT, TITLE, title=TITLE)
    lobby = seating.join(empty, person, 2000, ready=True)
    tables, logged = _played(schedule.restarted(lobby, time.time()))
    midway, over = tables[len(tables) // 2], tables[-1]

    def drawing(table: Table, pictured: bool = False) -> Drawing:
        seen = snapshot(table, ServerSettings())
        looks = tuple(SeatLook(None if seat.person else n, None, False) for n, seat in enumerate(table.seats))
        image = ui.draw(Setting(table.accent, 0, looks), seen.hand.public) if pictured and seen.hand else None
        return Drawing(seen, ui, faces, image)

    stages = {
        "a lobby": drawing(lobby),
        "a hand, as text": drawing(midway),
        "a hand, as a picture": drawing(midway, pictured=True),
        "a result, whose picture replaces that": drawing(over, pictured=True),
        "a closed table": drawing(seating.close(over, Closure.EMPTY)),
    }
    yield [(f"{ui.title}, {stage}", public.table_message(each)) for stage, each in stages.items()]
    yield [(f"{ui.title}, a shared hand", shared.shared_hand(Replay(logged, 0), ui, faces))]
    if ui is next(iter(GAME_UIS.values())):  # these are alike in every game
        yield [("the line that leads to a table's thread", line_message(drawing(midway)))]
        yield [("a reminder of a turn", public.reminder(drawing(midway).table, [person]))]


def _played(lobby: Table) -> tuple[list[Table], LoggedHand]:
    """The table at each move of one hand, and that hand's log."""
    table, game, rng = seating.fill(lobby), lobby.game, Random(0)
    deal = playing.new_deal(
        table, game.prepare(Chance(table.seed, 0), table.rules, [None] * len(table.seats))
    )
    tables = [playing.begin(table, Hand(0, game, deal, table.seed, 0, True, state := game.deal(deal)), TITLE)]
    moves: list[Move] = []
    while not (outcome := game.outcome(state)):
        seat = min(state.waiting)
        action = game.computers.choose(game.computers.view_for(state, seat, table.level), table.level, rng)
        moves.append(Move(0, len(moves), seat, game.write_action(action), Actor.COMPUTER))
        tables.append(playing.move(tables[-1], seat, action, Actor.COMPUTER, 0))
        state = playing.live_hand(tables[-1]).state
    seats = [LoggedSeat(None, None, None, table.level, stack, None) for stack in deal.stacks]
    logged = LoggedHand(0, hand_log.header_of(table, deal, 0, int(time.time())), Status.SETTLED, seats, moves)
    return [*tables[:-1], playing.finish(tables[-1], outcome)], logged


def _of_events(person: Person) -> Iterator[Sample]:
    ui = next(iter(GAME_UIS.values()))
    places = [scoring.Standing(place, place, person.user_id, NAME, 60 - 30 * place, 1) for place in (1, 2, 3)]
    leaders = [standings.Leader(each.place, each.points, None) for each in places]
    plan = Event(_VENUE, TITLE, ui.game.name, {}, rounds=1, hands=1, secret="")

    def night(phase: Phase) -> Night:
        return Night(0, replace(plan, phase=phase), {}, places, {}, {}, 0)

    stages = (
        ("sign-up", Phase.SIGN_UP, None),
        ("standings", Phase.RUNNING, standings.bars(leaders, event.ACCENT)),
        ("podium", Phase.FINISHED, standings.podium(leaders, event.ACCENT)),
    )
    yield [(f"an event's {name}", event.event_message(night(at), ui, image)) for name, at, image in stages]
    yield [("an event's winner", event.announcement(night(Phase.FINISHED)))]
    placing = leagues.Placing(0, TITLE, 1, person.user_id, NAME, 1, 30)
    yield [("a league's champion", league.champion(leagues.League(0, TITLE, 1, True), [placing]))]


def _of_scores(person: Person) -> Iterator[Sample]:
    now, game = int(time.time()), next(iter(GAME_UIS))
    rows = [LeaderboardRow(1, 0, 1, NAME, 1550, 300, 40, 25)]
    keys = (LeaderboardKey(0, name, 1, Order.RATING) for name in GAME_UIS)
    boards = [Leaderboard(key, Page(0, 10, 1), rows, None, 0, False) for key in keys]
    yield [("the standings", shared.standings(GAME_UIS, boards, 1))]

    account = Account(1, person.user_id, NAME, 2300, 0, person.preferences, None, None)
    career = Career(Ranked(Standing(1, game, 0, 0, 1550, 50, hands=40, wins=25), 1), None)
    charts = {game: Upload("rating.png", rating_chart.chart([(0, 1500), (20, 1470), (40, 1550)]))}
    yield [
        (
            "a shared profile",
            shared.signed(profile(GAME_UIS, NAME, account, [career], 1, charts), person.user_id),
        )
    ]

    winners = Board(now // 86400, False, [challenges.Placing(1, 1, NAME, 120, 1, False)])
    yield [("the winners of the daily challenge", challenge_boards.winners_card(winners))]

    entry = audit.AuditEntry(audit.Party(None, person.user_id, NAME), audit.Action.EXPORT, None, {}, now)
    yield [("a line of the moderators' log", log_message(GAME_UIS, [entry]))]

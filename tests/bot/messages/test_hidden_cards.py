"""No message depends on a card that its reader cannot see, or on a seed that is still secret."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from mypy import api
from simcord.components import walk_components

from bot.games import GAME_UIS
from bot.games.guandan.panel import BY_PLAN
from bot.messages.images.table import SeatLook, Setting
from bot.messages.kit.card_text import CardFaces
from bot.messages.table import panel, public
from bot.messages.table.drawing import Drawing
from bot.tables import playing, snapshot
from bot.tables.people import Person, Seat
from bot.tables.table import TURN_SECONDS, Hand, Stage, Table, Venue
from engine.cards import write_cards
from engine.games import GAMES
from engine.refusal import Refusal
from storage.accounts import Preferences
from storage.hands import Actor
from storage.servers import ServerSettings
from tools.testing.deals import random_deal, random_hand
from tools.testing.simulated_server import BUTTON

DRAFTS = ("", "hint 0", "hint 7", "compare", "pick 3h 3s Kd R", "shape full_house", "rules")

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.fixture(autouse=True)
def one_hash(monkeypatch):
    """A seed's hash is shown on purpose, and tells nothing of the seed."""
    monkeypatch.setattr("bot.tables.table.commitment", lambda seed: "0" * 64)


def table_at(game, deal, moves, seed="a" * 32, next_seed="b" * 32):
    seats = tuple(Seat(Person(n + 1, n + 1, f"P{n}", "en", Preferences())) for n in range(len(deal.stacks)))
    hand = Hand(1, game, deal, seed, 2**63 - 1, False, game.deal(deal))
    for seat, action in moves:
        hand = hand.after(seat, game.apply(hand.state, seat, game.read_action(action)), Actor.PERSON)
    rules, venue = {**deal.rules, TURN_SECONDS.name: 60}, Venue(1, 1, None, "en")
    table = Table(
        2**63 - 1,
        venue,
        game.name,
        10,
        "easy",
        rules,
        0,
        next_seed,
        stage=Stage.PLAYING,
        seats=seats,
        hand=hand,
    )
    outcome = game.outcome(hand.state)
    return playing.finish(table, outcome) if outcome else table


def read_by(table, seat, faces=None):
    """The public message in both its forms, and the seat's panels."""
    seen, own = snapshot.snapshot(table, ServerSettings()), snapshot.reader(table, seat + 1)
    drawing = Drawing(seen, GAME_UIS[table.game_name], faces or CardFaces())
    tables = [public.table_message(replace(drawing, image=image)) for image in (None, b"picture")]
    extras = [*map(panel.Extras, DRAFTS), panel.Extras(layout=BY_PLAN)]
    return [*tables, *(panel.panel(drawing, own, each) for each in extras)]


def picture_of(table):
    looks = (SeatLook(None, None, False),) * len(table.seats)
    return GAME_UIS[table.game_name].draw(
        Setting(0, 0, looks), snapshot.snapshot(table, ServerSettings()).hand.public
    )


def swapped(deal, one, other):
    """By their places in the deck, which may hold a card twice."""
    swap = {one: other, other: one}
    decks = (tuple(deck[swap.get(at, at)] for at in range(len(deck))) for deck in deal.decks)
    return replace(deal, decks=tuple(decks))


def with_tribute(game, deal, rng):
    """A later hand of a match, for the game that has them."""
    later = {"levels": "5T", "order": rng.choice(["02", "012", "013"]), "played": 1, "length": "ace"}
    return replace(deal, rules=deal.rules | later) if game.name == "guandan" else deal


def twins(game):
    """Pairs of tables that differ in their secret seeds, and in cards that one seat cannot see."""
    rng = Random(7)
    for _ in range(120):
        deal, moves, _states = random_hand(game, rng, with_tribute(game, random_deal(game, rng), rng))
        moves, seat = moves[: rng.randrange(len(moves) + 1)], rng.randrange(len(deal.stacks))
        dealt = range(len(game.deck) if game.autopilot else 3 * len(deal.stacks))
        table = table_at(game, deal, moves)
        seed_shown = game.reveals_seed and table.stage is not Stage.PLAYING
        seeds = () if seed_shown else ("c" * 32, "d" * 32)
        one = rng.choice([0, rng.choice(dealt)])  # often the card that LEAKS gives away
        try:
            other = table_at(game, swapped(deal, one, rng.choice(dealt)), moves, *seeds)
        except Refusal:
            continue
        # The engine's own tests show that a view holds nothing hidden.
        if game.seat_view(table.hand.state, seat) == game.seat_view(other.hand.state, seat):
            yield table, other, seat


@each_game
def test_changing_what_a_seat_cannot_see_changes_none_of_its_messages(game):
    pairs = list(islice(twins(game), 20))

    assert len(pairs) > 15
    for table, other, seat in pairs:
        assert read_by(table, seat) == read_by(other, seat)
        assert table.seed not in str(read_by(table, seat))
    assert all(picture_of(table) == picture_of(other) for table, other, _seat in pairs[:10])


LEAKS = {
    "the live seed": lambda table: table.hand.seed,
    "the next seed": lambda table: table.seed,
    "one hidden card": lambda table: write_cards(table.hand.deal.decks[0][:1]),
}


def test_nothing_shown_to_a_guandan_player_tells_their_partners_cards_from_an_opponents():
    game, rng, checked = GAMES["guandan"], Random(3), Counter()
    for _ in range(4):
        deal, moves, states = random_hand(game, rng, with_tribute(game, random_deal(game, rng), rng))
        first_out = next(step for step, state in enumerate(states) if state.public.out)
        for step in 1, 3, 20, first_out:
            table, seat = table_at(game, deal, moves[:step]), states[first_out].public.out[0]
            hands = list(table.hand.state.hands)
            pool = [card for other in range(4) if other != seat for card in hands[other]]
            rng.shuffle(pool)
            hands = [hand if at == seat else tuple(pool.pop() for _ in hand) for at, hand in enumerate(hands)]
            state = table.hand.state._replace(hands=tuple(hands))
            checked[state.public.phase, bool(hands[seat])] += 1

            assert read_by(table, seat) == read_by(
                replace(table, hand=table.hand._replace(state=state)), seat
            )
    assert len(checked) == 4  # in tribute, in giving back, in play, and after going out


@each_game
@pytest.mark.parametrize("leak", LEAKS)
def test_that_test_would_notice_a_leak(game, leak, monkeypatch):
    def leaky(table, settings):
        seen = honest(table, settings)
        seat, *others = seen.hand.seats
        named = replace(seat, person=replace(seat.person, name=LEAKS[leak](table)))
        return seen._replace(hand=seen.hand._replace(seats=(named, *others)))

    honest = snapshot.snapshot
    monkeypatch.setattr(snapshot, "snapshot", leaky)

    assert any(read_by(table, seat) != read_by(other, seat) for table, other, seat in twins(game))


MISUSE = """
from bot.messages.table.drawing import Drawing
from bot.tables.table import Hand, Table

def draw(drawing: Drawing, table: Table, hand: Hand) -> None:
    drawing.ui.table(drawing.seats, hand.game.public_view(hand.state))
    drawing.ui.table(drawing.seats, hand.state)
    drawing.ui.table(drawing.seats, hand.game.seat_view(hand.state, 0))
    Drawing(table, drawing.ui, drawing.faces)
"""


def test_mypy_rejects_a_state_or_a_seats_view_where_a_public_view_is_wanted(tmp_path):
    config = tmp_path / "mypy.ini"
    config.write_text(
        "[mypy]\nfollow_imports = silent\nno_site_packages = True\nignore_missing_imports = True\n"
    )
    report, _errors, _status = api.run(
        ["--config-file", str(config), "--cache-dir", str(tmp_path), "-c", MISUSE]
    )

    assert [line.split(":")[1] for line in report.splitlines() if "[arg-type]" in line] == ["7", "8", "9"]


@each_game
def test_every_message_fits_discords_limits_and_every_offered_move_is_accepted(game):
    rng, faces = Random(11), CardFaces()
    faces._markup = dict.fromkeys(faces._markup, f"<:back_1:{10**18}>")
    for _ in range(8):
        deal, moves, _states = random_hand(game, rng, with_tribute(game, random_deal(game, rng), rng))
        for played in {0, 1, len(moves), *rng.sample(range(len(moves)), min(len(moves), 8))}:
            table = table_at(game, deal, moves[:played])
            seat = min(table.waiting, default=0)
            for content in read_by(table, seat, faces):
                parts = list(walk_components(content.parts))
                controls = [part["custom_id"] for part in parts if "custom_id" in part]
                assert len(parts) <= 40 and sum(len(part.get("content", "")) for part in parts) <= 4000
                assert len(set(controls)) == len(controls) and max(map(len, controls), default=0) <= 100
                for control in controls:
                    if control.startswith("act:"):
                        game.apply(table.hand.state, seat, game.read_action(control.split(":")[-1]))


async def test_during_bidding_a_joker_in_the_bottom_counts_as_unseen(club):
    club.stack_doudizhu("", "B", bottom="R")
    await club.deal("doudizhu", club.mei, club.jun)

    headings, counts = (row.split() for row in re.findall("-# `(.*)`", club.mei.panel.text))
    assert (headings[:2], counts[:2]) == (["R", "B"], ["1", "1"])
    assert club.faces("R") not in club.mei.panel.text + club.table.text


@pytest.mark.parametrize("moderator", [False, True])
async def test_a_watcher_gets_no_cards_from_my_hand_or_from_a_players_controls(club, moderator):
    await club.deal_to_three()
    watcher, moves = club.member("Bo", moderator=moderator), await club.moves()
    await watcher.press("My hand", club.table)
    for button in club.mei.panel.parts(BUTTON):
        await watcher.send_control(button["custom_id"], club.table)

    assert {screen.text for screen in watcher.screens} == {
        "You are not seated at this table, but you are welcome to watch."
    }
    assert await club.moves() == moves


async def test_another_seats_control_shows_only_ones_own_cards_and_never_in_public(club):
    await club.deal_to_three("R", "B")
    table = club.table.payload
    for button in club.mei.panel.parts(BUTTON)[:-2]:
        await club.jun.send_control(button["custom_id"], club.table)
        await club.jun.send_control(button["custom_id"], club.jun.panel)

    assert not any(club.faces("R") in screen.text for screen in club.jun.screens)
    assert club.table.payload == table and len(await club.moves()) == 1


async def test_no_public_message_is_tied_to_a_command_that_named_cards(club):
    await club.deal_to_three("34")
    refused = await club.mei.slash("play", cards="34")
    await club.wait(31)

    _table, nudge = club.public()
    assert nudge.has("My hand") and refused.followups == []

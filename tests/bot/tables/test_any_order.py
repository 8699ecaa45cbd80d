"""Joins, leaves, stale presses, changes of settings, outages and restarts, in any order.

PAIZHUO_TEST_EXAMPLES makes it search for longer.
"""

import asyncio
import os
import re
from contextlib import AsyncExitStack
from itertools import count
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from simcord.components import walk_components

from bot.messages.kit import card_text
from bot.messages.table import panel, public
from bot.tables import schedule
from bot.tables.people import people_in
from bot.tables.table import Stage
from engine.games import GAMES
from storage.hands import Actor
from tests.support.short_hands import shorten_guandan
from tools.testing.simulated_server import BUTTON, open_club

AGREEING, STEERING = ("join", "start", "again"), ("join", "start", "again", "act")
TRIED = (*STEERING, "leave", "add", "remove", "hand", "autopilot", "partners")
CHANGES = [
    {"games_off": frozenset(GAMES)},
    {"highest_stake": 5},
    {"pictures": False},
    {"games_off": frozenset(), "highest_stake": 100, "pictures": True},
]

people, picks = st.integers(0, 3), st.integers(0, 999)


class Button(NamedTuple):
    control: str
    label: str
    terms: tuple  # as they stood when it was on the screen


def terms_of(table):
    return table.stake, table.level, sorted(table.rules.items()), table.practice


def wording(parts):
    return [(p.get("content"), p.get("custom_id"), p.get("description")) for p in walk_components(parts)]


class Evening(RuleBasedStateMachine):
    def __init__(self, database_url):
        super().__init__()
        self.loop, self.stack = asyncio.Runner(), AsyncExitStack()
        self.club = self.loop.run(self.stack.enter_async_context(open_club(database_url)))
        self.players = [self.club.mei, self.club.jun, self.club.lan, self.club.member("Bo")]
        self.seen = {player.id: [] for player in self.players}  # every button that each has had before them
        self.agreed = {}  # by user: the terms of their last press for a deal, until that deal
        self.pressed = {}  # by user: the button that they are pressing now
        self.faults = []

    def teardown(self):
        self.loop.run(self.stack.aclose())
        self.loop.close()

    @property
    def table(self):
        return next((runner.table for runner in self.club.app.tables), None)

    @initialize(
        game=st.sampled_from(sorted(GAMES)),
        level=st.sampled_from(["easy", "hard"]),
        stake=st.sampled_from([10, 100]),
        match=st.booleans(),
        mode=picks,
    )
    def begin(self, game, level, stake, match, mode):
        modes = list(GAMES[game].modes)
        length = {"length": "four" if match else "one"} if GAMES[game].ends_matches else {"hands": 3 * match}
        options = {"level": level, "stake": stake, "turn_seconds": 20, **length}
        self.opening = game, options | ({"mode": modes[mode % len(modes)]} if modes else {})
        self.club.app.tables.watchers.append(self.check_change)
        self.open_table()

    def open_table(self):
        self.loop.run(self.club.set(**CHANGES[-1]))
        self.loop.run(self.club.mei.slash(self.opening[0], **self.opening[1]))
        if not self.table:  # she has lost too much for that stake
            self.loop.run(self.club.mei.slash(self.opening[0], **self.opening[1] | {"stake": 0}))
        self.agreed = {self.club.mei.id: terms_of(self.table)} if self.table else {}

    def on_screen(self, player):
        screens = [self.club.table, *player.screens[-1:]]
        buttons = (part for screen in screens for part in screen.parts(BUTTON) if not part.get("disabled"))
        found = (Button(part["custom_id"], part["label"], terms_of(self.table)) for part in buttons)
        return [button for button in found if button.control.startswith(TRIED)]

    def press(self, player, buttons, pick):
        if not buttons:
            return
        button = self.pressed[player.id] = buttons[pick % len(buttons)]
        self.loop.run(player.send_control(button.control, [self.club.table, *player.screens][-1]))
        self.pressed.clear()

    @rule(who=people, pick=picks)
    def press_any_button(self, who, pick):
        self.press(self.players[who], self.on_screen(self.players[who]), pick)

    @rule(who=people, pick=picks)
    def press_an_old_button(self, who, pick):
        self.press(self.players[who], self.seen[self.players[who].id][-40:], pick)

    @rule(first=picks, second=picks)
    def press_twice_before_the_panel_changes(self, first, second):
        for player in (player for player in self.players if self.table):
            moves = [button for button in self.on_screen(player) if button.control.startswith("act")]
            self.press(player, [button for button in moves if "Look" in button.label] or moves, first)
            self.press(player, [button for button in moves if "free" not in button.label], second)

    @rule(order=st.permutations(range(4)), many=st.integers(1, 4), pick=picks)
    def play_on(self, order, many, pick):
        for player in (self.players[who] for who in order[:many] if self.table):
            self.press(player, [b for b in self.on_screen(player) if b.control.startswith(STEERING)], pick)
            self.look_around()

    @rule(
        who=people,
        choice=st.sampled_from(
            [("stake", "1"), ("stake", "50"), ("level", "easy"), ("level", "hard"), ("mode", "wild")]
        ),
    )
    def change_the_terms(self, who, choice):
        player, before = self.players[who], self.table
        self.loop.run(player.send_control(f"rule:{before.id}:{choice[0]}", self.club.table, choice[1:]))
        if before.stage is Stage.LOBBY and terms_of(self.table) != terms_of(before):
            self.agreed[player.id] = terms_of(self.table)

    @rule(change=st.sampled_from(CHANGES))
    def change_the_settings(self, change):
        self.loop.run(self.club.set(**change))

    @rule(seconds=st.sampled_from([7, 16, 31, 200, 901]))
    def wait(self, seconds):
        self.loop.run(self.club.wait(seconds))

    @rule(seconds=st.sampled_from([25, 1000]))
    def outage(self, seconds):
        before = self.table
        self.loop.run(self.club.outage(seconds))
        assert self.table.hand == before.hand and self.table.seats == before.seats

    @rule()
    def restart(self):
        before = self.table
        self.loop.run(self.club.restart())
        self.club.app.tables.watchers.append(self.check_change)
        assert (self.table.hand, self.table.seats, self.table.bench) == (
            before.hand,
            before.seats,
            before.bench,
        )

    def check_change(self, runner, before):
        table, hand = runner.table, runner.table.hand
        for user_id, button in self.pressed.items():
            if button.control.startswith(AGREEING) and button.terms == terms_of(table):
                self.agreed[user_id] = button.terms
        if hand and hand.id != (before.hand and before.hand.id):
            self.check_deal(before, table, runner.settings)
        elif hand and hand.moves > before.hand.moves:
            self.check_move(before, hand)

    def check_deal(self, before, table, allowed):
        if table.game.teams and table.match.played:
            stayed = [
                person.user_id for person in people_in(before.seats) if table.find(person.user_id) is not None
            ]
            if any(table.find(user_id) != before.find(user_id) for user_id in stayed):
                self.faults.append("somebody changed seats during a match")
            if not before.match.carry[0].items() <= table.hand.deal.rules.items():
                self.faults.append("the levels of the match were lost")
        fixed = zip(table.match.players, table.seats, strict=True) if table.match else ()
        if any(seat.person not in (None, owner) for owner, seat in fixed):
            self.faults.append("somebody was dealt into a seat of the match that is not theirs")
        if table.game_name in allowed.games_off or table.stake > allowed.highest_stake:
            self.faults.append(f"a deal against {allowed}")
        for person in people_in(table.seats):
            if self.agreed.pop(person.user_id, None) != terms_of(table):
                self.faults.append(f"{person.name} was dealt in on terms that they had not agreed to")

    def check_move(self, before, hand):
        seat, made = next(
            (n, made) for n, made in hand.last_moves.items() if made.before is before.hand.state
        )
        if not (person := before.seats[seat].person):
            return
        button, was, now = self.pressed.get(person.user_id), made.before.public, hand.state.public
        if before.game_name == "zhajinhua":
            shown = re.search(r"· ([\d,]+)$", button.label) if button and made.actor is Actor.PERSON else None
            if now.seats[seat].paid - was.seats[seat].paid != (
                int(shown[1].replace(",", "")) if shown else 0
            ):
                self.faults.append(f"{person.name} was charged {now.events[-1].price} for {button}")
        elif (
            before.game_name == "doudizhu"
            and made.actor is not Actor.PERSON
            and (
                any(value for n, value in now.bids[len(was.bids) :])
                or now.open_hand != was.open_hand
                or now.doubled(seat) > was.doubled(seat)
            )
        ):
            self.faults.append(f"the stakes were raised for {person.name}")

    def look_around(self):
        for player in self.players if self.table else ():
            self.seen[player.id] += [b for b in self.on_screen(player) if b not in self.seen[player.id]]

    @invariant()
    def holds(self):
        assert self.faults == []
        if not self.table:
            assert self.loop.run(self.club.rows("SELECT 1 FROM accounts WHERE held > 0")) == []
            self.open_table()
        self.look_around()
        with self.club.env._bot_scope():  # tokens expire by the bot's clock
            self.check_messages()

    def check_messages(self):
        (runner,) = self.club.app.tables
        presenter, shown = self.club.app.presenters.get(runner.table.id), self.club.table
        drawing = presenter.context.drawing
        image = b"picture" if shown.stored.attachments else None
        assert wording(shown.stored.components) == wording(
            public.table_message(drawing(runner.snapshot(), image)).parts
        )
        for player in self.players:
            table = runner.snapshot(player.id)
            if table.reader.seat and (own := presenter.panel(player.id)._here).editable:
                (shown,) = (screen for screen in player.screens if screen.id == own.id)
                # What the player's last press added is theirs to keep.
                extras = presenter.panel(player.id)._extras()
                assert wording(shown.stored.components) == wording(
                    panel.panel(drawing(table), table.reader, extras).parts
                )


def test_nobody_is_charged_or_dealt_in_unawares_and_every_message_catches_up(
    tmp_path, monkeypatch, warmed_up, caplog
):
    numbers = count()
    shorten_guandan(monkeypatch)
    monkeypatch.setattr(card_text, "emoji_images", lambda: warmed_up)
    monkeypatch.setattr(schedule, "SECONDS_BEFORE_FORCED_PASS", (0, 0))
    run_state_machine_as_test(
        lambda: Evening(f"sqlite:///{tmp_path}/{next(numbers)}.sqlite3"),
        settings=settings(
            max_examples=int(os.environ.get("PAIZHUO_TEST_EXAMPLES", 6)),
            stateful_step_count=40,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],  # deals are secret, so a failure would not shrink
            suppress_health_check=list(HealthCheck),
        ),
    )

    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []

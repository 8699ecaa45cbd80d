"""Guandan as the tables see it."""

from collections.abc import Sequence
from random import Random

from engine.game import Carry, HouseRule, Outcome, RuleValues, SeatResult, Setup, Usual
from engine.guandan import computer
from engine.guandan.action_text import read_action, write_action
from engine.guandan.actions import Action, Give, Pass, forms_open_to, legal_actions, play_for
from engine.guandan.advice.hints import gifts
from engine.guandan.cards import DECK, LEVELS
from engine.guandan.contests import contests
from engine.guandan.match import DEFAULT_LENGTH, LENGTHS, MOST_LEVELS, SEATS, TEAM_SEATS, Standing, team_of
from engine.guandan.rules import State, apply, start
from engine.guandan.view import PublicView, Score, SeatView
from engine.shuffle import Chance

_LONE_HAND: RuleValues = {"length": "one"}


class GuandanComputers:
    levels = computer.LEVELS
    default_level = computer.DEFAULT_LEVEL

    choose = staticmethod(computer.choose)
    contests = staticmethod(contests)
    warm_up = staticmethod(computer.warm_up)

    def view_for(self, state: State, seat: int, level: str) -> SeatView:
        return state.seen_from(seat)


class Guandan(Usual):
    name = "guandan"
    version = 1
    seats = range(4, 5)
    deck = DECK
    house_rules: tuple[HouseRule, ...] = (HouseRule("length", DEFAULT_LENGTH, LENGTHS),)
    reveals_seed = True
    computers = GuandanComputers()
    teams = TEAM_SEATS
    ends_matches = True
    lone_hand = _LONE_HAND

    deal = staticmethod(start)
    apply = staticmethod(apply)
    seat_view = staticmethod(State.seen_from)
    legal_actions = staticmethod(legal_actions)
    write_action = staticmethod(write_action)
    read_action = staticmethod(read_action)

    def most_at_risk(self, rules: RuleValues, stake: int) -> int:
        return MOST_LEVELS * stake

    def prepare(self, chance: Chance, rules: RuleValues, carry: Sequence[Carry]) -> Setup:
        deck, opener = chance.shuffled(self.deck), chance.below(len(SEATS))
        if rules.get("length") == _LONE_HAND["length"]:
            standing = Standing(LEVELS[chance.below(len(LEVELS))] * 2)
        else:
            standing = Standing.read(carry[0] or {})
        return Setup((deck,), opener, standing.written())

    def outcome(self, state: State) -> Outcome | None:
        public, score = state.public, state.public.score
        if score is None:
            return None
        match_winners = () if score.match_winners is None else TEAM_SEATS[score.match_winners]
        return Outcome(tuple(_result(public, score, seat) for seat in SEATS), match_winners)

    def stalled(self, state: State) -> bool:
        return False

    def public_view(self, state: State) -> PublicView:
        return state.public

    def still_in(self, state: State, seat: int) -> bool:
        """Whoever is out still wins or pays with their partner."""
        return True

    def timeout_action(self, view: SeatView) -> Action:
        if cards := gifts(view):
            return Give(cards[0])
        return Pass() if view.public.to_beat else play_for(view, forms_open_to(view)[0])

    def autopilot(self, view: SeatView) -> Action:
        return computer.choose(view, "easy", Random())

    def forced_pass(self, view: SeatView) -> Action | None:
        following = view.public.turn == view.seat and view.public.to_beat
        return Pass() if following and not forms_open_to(view) else None


def _result(public: PublicView, score: Score, seat: int) -> SeatResult:
    bombs = sum(move.play.is_bomb for move in public.history if move.play and move.seat == seat)
    won = team_of(seat) == score.winners
    return SeatResult(
        chips=score.chips[seat],
        won=won,
        role="player",
        stats={
            "bombs": bombs,
            "firsts": int(seat == public.out[0]),
            "sweeps": int(won and score.gained == MOST_LEVELS),
        },
        carry=score.standing.written() if score.match_winners is None else None,
    )

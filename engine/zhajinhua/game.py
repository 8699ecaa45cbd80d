"""Zha Jin Hua behind the protocol that tables, the log and the clock use."""

from collections.abc import Sequence
from random import Random

from engine.cards import STANDARD_DECK
from engine.computers import Level, by_name
from engine.game import Carry, HouseRule, Outcome, RuleValues, SeatResult, Setup, Usual, marked_opener
from engine.shuffle import Chance
from engine.zhajinhua import actions, rules
from engine.zhajinhua.actions import Action, Call, Fold
from engine.zhajinhua.computer import COMPUTERS, hard
from engine.zhajinhua.contests import contests
from engine.zhajinhua.hands import TWO_THREE_FIVE_RULES
from engine.zhajinhua.prices import calls_by_order, prices
from engine.zhajinhua.rules import MOST_ANTES_IN_A_STACK, State
from engine.zhajinhua.view import HouseRules, PublicView, SeatView


class ZhaJinHuaComputers:
    levels = by_name(Level("easy", 1420, practice=True), Level("hard", 1550))
    default_level = "hard"

    contests = staticmethod(contests)

    def view_for(self, state: State, seat: int, level: str) -> SeatView:
        return rules.seat_view(state, seat)

    def choose(self, view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Action:
        return COMPUTERS[level](view, rng)

    def warm_up(self) -> None:
        hard.warm_up()


class ZhaJinHua(Usual):
    name = "zhajinhua"
    version = 1
    seats = actions.SEATS
    deck = STANDARD_DECK
    house_rules: tuple[HouseRule, ...] = (
        HouseRule("two_three_five", HouseRules().two_three_five, TWO_THREE_FIVE_RULES),
        HouseRule("rounds", HouseRules().rounds, range(5, 31)),
        HouseRule("bonus", HouseRules().bonus, (False, True)),
    )
    reveals_seed = False
    computers = ZhaJinHuaComputers()
    autopilot = None

    deal = staticmethod(rules.start)
    apply = staticmethod(rules.apply)
    seat_view = staticmethod(rules.seat_view)
    write_action = staticmethod(actions.write_action)
    read_action = staticmethod(actions.read_action)

    def most_at_risk(self, rules: RuleValues, stake: int) -> int:
        return MOST_ANTES_IN_A_STACK * stake

    def prepare(self, chance: Chance, rules: RuleValues, carry: Sequence[Carry]) -> Setup:
        return Setup((chance.shuffled(self.deck),), marked_opener(chance, carry))

    def outcome(self, state: State) -> Outcome | None:
        result = state.public.result
        if result is None:
            return None
        seats = (
            SeatResult(chips, seat in result.winners, "player", carry=seat == result.winners[0])
            for seat, chips in enumerate(result.chips)
        )
        return Outcome(tuple(seats))

    def stalled(self, state: State) -> bool:
        return False

    def public_view(self, state: State) -> PublicView:
        return state.public

    def still_in(self, state: State, seat: int) -> bool:
        return seat in state.public.live

    def legal_actions(self, view: SeatView) -> list[Action]:
        """Without Call to the end and showing, which add nothing to what a seat can do in the betting."""
        return list(prices(view))

    def timeout_action(self, view: SeatView) -> Action:
        return Fold()

    def standing_move(self, view: SeatView) -> Action | None:
        return Call() if calls_by_order(view) else None

    def forced_pass(self, view: SeatView) -> None:
        return None

"""Dou Dizhu as the tables see it."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.cards import DECK_WITH_JOKERS
from engine.doudizhu import computer, piles
from engine.doudizhu.action_text import read_action, write_action
from engine.doudizhu.actions import (
    Action,
    Bid,
    Double,
    Pass,
    PlayCards,
    PlayOn,
    is_asked,
    legal_actions,
    plays_open_to,
)
from engine.doudizhu.bidding import BIDDING_MODES
from engine.doudizhu.conceding import asked_seat
from engine.doudizhu.contests import contests
from engine.doudizhu.plays.catalogue import KICKER_RULES, Shape, all_plays
from engine.doudizhu.plays.ranks import ranks_of
from engine.doudizhu.rules import MOST_REDEALS, State, apply, start
from engine.doudizhu.suits import pick_suits
from engine.doudizhu.view import (
    SEATS,
    SECRET,
    OpenView,
    Phase,
    PublicView,
    Rules,
    Score,
    SeatView,
    after,
    build,
)
from engine.game import (
    Carry,
    HouseRule,
    Outcome,
    RuleValue,
    RuleValues,
    SeatResult,
    Setup,
    Usual,
    marked_opener,
    seats_on,
)
from engine.shuffle import Chance

_DEFAULT = Rules()
_HAPPY: dict[str, RuleValue] = {"bidding": "grab", "doubling": SECRET}
MODES: Mapping[str, RuleValues] = {
    "classic": {},
    "happy": _HAPPY,
    "tournament": {"doubling": True, "kickers": "tournament"},
    "no_shuffle": _HAPPY | {"no_shuffle": True},
    "wild": _HAPPY | {"wild_cards": True},
}


def _seat_view(state: State, seat: int) -> SeatView:
    sealed = state.sealed[seat] if state.sealed else None
    return build(SeatView, (state.public, seat, state.hands[seat], sealed))


class DouDizhuComputers:
    levels = computer.LEVELS
    default_level = computer.DEFAULT_LEVEL

    choose = staticmethod(computer.choose)
    contests = staticmethod(contests)

    def view_for(self, state: State, seat: int, level: str) -> SeatView:
        if level in computer.PEEKING:
            return OpenView(state.public, seat, state.hands[seat], state.hands)
        return _seat_view(state, seat)

    def warm_up(self) -> None:
        for kickers in KICKER_RULES:
            all_plays(kickers)
        computer.warm_up()


class DouDizhu(Usual):
    name = "doudizhu"
    version = 1
    seats = range(3, 4)
    deck = DECK_WITH_JOKERS
    house_rules: tuple[HouseRule, ...] = (
        HouseRule("bidding", _DEFAULT.bidding, BIDDING_MODES),
        HouseRule("kickers", _DEFAULT.kickers, KICKER_RULES),
        HouseRule("doubling", _DEFAULT.doubling, (False, True, SECRET)),
        HouseRule("cap", _DEFAULT.cap, range(1, 1025)),
        HouseRule("no_shuffle", _DEFAULT.no_shuffle, (False, True)),
        HouseRule("wild_cards", _DEFAULT.wild_cards, (False, True)),
    )
    modes = MODES
    rated_apart: tuple[str, ...] = ("no_shuffle", "wild")
    reveals_seed = True
    computers = DouDizhuComputers()

    deal = staticmethod(start)
    apply = staticmethod(apply)
    seat_view = staticmethod(_seat_view)
    legal_actions = staticmethod(legal_actions)
    write_action = staticmethod(write_action)
    read_action = staticmethod(read_action)

    def most_at_risk(self, rules: RuleValues, stake: int) -> int:
        return 2 * stake * int(rules.get("cap", _DEFAULT.cap))

    def prepare(self, chance: Chance, rules: RuleValues, carry: Sequence[Carry]) -> Setup:
        decks = [
            piles.clumped(chance) if rules.get("no_shuffle") else chance.shuffled(self.deck)
            for _ in range(MOST_REDEALS + 1)
        ]
        if rules.get("wild_cards"):
            decks.append(chance.shuffled(self.deck))
        return Setup(tuple(decks), marked_opener(chance, carry))

    def rating_pool(self, rules: RuleValues) -> str:
        return "wild" if rules.get("wild_cards") else "no_shuffle" if rules.get("no_shuffle") else ""

    def asked(self, state: State) -> frozenset[int]:
        return seats_on(asked_seat(state.public))

    def outcome(self, state: State) -> Outcome | None:
        public = state.public
        return public.score and Outcome(tuple(_result(public, public.score, seat) for seat in SEATS))

    def stalled(self, state: State) -> bool:
        return state.public.redeals == MOST_REDEALS

    def public_view(self, state: State) -> PublicView:
        return state.public

    def still_in(self, state: State, seat: int) -> bool:
        return True

    def timeout_action(self, view: SeatView) -> Action:
        if view.public.phase is Phase.BIDDING:
            return Bid(0)
        if view.public.phase is Phase.DOUBLING:
            return Double(0)
        if view.public.turn != view.seat and is_asked(view):
            return PlayOn()
        if view.public.to_beat:
            return Pass()
        ranks = ranks_of(view.hand)
        lowest = (ranks.replace(view.public.wild, "") or ranks)[0]  # a wild card is nobody's lowest
        return PlayCards(pick_suits(view, lowest), Shape.SINGLE)

    def autopilot(self, view: SeatView) -> Action:
        if is_asked(view):
            return PlayOn()
        playing = view.public.phase is Phase.PLAYING
        return computer.choose(view, "easy", Random()) if playing else self.timeout_action(view)

    def forced_pass(self, view: SeatView) -> Action | None:
        following = view.public.turn == view.seat and view.public.to_beat
        return Pass() if following and not plays_open_to(view) else None


def _result(public: PublicView, score: Score, seat: int) -> SeatResult:
    won = (seat == public.landlord) == score.landlord_won
    bombs = sum(move.play.is_bomb for move in public.history if move.play and move.seat == seat)
    return SeatResult(
        chips=score.chips[seat],
        won=won,
        role="landlord" if seat == public.landlord else "peasant",
        stats={"bombs": bombs, "springs": int(won and (score.spring or score.anti_spring))},
        carry=seat == after(public.opener),
    )

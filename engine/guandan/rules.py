"""The referee: from one state and an action to the next state."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.game import Deal
from engine.guandan import tribute
from engine.guandan.actions import Action, Give, Pass, check_gift, check_turn, judge, rest_of
from engine.guandan.cards import HAND_SIZE, in_hand_order, without
from engine.guandan.match import (
    DEFAULT_LENGTH,
    SEATS,
    Standing,
    after,
    levels_gained,
    match_winners,
    partner_of,
    team_of,
)
from engine.guandan.plays import Play
from engine.guandan.reasons import GuandanReason
from engine.guandan.view import Gift, Move, Phase, PublicView, Score, SeatView
from engine.refusal import MoveReason, Refusal

_ONLY = [frozenset({seat}) for seat in SEATS]
_NOTHING_CHOSEN = (None,) * len(SEATS)


class State(NamedTuple):
    """All that is public, and beside it the secrets. Nothing gets into `public` but by being shown."""

    public: PublicView
    hands: tuple[Cards, ...]
    stacks: tuple[int, ...]
    chosen: tuple[Card | None, ...] = _NOTHING_CHOSEN  # a gift that waits for the other giver's

    @property
    def waiting(self) -> frozenset[int]:
        return self.public.waiting

    @property
    def turn_number(self) -> int:
        return self.public.turn_number

    def decision(self, seat: int) -> int:
        """How many moves the seat has made."""
        public = self.public
        made = sum(each[0] == seat for each in (*public.tributes, *public.returns, *public.history))
        return made + (self.chosen[seat] is not None)

    def seen_from(self, seat: int) -> SeatView:
        return SeatView(self.public, seat, self.hands[seat], self.chosen[seat])


def pile(deck: Cards, seat: int) -> Cards:
    """Each seat gets the next 27 cards."""
    return deck[seat * HAND_SIZE :][:HAND_SIZE]


def start(deal: Deal) -> State:
    standing = Standing.read(deal.rules)
    level, length = standing.level, str(deal.rules.get("length", DEFAULT_LENGTH))
    hands = tuple(in_hand_order(pile(deal.decks[0], seat), level) for seat in SEATS)
    payers = tribute.payers(standing.order)
    refused = tribute.is_refused(payers, hands)
    if payers and not refused:
        phase, waiting = Phase.TRIBUTE, frozenset(payers)
    else:
        phase, waiting = Phase.PLAYING, _ONLY[standing.order[0] if refused else deal.opener]
    public = PublicView(length, deal.stake, standing, level, phase, waiting, payers, refused)
    return State(public, hands, deal.stacks)


def apply(state: State, seat: int, action: Action) -> State:
    if isinstance(action, Pass):
        return _pass(state, seat)
    if isinstance(action, Play):
        return _play(state, seat, action)
    if isinstance(action, Give):
        return _give(state, seat, action.card)
    raise Refusal(MoveReason.UNKNOWN_ACTION)


def _give(state: State, seat: int, card: Card) -> State:
    check_gift(state.seen_from(seat), card)
    public = state.public
    chosen = (*state.chosen[:seat], card, *state.chosen[seat + 1 :])
    if others := public.waiting - {seat}:
        return state._replace(public=public._replace(waiting=others), chosen=chosen)
    cards = {giver: card for giver, card in enumerate(chosen) if card is not None}
    if public.phase is Phase.TRIBUTE:
        gifts = tribute.shared_out(cards, public.standing.order, public.level)
        takers = frozenset(gift.taker for gift in gifts)
        public = public._replace(phase=Phase.RETURN, waiting=takers, tributes=gifts)
    else:
        gifts = tuple(Gift(paid.taker, paid.giver, cards[paid.taker]) for paid in public.tributes)
        public = public._replace(phase=Phase.PLAYING, waiting=_ONLY[gifts[0].taker], returns=gifts)
    hands = [*state.hands]
    for giver, taker, given in gifts:
        hands[giver] = without(hands[giver], (given,))
        hands[taker] = in_hand_order((*hands[taker], given), public.level)
    return State(public._replace(counts=tuple(map(len, hands))), tuple(hands), state.stacks)


def _pass(state: State, seat: int) -> State:
    public = state.public
    check_turn(public, seat, Phase.PLAYING)
    if public.to_beat is None:
        raise Refusal(GuandanReason.MUST_LEAD)
    return State(_with_move(public, Move(seat), public.to_beat, public.counts), state.hands, state.stacks)


def _play(state: State, seat: int, claimed: Play) -> State:
    public = state.public
    check_turn(public, seat, Phase.PLAYING)
    rest = rest_of(state.hands[seat], claimed.cards)
    (play,) = judge(public, claimed.cards, claimed.shape)
    if play.rank != claimed.rank:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    hands = (*state.hands[:seat], rest, *state.hands[seat + 1 :])
    move = Move(seat, play)
    public = _with_move(public, move, move, tuple(map(len, hands)))
    if not rest:
        public = public._replace(out=(*public.out, seat))
        if partner_of(seat) in public.out:
            score = _score(public, state.stacks)
            public = public._replace(phase=Phase.OVER, waiting=frozenset(), shown=hands, score=score)
    return State(public, hands, state.stacks)


def _with_move(public: PublicView, move: Move, highest: Move, counts: tuple[int, ...]) -> PublicView:
    turn = after(move.seat)
    while not counts[turn] and turn != highest.seat:
        turn = after(turn)
    return public._replace(
        waiting=_ONLY[turn if counts[turn] else partner_of(turn)],
        counts=counts,
        history=(*public.history, move),
        to_beat=None if turn == highest.seat else highest,
    )


def _score(public: PublicView, stacks: Sequence[int]) -> Score:
    order, chips = public.out, [0] * len(SEATS)
    gained = levels_gained(order)
    for loser in after(order[0]), partner_of(after(order[0])):
        paid = min(public.stake * gained, stacks[loser])
        chips[loser], chips[after(loser)] = -paid, paid
    return Score(
        winners=team_of(order[0]),
        gained=gained,
        chips=tuple(chips),
        standing=public.standing.after_hand(order),
        match_winners=match_winners(public.length, public.standing, order),
    )

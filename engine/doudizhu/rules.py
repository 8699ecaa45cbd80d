"""The referee: from one state and an action to the next state."""

from typing import NamedTuple

from engine.cards import Cards
from engine.doudizhu import bidding, conceding, piles
from engine.doudizhu.actions import (
    Action,
    Agree,
    Bid,
    Concede,
    Double,
    OpenHand,
    Pass,
    PlayCards,
    PlayOn,
    check_bid,
    check_turn,
    judge,
    may_open_hand,
    split_hand,
)
from engine.doudizhu.plays.ranks import in_hand_order
from engine.doudizhu.reasons import DouDizhuReason
from engine.doudizhu.scoring import score
from engine.doudizhu.view import PLAYING, SEATS, SECRET, Move, Phase, PublicView, Rules, after, build
from engine.game import Deal, seats_on
from engine.refusal import MoveReason, Refusal

MOST_REDEALS = 3

_PASSES = [Move(seat) for seat in SEATS]


class State(NamedTuple):
    """All that is public, and beside it the secrets. Nothing gets into `public` but by being shown."""

    public: PublicView
    hands: tuple[Cards, ...]
    deal: Deal
    sealed: tuple[int | None, ...] = ()  # each seat's secret double, while they are being chosen

    @property
    def turn(self) -> int | None:
        """Of several who may choose at once, the first."""
        return self.sealed.index(None) if self.sealed else self.public.turn

    @property
    def turn_number(self) -> int:
        return self.public.turn_number

    @property
    def waiting(self) -> frozenset[int]:
        if self.sealed:
            return frozenset(seat for seat in SEATS if self.sealed[seat] is None)
        return seats_on(self.public.turn)

    def decision(self, seat: int) -> int:
        """How many turns the seat has had. Everyone had one in each deal that was thrown in."""
        public = self.public
        shown = [made[0] for made in (*public.bids, *public.doubles, *public.history)].count(seat)
        return public.redeals + shown + bool(self.sealed and self.sealed[seat] is not None)


def start(deal: Deal, redeals: int = 0) -> State:
    rules = Rules._make(map(deal.rules.get, Rules._fields, Rules()))
    opener = (deal.opener + redeals) % len(SEATS)
    hands = tuple(piles.pile(deal.decks[redeals], seat) for seat in SEATS)
    public = PublicView(rules, deal.stake, opener, turn=opener, redeals=redeals, stacks=deal.stacks)
    state = State(public, hands, deal)
    return _make_landlord(state, opener) if redeals == MOST_REDEALS else state


def apply(state: State, seat: int, action: Action) -> State:
    if isinstance(action, Pass):
        return _pass(state, seat)
    if isinstance(action, PlayCards):
        return _play(state, seat, action)
    if isinstance(action, Bid):
        return _bid(state, seat, action.value)
    if isinstance(action, Double):
        return _double(state, seat, action.doubles)
    if isinstance(action, OpenHand):
        return _open_hand(state, seat)
    if isinstance(action, Concede):
        return _concede(state, seat, action.multiplier)
    if isinstance(action, Agree | PlayOn):
        return _answer(state, seat, action)
    raise Refusal(MoveReason.UNKNOWN_ACTION)


def _bid(state: State, seat: int, value: int) -> State:
    public, mode = state.public, state.public.rules.bidding
    check_turn(public, seat, Phase.BIDDING)
    check_bid(public, value)
    bids = (*public.bids, (seat, value))
    turn = bidding.next_bidder(mode, bids)
    state = state._replace(public=public._replace(bids=bids, bid=bidding.multiplier(mode, bids), turn=turn))
    if turn is not None:
        return state
    landlord = bidding.holder(bids)
    return start(state.deal, public.redeals + 1) if landlord is None else _make_landlord(state, landlord)


def _make_landlord(state: State, landlord: int) -> State:
    public, hands, deal = state.public, state.hands, state.deal
    bottom = piles.pile(deal.decks[public.redeals], piles.BOTTOM)
    hands = _with_hand(hands, landlord, in_hand_order(hands[landlord] + bottom))
    public = public._replace(
        landlord=landlord,
        bottom=bottom,
        wild=piles.wild_rank(deal.decks) if public.rules.wild_cards else "",
        counts=tuple(map(len, hands)),
        phase=Phase.DOUBLING if public.rules.doubling else Phase.PLAYING,
        turn=after(landlord) if public.rules.doubling else landlord,
    )
    if public.rules.doubling == SECRET:
        return State(public._replace(turn=None), hands, deal, sealed=(None,) * len(SEATS))
    return State(public, hands, deal)


def _double(state: State, seat: int, doubles: int) -> State:
    check_turn(state.public, seat, Phase.DOUBLING)
    if state.sealed:
        return _double_in_secret(state, seat, doubles)
    if doubles > 1:
        raise Refusal(DouDizhuReason.NO_SUPER_DOUBLE)
    public = state.public._replace(doubles=(*state.public.doubles, (seat, doubles)))
    if seat == public.landlord:
        return state._replace(public=public._replace(phase=Phase.PLAYING))
    return state._replace(public=public._replace(turn=after(seat)))


def _double_in_secret(state: State, seat: int, doubles: int) -> State:
    """Nothing public changes, not even who has chosen, until the last of the three has."""
    if state.sealed[seat] is not None:
        raise Refusal(DouDizhuReason.ALREADY_CHOSEN)
    sealed = (*state.sealed[:seat], doubles, *state.sealed[seat + 1 :])
    chosen = tuple((each, choice) for each, choice in enumerate(sealed) if choice is not None)
    if len(chosen) < len(SEATS):
        return state._replace(sealed=sealed)
    public = state.public._replace(doubles=chosen, phase=PLAYING, turn=state.public.landlord)
    return State(public, state.hands, state.deal)


def _concede(state: State, seat: int, multiplier: int) -> State:
    public = state.public
    if refusal := conceding.why_not_concede(public, seat):
        raise refusal
    if multiplier != conceding.least_multiplier(public, seat):
        raise Refusal(DouDizhuReason.COST_CHANGED, cost=conceding.cost(public, seat)[0])
    if seat in (public.landlord, conceding.asked_seat(public)):
        return _end(state, landlord_won=seat != public.landlord, conceded=True)
    return state._replace(public=conceding.with_offer(public, seat))


def _answer(state: State, seat: int, answer: Agree | PlayOn) -> State:
    if state.public.phase is Phase.OVER:
        raise Refusal(MoveReason.HAND_OVER)
    if seat != conceding.asked_seat(state.public):
        raise Refusal(DouDizhuReason.NOT_ASKED)
    if isinstance(answer, Agree):
        return _concede(state, seat, answer.multiplier)
    return state._replace(public=conceding.with_offer(state.public, None))


def _end(state: State, landlord_won: bool, conceded: bool = False) -> State:
    public = state.public._replace(phase=Phase.OVER, turn=None, offer=None, shown=state.hands)
    return state._replace(public=public._replace(score=score(public, landlord_won, conceded)))


def _open_hand(state: State, seat: int) -> State:
    check_turn(state.public, seat, PLAYING)
    if not may_open_hand(state.public, seat):
        raise Refusal(DouDizhuReason.CANNOT_OPEN_HAND)
    shown = _with_hand(state.public.shown, seat, state.hands[seat])
    public = state.public._replace(open_hand=True, shown=shown)
    # It raises the cost of giving up, so an offer to do so no longer stands.
    return state._replace(public=public if public.offer is None else conceding.with_offer(public, None))


def _pass(state: State, seat: int) -> State:
    public = state.public
    check_turn(public, seat, PLAYING)
    if public.to_beat is None:
        raise Refusal(DouDizhuReason.MUST_LEAD)
    return build(State, (public.with_move(_PASSES[seat], public.counts), state.hands, state.deal, ()))


def _play(state: State, seat: int, action: PlayCards) -> State:
    public, hands, deal = state.public, state.hands, state.deal
    check_turn(public, seat, PLAYING)
    played, rest = split_hand(hands[seat], action.cards)
    found = judge(public, played, action.shape)
    if len(found) > 1:
        raise Refusal(DouDizhuReason.AMBIGUOUS_PLAY, readings=tuple(found))
    hands = first, second, third = _with_hand(hands, seat, rest)
    public = public.with_move(build(Move, (seat, played, found[0])), (len(first), len(second), len(third)))
    if not rest:
        return _end(State(public, hands, deal), landlord_won=seat == public.landlord)
    if public.shown[seat]:
        public = public._replace(shown=_with_hand(public.shown, seat, rest))
    if public.offer is not None and seat != public.landlord:  # to play is to fight on
        public = conceding.with_offer(public, None)
    return build(State, (public, hands, deal, ()))


def _with_hand(hands: tuple[Cards, ...], seat: int, hand: Cards) -> tuple[Cards, ...]:
    changed = [*hands]
    changed[seat] = hand
    return tuple(changed)

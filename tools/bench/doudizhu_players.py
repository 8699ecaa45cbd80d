"""The players of the Dou Dizhu benchmark, and duplicate deals between them through the real referee."""

import random
import time
from dataclasses import dataclass, field
from random import Random
from types import SimpleNamespace

from engine.doudizhu import computer, piles
from engine.doudizhu.actions import Bid, Pass, PlayCards, action_for_play, judge, plays_open_to
from engine.doudizhu.advice.sure_wins import best_sure_win
from engine.doudizhu.advice.wild_cards import wilds_in
from engine.doudizhu.computer import loading
from engine.doudizhu.computer.kernels.play_arrays import PLAYS
from engine.doudizhu.computer.kernels.position import BOTTOM, CLUMPED, HAND, PLAYED, ROOM, WILD
from engine.doudizhu.computer.kernels.wild_cards import at_face_value
from engine.doudizhu.computer.model import encoding
from engine.doudizhu.computer.search import rollouts
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.plays.ranks import RANKS, ranks_of, tally_of_cards
from engine.doudizhu.view import SEATS, Phase
from engine.game import Deal
from engine.shuffle import Chance
from tools.testing.deals import random_decks

GAME = DouDizhu()
CARELESSNESS = 0.15  # the share of moves that a careless `hard` makes at random
DOUZERO_RULES = {"kickers": "tournament"}
DOUZERO_CARDS = dict(zip(RANKS, [*range(3, 15), 17, 20, 30], strict=True))
DOUZERO_SEATS = ("landlord", "landlord_down", "landlord_up")


def in_douzero(cards):
    return [DOUZERO_CARDS[rank] for rank in ranks_of(cards)]


def rule_agent(view):
    """RLCard's rule agent as `douzero` ships it, told only what its seat can see."""
    from douzero.evaluation.rlcard_agent import RLCardAgent

    public = view.public
    actions = [action_for_play(view, play) for play in plays_open_to(view)]
    legal = [in_douzero(action.cards) for action in actions]
    if public.to_beat:
        actions.append(Pass())
        legal.append([])
    last_two = [in_douzero(move.cards) for move in reversed(public.history[-2:])]
    infoset = SimpleNamespace(
        player_hand_cards=in_douzero(view.hand),
        legal_actions=legal,
        last_move=in_douzero(public.to_beat.cards if public.to_beat else ()),
        last_two_moves=[*last_two, [], []][:2],
        last_pid=DOUZERO_SEATS[public.to_beat.seat if public.to_beat else view.seat],
    )
    return actions[legal.index(RLCardAgent(DOUZERO_SEATS[view.seat]).act(infoset))]


def classic_network(view, goal):
    """`hard` with no training for the mode: the classic network, shown wild cards at their face value."""
    position = encoding.position_of(view, goal == "points")
    tallies = [*range(HAND, HAND + 3), *range(PLAYED, PLAYED + 3), BOTTOM]
    position[tallies] = at_face_value(position[tallies], position[WILD])
    position[[WILD, CLUMPED, ROOM]] = 0
    favourites = [PLAYS[number] for number in rollouts.ranked(loading.networks(), position)[0]]
    holds_wild_cards = wilds_in(tally_of_cards(view.hand), view.public.wild)
    if not (play := (not holds_wild_cards and best_sure_win(view, favourites)) or favourites[0]):
        return Pass()
    cards = action_for_play(view, play).cards
    readings = judge(view.public, cards)
    return PlayCards(cards, next((each for each in readings if each.shape is play.shape), readings[-1]).shape)


def act(player, state, rng, goal):
    view = GAME.computers.view_for(state, state.turn, player)
    if player == "rule agent":
        return rule_agent(view)
    if player == "classic network":
        return classic_network(view, goal)
    if player == "careless":  # seeded by the position, so that two players whom it meets see the same slips
        rng = Random(f"{view.hand} {view.public.turn_number}")
        return act("random" if rng.random() < CARELESSNESS else "hard", state, rng, goal)
    if player == "random":
        plays = [*plays_open_to(view), *[None] * bool(view.public.to_beat)]
        return action_for_play(view, play) if (play := rng.choice(plays)) else Pass()
    return computer.choose(view, player, rng, goal=goal)


def deal(rng, rules):
    decks = random_decks(GAME, rng)
    if rules.get("no_shuffle"):
        decks = tuple(piles.clumped(Chance(str(deck), 0)) for deck in decks)
    return GAME.deal(Deal(decks, rules, stake=1, stacks=(10**6,) * 3, opener=0))


def deal_without_bidding(rng, rules=DOUZERO_RULES):
    return GAME.apply(deal(rng, rules), 0, Bid(3))


@dataclass
class Result:
    """Of one deal, for the first player: means over the seatings."""

    wins: float = 0
    points: float = 0
    seconds: list[float] = field(default_factory=list)  # of processor time, for each real choice


def duplicate(player, rival, goal, seed, rules=DOUZERO_RULES):
    """DouZero's protocol: no bidding, one game as landlord and one as both peasants, ±2 × 2^bombs."""
    computer.warm_up()
    rng, result = Random(seed), Result()
    random.seed(seed)  # the rule agent's
    start = deal_without_bidding(rng, rules)
    for as_landlord in (True, False):
        state = start
        while (seat := state.turn) is not None:
            ours = (seat == 0) == as_landlord
            started = time.thread_time()
            action = act(player if ours else rival, state, rng, goal)
            spent = time.thread_time() - started
            if ours and len(GAME.legal_actions(GAME.seat_view(state, seat))) > 1:
                result.seconds.append(spent)
            state = GAME.apply(state, seat, action)
        won = state.public.score.landlord_won == as_landlord
        result.wins += won / 2
        result.points += (1 if won else -1) * 2**state.public.bomb_doublings
    return result


def beside_hard(player, rival, seed):
    """The results of `player` and of `hard`, on one deal against one rival."""
    return duplicate(player, rival, "win", seed), duplicate("hard", rival, "win", seed)


def bidding_duplicate(rules, seed):
    """Learned bidding takes each seat in turn against two that bid as `easy`. All play as `hard`.

    The three seats' scores sum to zero when all bid alike, so any gain is the bidding's.
    """
    rng, result = Random(seed), Result()
    start = deal(rng, rules)
    for learned in SEATS:
        state = start
        while (seat := state.turn) is not None:
            level = "hard" if seat == learned or state.public.phase is Phase.PLAYING else "easy"
            state = GAME.apply(state, seat, act(level, state, rng, "points"))
        chips = state.public.score.chips[learned]
        result.wins += (chips > 0) / len(SEATS)
        result.points += chips / len(SEATS)
    return result

"""Search for a rule of thumb that wins from a table of `hard` Zha Jin Hua computers, in antes a hand.

    python -m tools.bench.zhajinhua_rules [--seats 3] [--stack 20] [--rules 256] [--hands 30000] [--seed N]

Random rules play the same deals, and the better half goes on to more. Small changes to the last few are tried
in the same way, and the winner is measured on new deals.
Thousands of tables are played at once, where 2-3-5 is only the worst hand; a test holds them to the referee.
"""

from functools import cache
from itertools import combinations
from typing import Annotated, NamedTuple

import numpy as np
import typer

from engine.cards import STANDARD_DECK
from engine.zhajinhua.computer import policy
from engine.zhajinhua.computer.moves import CALL, CHALLENGE, FIRST_RAISE, LOOK_OR_FOLD
from engine.zhajinhua.computer.policy import LIVE, PAID, PLACES, SEEN_BETS, SEEN_RAISES
from engine.zhajinhua.hands import standing
from tools.bench.zhajinhua import FULL, Winnings
from tools.zhajinhua import tables
from tools.zhajinhua.tables import EVERY_PLACE

NEVER = 99
FIRST_HANDS, LATER_HANDS, ROUNDS = 60, 900, 10
PARENTS, CHILDREN = 4, 7


class Rule(NamedTuple):
    """Bets are in antes, where 1 is a call. Hands go by the share of all hands that they beat."""

    blind_rounds: int
    blind_bet: int
    play: float  # it folds below this
    play_pressed: float  # or below this, once an opponent who has looked has raised, or bet twice
    bet: int
    patience: int  # how many bets it makes after looking, before it compares
    stay: float  # from this up it never compares

    def choose(self, betting, shares):
        """A move at each table, where each field may have a value for each. It compares with the first."""
        allowed, others, seats = policy.offers(betting)[1], tables.opponents(betting), betting.seats
        pressed = (others & ((seats[..., SEEN_BETS] > 1) | (seats[..., SEEN_RAISES] > 0))).any(1)
        folds = shares < np.where(pressed, self.play_pressed, self.play)
        bets = ~betting.looked | (shares >= self.stay) | (betting.own[:, SEEN_BETS] < self.patience)
        antes = np.where(betting.looked, self.bet, self.blind_bet)
        wish = np.where(
            bets, np.where(antes > 1, FIRST_RAISE + policy.BETS.searchsorted(antes), CALL), CHALLENGE
        )
        move = np.where(
            allowed[np.arange(len(wish)), wish], wish, np.where(allowed[:, CALL], CALL, CHALLENGE)
        )
        stops = np.where(betting.looked, folds, betting.round > self.blind_rounds)
        return np.where(stops, LOOK_OR_FOLD, move), others.argmax(1)


SHARES, BETS = (0, 0.3, 0.5, 0.65, 0.75, 0.85, 0.91, 0.95, 0.98), (1, 2, 5, 10)
FAMILY = ((0, 1, 2, 3, 5), BETS, SHARES, SHARES[4:], BETS, (0, 1, 2, 3, NEVER), SHARES[-3:])
FARMER = Rule(1, 2, 0.85, 0.85, 1, 1, 0.95)  # raise to 2 blind; then look, and go on only with a top-15% hand


@cache
def _shares():
    """By the places in the deck of three cards, in order."""
    shares = np.zeros((len(STANDARD_DECK),) * 3)
    for places in combinations(range(len(STANDARD_DECK)), 3):
        shares[places] = standing([STANDARD_DECK[n] for n in places]).share_beaten
    return shares


def dealt_shares(deals, rng):
    cards = rng.random((deals, len(STANDARD_DECK))).argsort(1)[:, : 3 * PLACES].reshape(deals, PLACES, 3)
    return _shares()[tuple(np.sort(cards).transpose(2, 0, 1))]


def played_out(betting, shares, choose):
    """What each place wins. `choose` is given the numbers of the open tables, their betting and the hands."""
    won, numbers = np.zeros(shares.shape), np.arange(len(shares))
    while len(numbers):
        own = shares[np.arange(len(numbers)), betting.turn]
        turn = tables.turn_of(betting, *choose(numbers, betting, own))
        wins = (~turn.defenders | (own[:, None] > shares)).all(1)
        all_in_won, if_won = turn.all_in & wins, tables.takings_if_won(betting, turn)
        betting = tables.after(betting, turn, wins)
        over, paid = tables.is_over(betting), betting.seats[..., PAID]
        shown = np.where(betting.seats[..., LIVE], shares, -1)
        best = shown == shown.max(1, keepdims=True)
        takings = np.where(all_in_won[:, None], if_won, best * (paid.sum(1) / best.sum(1))[:, None])
        won[numbers[over]] = (takings - paid)[over]
        betting, shares, numbers = betting.at(~over), shares[~over], numbers[~over]
    return won


def winnings(rules, seats, stack, hands, rng):
    """By rule and deal. Each deal is played once with the rule in every seat."""
    deals = hands // seats
    which, deal, place = np.indices((len(rules), deals, seats)).reshape(3, -1)
    fields = np.array(rules)[which]

    def choose(numbers, betting, shares):
        move, defender = np.zeros((2, len(numbers)), int)
        if (its := betting.turn == place[numbers]).any():
            move[its], defender[its] = Rule(*fields[numbers[its]].T).choose(betting.at(its), shares[its])
        if not its.all():
            odds, defender[~its] = policy.odds(betting.at(~its), shares[~its])
            move[~its] = tables.drawn(odds, rng)
        return move, defender

    stacks = np.where(place[:, None] == EVERY_PLACE, stack, FULL) * (seats > EVERY_PLACE)
    won = played_out(tables.dealt(stacks, ROUNDS), dealt_shares(deals, rng)[deal], choose)
    return won[np.arange(len(won)), place].reshape(len(rules), deals, seats).mean(2)


def measured(rule, seats, stack, hands, rng):
    return Winnings.of(winnings([rule], seats, stack, hands, rng)[0])


def best_of(rules, wanted, hands, seats, stack, rng):
    antes = np.zeros(len(rules))
    while len(rules) > wanted:
        antes += winnings(rules, seats, stack, hands, rng).sum(1)
        better = antes.argsort()[len(rules) // 2 :]
        rules, antes, hands = [rules[n] for n in better], antes[better], hands * 7 // 4
    return rules


def changed(rule, fields, rng):
    return rule._replace(**{Rule._fields[n]: FAMILY[n][rng.integers(len(FAMILY[n]))] for n in fields})


def search(seats, stack, count, rng):
    rules = [FARMER, *(changed(FARMER, range(len(FAMILY)), rng) for _ in range(count - 1))]
    rules = best_of(rules, PARENTS, FIRST_HANDS, seats, stack, rng)
    for wanted in (PARENTS, PARENTS, 1):
        children = (changed(rule, rng.integers(len(FAMILY), size=2), rng) for rule in rules * CHILDREN)
        rules = best_of([*dict.fromkeys([*rules, *children])], wanted, LATER_HANDS, seats, stack, rng)
    return rules[0]


def main(
    seats: Annotated[list[int], typer.Option(min=3, max=6)] = (3, 4, 5, 6),
    stack: Annotated[list[int], typer.Option(min=20, help="The rule's, in antes.")] = (20, 400),
    rules: Annotated[int, typer.Option(min=1, help="How many to try.")] = 256,
    hands: Annotated[int, typer.Option(min=12, help="New hands for each figure.")] = 30_000,
    seed: int = 2027,
) -> None:
    print("| Seats | Stack | Farmer | Best found | Its rule |\n|---|---|---|---|---|")
    rng = np.random.default_rng(seed)
    for players in seats:
        for antes in stack:
            best = search(players, antes, rules, rng)
            farmer, found = (measured(rule, players, antes, hands, rng) for rule in (FARMER, best))
            print(f"| {players} | {antes} | {farmer} | {found} | {tuple(best)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)

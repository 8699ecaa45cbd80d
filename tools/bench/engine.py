"""The Dou Dizhu engine beside its peers, in one run and in CPU time.

uv pip install --no-deps douzero  # its referee does not need PyTorch
uv run --no-sync --with open_spiel python -m tools.bench.engine
"""

from importlib.metadata import version
from random import Random

import numpy as np
import pyspiel
import typer
from douzero.env import game as douzero_game
from douzero.env.move_detector import get_move_type
from rich.console import Console
from rich.table import Table
from rlcard.games.doudizhu import Game as RLCardGame

from engine.doudizhu.actions import Bid
from engine.doudizhu.computer.kernels.position import play_at_random, random_deals
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.plays.catalogue import readings
from engine.doudizhu.plays.ranks import RANKS, WHOLE_DECK
from engine.game import Deal
from tools.bench.races import Runner, race

GAME = DouDizhu()
DOUZERO_CARDS = dict(zip(RANKS, [*range(3, 15), 17, 20, 30], strict=True))


def play_out(rng: Random):
    """Shuffle, deal, bid 3 and play out: a view, its legal actions and a checked move each turn."""
    deck = tuple(rng.sample(GAME.deck, len(GAME.deck)))
    state = GAME.apply(GAME.deal(Deal((deck,), {}, 10, (2000,) * 3, 0)), 0, Bid(3))
    while (seat := state.turn) is not None:
        state = GAME.apply(state, seat, rng.choice(GAME.legal_actions(GAME.seat_view(state, seat))))
    return state.public.history


def referee(rng: Random) -> Runner:
    return lambda: (1, len(play_out(rng)))


def rlcard(rng: Random) -> Runner:
    game = RLCardGame()
    game.np_random.seed(rng.getrandbits(32))

    def run():
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(state["actions"]))
        return 1, len(game.round.trace)

    return run


def douzero(rng: Random) -> Runner:
    douzero_game.deepcopy = lambda infoset: infoset

    class RandomPlayer:
        def act(self, infoset):
            return rng.choice(infoset.legal_actions)

    table = douzero_game.GameEnv(dict.fromkeys(("landlord", "landlord_up", "landlord_down"), RandomPlayer()))
    whole_deck = [DOUZERO_CARDS[rank] for rank in WHOLE_DECK]

    def run():
        deck = rng.sample(whole_deck, len(whole_deck))
        table.reset()
        table.card_play_init(
            {
                "landlord": sorted(deck[:20]),
                "landlord_up": sorted(deck[20:37]),
                "landlord_down": sorted(deck[37:]),
                "three_landlord_cards": sorted(deck[17:20]),
            }
        )
        while not table.game_over:
            table.step()
        return 1, len(table.card_play_action_seq)

    return run


def compiled(rng: Random) -> Runner:
    generator = np.random.default_rng(rng.getrandbits(32))
    return lambda: (1000, play_at_random(random_deals(1000, generator), generator))


def open_spiel(rng: Random) -> Runner:
    """Its own random bots and match loop, so that a whole hand stays in C++."""
    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, rng.getrandbits(31)) for seat in range(3)]

    def run():
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, rng.getrandbits(31))
        return 1, sum(move.player >= 0 for move in state.full_history())

    return run


def judge(function, inputs) -> Runner:
    def run():
        for cards in inputs:
            function(cards)
        return len(inputs), 0

    return run


def named(package: str) -> str:
    return f"{package} {version(package)}"


def main(rounds: int = 7, seconds: float = 0.4, seed: int = 1) -> None:
    rng = Random(seed)
    played = [move.play.ranks for _ in range(200) for move in play_out(rng) if move.play]
    races = {
        "Judging a play": {
            "Paizhuo": judge(readings, played),
            named("douzero"): judge(get_move_type, [[DOUZERO_CARDS[r] for r in ranks] for ranks in played]),
        },
        "Random hands, referee": {
            "Paizhuo": referee(rng),
            named("douzero"): douzero(rng),
            named("rlcard"): rlcard(rng),
        },
        "Random hands, compiled": {"Paizhuo": compiled(rng), named("open_spiel"): open_spiel(rng)},
    }
    table = Table("Task", "Engine", "A second", "Moves a hand", "Paizhuo's ratio")
    for task, runners in races.items():
        results = race(runners, rounds, seconds)
        for name, (rate, moves) in results.items():
            ratio = f"{results['Paizhuo'][0] / rate:.1f}×"
            table.add_row(task, name, f"{rate:,.0f}", f"{moves:.0f}" if moves else "", ratio)
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)

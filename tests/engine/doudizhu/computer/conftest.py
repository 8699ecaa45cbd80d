from random import Random

import pytest

from engine.doudizhu.game import DouDizhu
from engine.game import Deal
from engine.shuffle import Chance
from tools.testing.deals import random_decks

GAME = DouDizhu()


@pytest.fixture(scope="session")
def play_hand():
    """Every state of a seeded hand, with a level (or "random") in each seat."""

    def play(seed, levels=("random",) * 3, effort=0.2, **rules):
        rng = Random(seed)
        decks = (
            GAME.prepare(Chance(str(seed), 0), rules, [None] * 3).decks
            if rules.get("no_shuffle")
            else random_decks(GAME, rng)
        )
        states = [GAME.deal(Deal(decks, rules, 1, (1000,) * 3, seed % 3))]
        while (seat := states[-1].turn) is not None:
            view = GAME.computers.view_for(states[-1], seat, levels[seat])
            if levels[seat] == "random":
                action = rng.choice(GAME.legal_actions(view))
            else:
                action = GAME.computers.choose(view, levels[seat], rng, effort)
            states.append(GAME.apply(states[-1], seat, action))
        return states

    return play

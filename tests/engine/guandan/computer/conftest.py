from random import Random

import pytest

from engine.guandan import computer
from tools.bench.guandan import play, random_deal


@pytest.fixture(scope="session")
def hands_of():
    """Seeded hands between two teams, with no search."""
    computer.warm_up()

    def hands(count, *teams):
        return [play(random_deal(rng), teams, rng, effort=0) for rng in map(Random, range(count))]

    return hands


@pytest.fixture(scope="session")
def turns(hands_of):
    """Each state in play, with the seat's view of it. Random players make the odd hands."""
    states = [state for hand in hands_of(8, "random", "hard") for state in hand.states]
    return [(state, state.seen_from(state.public.turn)) for state in states if state.public.turn is not None]

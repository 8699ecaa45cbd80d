"""The default computer: a solved book at two seats, and with more a policy that it learnt by playing itself.

Both are imported only when they are needed, since they load NumPy.
"""

from random import Random

from engine.zhajinhua.actions import Action
from engine.zhajinhua.view import SeatView


def choose(view: SeatView, rng: Random) -> Action:
    from engine.zhajinhua.computer import books, policy

    chances = books.chances(view) if len(view.public.seats) == 2 else {}
    # A book has nothing for a seat that is short of chips, or that another level has moved for.
    chances = chances or policy.chances(view)
    return rng.choices(list(chances), list(chances.values()))[0]


def warm_up() -> None:
    from engine.zhajinhua.computer import policy

    policy.load()

"""A hand's best plan, for whoever needs one. NumPy is loaded only then."""

from functools import lru_cache
from typing import TYPE_CHECKING

from engine.cards import Cards

if TYPE_CHECKING:
    from engine.guandan.advice.arranging import Plan


@lru_cache(256)
def best_plan(hand: Cards, level: str) -> "Plan":
    from engine.guandan.advice.arranging import Plan

    return Plan(hand, level)

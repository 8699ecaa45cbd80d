"""What to offer a person: plays in order for Hint, the likeliest few for one tap, and cards to give."""

from typing import TYPE_CHECKING

from engine.cards import Cards
from engine.guandan.actions import forms_open_to, givable
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import RANK_OF, STRENGTH, WILD, ranks_of
from engine.guandan.plays import Form, Play, Shape, beats, in_play_order, power, readings
from engine.guandan.view import Phase, SeatView

if TYPE_CHECKING:
    from engine.guandan.advice.arranging import Plan

_HARMLESS = 0.3  # the most damage that a play can do, and be said to break nothing up
_PAIR_CHOICES = 3  # for each trio: two wild cards make over a hundred full houses, and weighing one is slow
_LOW_FIRST = 0.04  # turns of damage that a player accepts to play one rank lower
_SAME_AGAIN = 0.25  # against each further button of a shape
_BOMBS_BESIDE_OTHERS = 2


def plays_by_shape(view: SeatView) -> dict[Shape, list[Play]]:
    """All that can be played now with no wild card spent needlessly, weakest first."""
    shapes: dict[Shape, list[Play]] = {}
    if view.public.phase is Phase.PLAYING:
        held = best_plan(view.hand, view.public.level).holding
        for form in filter(held.is_thrifty, forms_open_to(view)):
            shapes.setdefault(form.shape, []).append(held.play(form))
    return shapes


def hints(view: SeatView) -> list[Play]:
    """An answer of each shape, rank and size or, on a lead, the plan's plays. Going out comes first."""
    if view.public.phase is not Phase.PLAYING:
        return []
    level, plan = view.public.level, best_plan(view.hand, view.public.level)
    if view.public.to_beat is None:
        whole_hand = readings(view.hand, level)[-1:] if len(plan.groups) > 1 else []
        return whole_hand + sorted(plan.groups, key=lambda play: _in_lead_order(play, level))
    best: dict[tuple[bool, tuple[int, int]], tuple[float, Play]] = {}
    for play, damage in _weighed(view, plan).items():
        key = play.is_bomb, power(play, level)
        best[key] = min(best.get(key, (damage, play)), (damage, play))
    ordered = sorted(best, key=lambda key: (key[0], best[key][0] > _HARMLESS, key[1]))
    return sorted((best[key][1] for key in ordered), key=lambda play: play.size < len(view.hand))


def suggestions(view: SeatView, limit: int) -> list[Play]:
    """The `limit` likeliest plays, laid out as a player would look for them: short and low first."""
    if view.public.phase is not Phase.PLAYING:
        return []
    level = view.public.level
    costs = {
        play: damage + _LOW_FIRST * power(play, level)[1] - 100 * (play.size == len(view.hand))
        for play, damage in _weighed(view, best_plan(view.hand, level)).items()
    }
    offered: list[Shape | None] = []
    for play in sorted(costs, key=costs.__getitem__):
        kind = None if play.is_bomb else play.shape
        costs[play] += _SAME_AGAIN * offered.count(kind)
        offered.append(kind)
    likeliest = sorted(costs, key=costs.__getitem__)
    bombs = [play for play in likeliest if play.is_bomb]
    if len(bombs) < len(likeliest):
        likeliest = [play for play in likeliest if play not in bombs[_BOMBS_BESIDE_OTHERS:]]
    return sorted(likeliest[:limit], key=lambda play: in_play_order(play, level))


def gifts(view: SeatView) -> Cards:
    """The cards that may be given now, from the one that would be missed least."""
    if not (cards := givable(view)):
        return ()
    level, plan = view.public.level, best_plan(view.hand, view.public.level)

    def loss(card: int) -> tuple[bool, float, int]:
        rank = RANK_OF[card]
        costs = [cost for cost, held in plan.holding.spending_order.get(rank, ()) if held == card]
        single = Form(ranks_of((card,), level), Shape.SINGLE, rank)
        damage = plan.damage(single) + _LOW_FIRST * STRENGTH[level][rank]
        return plan.holding.keep.count(card) >= len(costs), damage, min(costs, default=0)

    return tuple(sorted(cards, key=loss))


def _weighed(view: SeatView, plan: "Plan") -> dict[Play, float]:
    """The plays worth a thought, each with its damage to the plan."""
    level, over, held = view.public.level, view.public.over, plan.holding
    planned = {_likeness(play, level): play for play in plan.groups if not over or beats(play, over, level)}
    weighed = dict.fromkeys(planned.values(), 0.0)
    forms = [form for form in forms_open_to(view) if held.is_thrifty(form) or form.size == len(view.hand)]
    for form in _with_few_full_houses(forms, plan):
        if (form.ranks, form.shape) not in planned:
            weighed[held.play(form)] = plan.damage(form)
    return weighed


def _with_few_full_houses(forms: list[Form], plan: "Plan") -> list[Form]:
    """Each trio keeps the pairs that it would cost least to carry."""
    by_trio: dict[str, list[Form]] = {}
    for form in forms:
        if form.shape is Shape.FULL_HOUSE:
            by_trio.setdefault(form.ranks[:3], []).append(form)
    pairs = {house.ranks[3:] for houses in by_trio.values() for house in houses}
    costs = {pair: _cost_of_carrying(pair, plan) for pair in pairs}
    kept = [form for form in forms if form.shape is not Shape.FULL_HOUSE]
    for houses in by_trio.values():
        kept += sorted(houses, key=lambda house: costs[house.ranks[3:]])[:_PAIR_CHOICES]
    return kept


def _likeness(play: Play, level: str) -> tuple[str, Shape]:
    return ranks_of(play.cards, level), play.shape


def _cost_of_carrying(ranks: str, plan: "Plan") -> float:
    level = plan.holding.level
    pair = Form(ranks, Shape.PAIR, ranks[0].replace(WILD, level))
    return plan.damage(pair) - plan.burden(pair)


def _in_lead_order(play: Play, level: str) -> tuple[int, int, int]:
    tier, place = power(play, level)
    return tier, place, -play.size

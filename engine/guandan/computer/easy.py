"""The computer that plays by rules of thumb. It is also the autopilot."""

from engine.guandan.actions import Pass
from engine.guandan.advice.hints import hints
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import ranks_of
from engine.guandan.match import after, partner_of
from engine.guandan.plays import Form, Play, Shape, power
from engine.guandan.view import SeatView

LEVEL_CARD = 12  # its place among the ranks
NEARLY_OUT = 7  # cards
HIGH = 8  # a play from this place up is left to the partner who made it
AFFORDABLE = 0.9  # the most turns that an answer may cost the plan, until an opponent is nearly out
FEEDS = {1: Shape.SINGLE, 2: Shape.PAIR}  # by the partner's cards


def choose_play(view: SeatView) -> Play | Pass:
    plays = hints(view)
    if plays and plays[0].size == len(view.hand):
        return plays[0]
    return _answer(view, plays) if view.public.to_beat else _lead(view, plays)


def _lead(view: SeatView, planned: list[Play]) -> Play:
    counts, level = view.public.counts, view.public.level
    held, ordinary = best_plan(view.hand, level).holding, [play for play in planned if not play.is_bomb]
    if whole := [form for form in held.forms() if form.size == len(view.hand)] if len(view.hand) <= 6 else []:
        return held.play(whole[-1])
    partner, next_seat = counts[partner_of(view.seat)], counts[after(view.seat)]
    if partner in FEEDS and partner != next_seat:
        feed = next(filter(held.is_thrifty, held.of_shape(FEEDS[partner])), None)
        if feed and power(feed, level)[1] < HIGH:
            return held.play(feed)
    if len(planned) == 2 == len(ordinary) and power(ordinary[1], level)[1] >= LEVEL_CARD:
        return ordinary[1]
    safe = [play for play in ordinary if play.size not in _opponents_cards(view)]
    return safe[0] if safe else ordinary[-1] if ordinary else planned[0]


def _answer(view: SeatView, plays: list[Play]) -> Play | Pass:
    public, level = view.public, view.public.level
    assert public.to_beat and public.over
    plan, over = best_plan(view.hand, level), public.over
    ordinary = [play for play in plays if not play.is_bomb]
    damage = {play: plan.damage(Form(ranks_of(play.cards, level), play.shape, play.rank)) for play in plays}
    if ordinary and public.counts[after(view.seat)] == over.size and power(over, level)[1] < LEVEL_CARD:
        return max(ordinary, key=lambda play: power(play, level))  # the next player could go out on it
    if public.to_beat.seat == partner_of(view.seat):
        sheds = [play for play in ordinary if damage[play] < 0.1 and power(play, level)[1] <= HIGH]
        needs_the_lead = public.counts[public.to_beat.seat] <= NEARLY_OUT
        return sheds[0] if sheds and over.size <= 2 and not needs_the_lead else Pass()
    danger = 0 < public.counts[public.to_beat.seat] <= NEARLY_OUT
    last_run = sum(not play.is_bomb for play in plan.groups) <= 1
    for play in plays:
        if damage[play] <= AFFORDABLE * (1 + danger) and (danger or last_run or not play.is_bomb):
            return play
    return Pass()


def _opponents_cards(view: SeatView) -> tuple[int, int]:
    return view.public.counts[after(view.seat)], view.public.counts[partner_of(after(view.seat))]

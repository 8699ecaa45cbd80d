"""What is due in a round, worked out afresh each time from what is stored."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from bot.services.events.event import Event, Night
from bot.services.events.pairing import Chairs, pair, pair_teams
from engine.games import GAMES


def with_next_round(night: Night, now: float) -> Event:
    """Chance orders the first round, and those who are level."""
    event, present = night.event, night.present(now)
    rng = Random(f"{event.secret}:{event.round}")
    points = {standing.account_id: standing.points for standing in night.standings}
    ranked = sorted(rng.sample(present, len(present)), key=lambda who: -points.get(who, 0))
    past = [chairs for groups in event.seating for chairs in groups]
    game = GAMES[event.game_name]
    if game.teams:
        groups = pair_teams(ranked, night.partners, past, game.teams, event.duplicate, rng)
    else:
        groups = pair(ranked, past, game.seats, event.duplicate, rng)
    ends_at = now + 60 * event.minutes if event.minutes else None
    return replace(event, seating=(*event.seating, tuple(groups)), round_ends_at=ends_at)


def line_ups(night: Night, now: float) -> dict[int, Chairs]:
    """For each group that has another hand to be dealt. A computer has the chair of whoever is away."""
    event, present = night.event, set(night.present(now))
    return {
        group: tuple(who if who in present else None for who in chairs)
        for group, chairs in event.groups.items()
        if present.intersection(chairs)
        and night.next_deal(group) <= event.hands
        and not event.out_of_time(now)
    }


def with_late_comers(night: Night, now: float) -> Event:
    """Each takes a computer's chair if one is left. That of someone who is away is kept for them."""
    event, present, partners = night.event, night.present(now), night.partners
    groups = {group: event.groups[group] for group in line_ups(night, now)}
    seated = {who for chairs in event.groups.values() for who in chairs}
    for who in (each for each in present if each not in seated):
        partner = partners.get(who) if partners.get(who) in present else None
        free = {
            group: places[0]
            for group, chairs in groups.items()
            if (places := _free_chairs(event, chairs, partner, partner in seated))
        }
        if free:
            group = min(free, key=lambda g: (-groups[g].count(None), night.next_deal(g), len(groups[g])))
            chairs, place = groups[group], free[group]
            groups[group] = (*chairs[:place], who, *chairs[place + 1 :])
            seated.add(who)
    return event.with_groups(groups)


def _free_chairs(event: Event, chairs: Chairs, partner: int | None, partner_is_seated: bool) -> list[int]:
    """One of a pair sits only opposite the other, or where the other can follow."""
    game = GAMES[event.game_name]
    free = [place for place, who in enumerate(chairs) if who is None]
    if partner:
        wanted = {None, partner} if partner_is_seated else {None}
        sides = (seats for seats in game.teams if {chairs[seat] for seat in seats} == wanted)
        return [place for seats in sides for place in seats if place in free]
    return [*free, len(chairs)] if len(chairs) < max(game.seats) and not event.duplicate else free


def deals_finished_by_all(night: Night, active: Collection[int]) -> int:
    return min(
        (max(night.finished.get(group, 0), night.opened) for group in active), default=night.event.hands
    )

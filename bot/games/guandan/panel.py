"""What a seat sees: the other three, its own hand, and what it is asked to do. It fits a phone's screen."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.content import Part
from bot.games.counter import counter
from bot.games.guandan import refusals, table, tribute
from bot.games.guandan.controls import playing
from bot.games.guandan.picking import Browsing, Picked, read_draft
from bot.games.guandan.words import as_held, as_played, play_faces, play_name, team_mark
from bot.games.trick_words import to_follow
from bot.locales import _
from bot.messages.game_ui import LAYOUT, Blocks, Controls, PanelSections
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import button
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.cards import Card, Cards
from engine.guandan.actions import forms_open_to
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import RANK_OF, WILD_CARD
from engine.guandan.match import SEATS, after, partner_of
from engine.guandan.view import Move, Phase, SeatView

BY_PLAN, BY_RANK = f"{LAYOUT} plan", f"{LAYOUT} rank"

# What a phone's line has room for, and the gap between two groups, in cards.
_LINE, _GAP = 11.4, 0.35
_BETWEEN_GROUPS = "\N{EN SPACE}"


def sections(seats: SeatNames, view: SeatView, controls: Controls, draft: str) -> PanelSections:
    public, moves = view.public, table.trick(view.public)
    top, own_move, by_plan = _others(seats, view, moves), moves.get(view.seat), controls.layout == BY_PLAN
    if not view.hand:
        waiting = _("You are out. You win or lose with your partner.")
        return PanelSections(top, [_heading(seats, view, own_move)], prompt=waiting)
    choosing = read_draft(view, draft) if public.phase is Phase.PLAYING else None
    picked = choosing if isinstance(choosing, Picked) else Picked()
    hand = [lines(_heading(seats, view, own_move), *_cards(seats.faces, view, picked, by_plan))]
    tools = [_arrange(controls, by_plan)]
    if public.phase is not Phase.PLAYING:
        choices = tribute.choices(view, controls, seats.faces, draft)
        return PanelSections(top, hand, choices, tools, tribute.prompt(seats, view))
    in_turn = public.turn == view.seat
    forms = forms_open_to(view) if in_turn else []
    prompt = _verdict(seats, choosing) or (_task(seats, view, bool(forms)) if in_turn else "")
    return PanelSections(top, hand, playing(view, controls, seats.faces, choosing, forms), tools, prompt)


def _others(seats: SeatNames, view: SeatView, moves: dict[int, Move]) -> Blocks:
    public, partner = view.public, partner_of(view.seat)
    levels = table.team_levels(public.standing.levels) if public.standing.played else ""
    others = table.seat_lines(seats, public, moves, (after(view.seat), partner, after(partner)), partner)
    return [lines(dots(table.level_line(seats, public), levels), tribute.news(seats, public), others)]


def _task(seats: SeatNames, view: SeatView, can_play: bool) -> str:
    last = view.public.to_beat
    if last and last.play:
        partners = last.seat == partner_of(view.seat)
        return to_follow(seats.names[last.seat], play_name(last.play), partners, can_play)
    if view.public.partners_lead:
        return _("Your partner is out, so the lead is yours: play anything.")
    return _("You lead: play anything.")


def _verdict(seats: SeatNames, picked: Picked | Browsing | None) -> str:
    if not isinstance(picked, Picked):
        return ""
    if picked.refusal:
        return small(f"⚠️ {refusals.explain(seats, picked.refusal)}")
    if picked.question and picked.question.unnamed_wild:
        return _("Only a wild card makes that play. Do you want to spend it?")
    if len(picked.plays) > 1:
        return _("That can be played in more than one way. Which do you mean?")
    return _("Those cards can be played only as a bomb. Do you want to spend it?") if picked.question else ""


def _arrange(controls: Controls, by_plan: bool) -> Part:
    if by_plan:
        return button(_("By rank"), controls.draft(BY_RANK))
    return button(_("Arrange"), controls.draft(BY_PLAN))


def _heading(seats: SeatNames, view: SeatView, move: Move | None) -> str:
    public, seat = view.public, view.seat
    played = move and move.play and _("You played {cards}", cards=play_faces(seats, move.play, public.level))
    return lines(
        dots(f"{team_mark(seat)} **{_('Your hand')}**", table.held(public, seat)),
        small(dots(played, table.remark(seats, public, seat, move))),
    )


def _cards(faces: CardFaces, view: SeatView, picked: Picked, by_plan: bool) -> list[str]:
    level = view.public.level
    raised = as_played(picked.plays[0], level) if len(picked.plays) == 1 else as_held(picked.cards, level)
    groups = [as_held(group, level) for group in _without(_groups(view, by_plan), picked.cards)]
    # The caption costs a line, so it goes after a match's first round, unless the cards are text too.
    starting = not view.public.standing.played and len(view.public.history) < len(SEATS)
    return [
        f"⬆️ {faces.cards(raised)}" if raised else "",
        *_fan(faces, groups),
        counter(view.counter, starting or not faces.uploaded),
    ]


def _groups(view: SeatView, by_plan: bool) -> list[Cards]:
    if by_plan:
        return [play.cards for play in best_plan(view.hand, view.public.level).groups]
    wild = WILD_CARD[view.public.level]
    return [tuple(group) for _kind, group in groupby(view.hand, lambda card: card == wild or RANK_OF[card])]


def _without(groups: Sequence[Cards], picked: Cards) -> Iterable[Cards]:
    """A group that has been picked whole goes whole, and leaves the twins of its cards where they are."""
    whole = sorted(picked)
    for at, group in enumerate(groups):
        if sorted(group) == whole:
            return [*groups[:at], *groups[at + 1 :]]
    kept = [[*group] for group in groups]
    for card in picked:
        next(group for group in reversed(kept) if card in group).remove(card)
    return [tuple(group) for group in kept if group]


def _fan(faces: CardFaces, groups: Sequence[Sequence[Card]]) -> list[str]:
    """No group is split between two lines. Cards as text are wide, and just wrap."""
    if not faces.uploaded:
        return [dots(*map(faces.cards, groups))]
    rows: list[list[str]] = []
    room = 0.0
    for group in groups:
        if len(group) > room:
            rows.append([])
            room = _LINE
        rows[-1].append(faces.cards(group))
        room -= len(group) + _GAP
    return [f"### {_BETWEEN_GROUPS.join(row)}" for row in rows]

"""Conceding takes two presses, and the second is on a button that names the cost."""

from bot.content import Part
from bot.locales import N_, _, ngettext
from bot.messages.game_ui import Blocks, Controls, PanelSections
from bot.messages.kit.components import Style, button, row
from bot.messages.kit.markdown import lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.actions import Concede, answer, is_asked
from engine.doudizhu.conceding import asked_seat, cost, least_multiplier, why_not_concede
from engine.doudizhu.scoring import is_spring
from engine.doudizhu.view import PublicView, SeatView

_DRAFT, _ANSWERING = "concede", "agree"
_COST = N_("You would lose **{cost}**.")
_WITH_A_SPRING = N_("You would lose **{cost}**, with ×2 for the spring that is still possible.")
_WORST = N_("Bombs and rockets that the winners still hold count too, and could raise that to {cost}.")
_ASKING = N_("Your partner must agree, and the table sees that you asked. Play goes on meanwhile.")


def is_confirming(view: SeatView, draft: str) -> bool:
    wanted = draft == _DRAFT or (draft == _ANSWERING and is_asked(view))
    return wanted and not why_not_concede(view.public, view.seat)


def confirmation(
    seats: SeatNames, view: SeatView, controls: Controls, top: Blocks, hand: Blocks
) -> PanelSections:
    """Back is where Concede was, so that a double tap gives nothing up."""
    public, seat = view.public, view.seat
    least, most = cost(public, seat)
    ends_it = seat == public.landlord or is_asked(view)
    label = _(N_("Concede: lose {cost:,}") if ends_it else N_("Ask to concede: lose {cost:,}"), cost=least)
    label = _("{label} or more", label=label) if most > least else label
    action = answer(view, True) if is_asked(view) else Concede(least_multiplier(public, seat))
    question = lines(
        f"🏳️ **{_('Give up this hand?')}**",
        _(_WITH_A_SPRING if is_spring(public, seat != public.landlord) else _COST, cost=amount(seats, least)),
        _(_WORST, cost=amount(seats, most)) if most > least else "",
        "" if ends_it else small(_(_ASKING)),
    )
    back = button(_("Back"), controls.draft("back"), Style.BLUE)
    return PanelSections(top, hand, [question, row(button(label, controls.move(action), Style.RED))], [back])


def concede_button(view: SeatView, controls: Controls) -> Part:
    return button(_("Concede"), controls.draft(_DRAFT), enabled=not why_not_concede(view.public, view.seat))


def partners_question(seats: SeatNames, view: SeatView, controls: Controls) -> Blocks:
    """It goes above the other controls, so that none of them moves."""
    if view.public.offer is None or not is_asked(view):
        return []
    agree = button(_("Concede too…"), controls.draft(_ANSWERING))
    return [
        "🏳️ " + _("**{name}** wants to give up. Do you agree?", name=seats.names[view.public.offer]),
        row(button(_("Keep playing"), controls.move(answer(view, False)), Style.BLUE), agree),
    ]


def news(seats: SeatNames, public: PublicView, reader: int | None) -> str:
    if public.offer is not None:
        asked = _("{name} has asked their partner to concede.", name=seats.names[public.offer])
        return "" if reader == asked_seat(public) else small(f"🏳️ {asked}")
    if len(public.history) < public.next_offer:
        return small(_("The peasants did not concede, and play on."))
    return ""


def amount(seats: SeatNames, count: int) -> str:
    if seats.practice:
        return ngettext("{count} point", "{count} points", count)
    return ngettext("{count:,} chip", "{count:,} chips", count)

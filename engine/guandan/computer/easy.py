"""The computer that plays by rules of thumb. It is also the autopilot."""

from engine.guandan.actions import Action, Give, Pass, forms_open_to, givable, play_for
from engine.guandan.match import partner_of
from engine.guandan.plays import power
from engine.guandan.view import SeatView


def choose(view: SeatView) -> Action:
    public = view.public
    if cards := givable(view):
        return Give(cards[-1])
    forms = forms_open_to(view)
    if not forms or (public.to_beat and public.to_beat.seat == partner_of(view.seat)):
        return Pass()
    return play_for(view, min(forms, key=lambda form: (power(form, public.level), -form.size)))

"""A seat's cards, and a button with its price for everything that it may do."""

import math

from bot.content import Part
from bot.games.buttons import move_button
from bot.games.zhajinhua import table
from bot.games.zhajinhua.words import CATEGORIES, named_hand
from bot.locales import N_, _
from bot.messages.game_ui import Blocks, Controls, PanelSections
from bot.messages.kit.components import Style, button, row, rows
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.cards import Cards
from engine.zhajinhua.actions import (
    RAISES,
    Action,
    AllIn,
    Call,
    CallOn,
    Compare,
    Fold,
    Look,
    Raise,
    Show,
    StopCalling,
)
from engine.zhajinhua.hands import category, standing
from engine.zhajinhua.prices import call_price, calls_by_order, may_show, prices
from engine.zhajinhua.rules import MOST_ANTES_IN_A_STACK
from engine.zhajinhua.view import SeatView

ASKING_WHOM = "compare"

_TWO_THREE_FIVE = {
    "trips": N_("beats only three of a kind"),
    "aces": N_("beats only three aces"),
    "off": N_("the lowest hand"),
}


def sections(seats: SeatNames, view: SeatView, controls: Controls, draft: str) -> PanelSections:
    public = view.public
    top, hand = table.table(seats, public, brief=True), _hand(seats, view)
    if view.seat not in public.live:
        return PanelSections(top, hand)
    # Out of turn the buttons stay, greyed, with the prices as they stand.
    offers, by_order = prices(view._replace(public=public._replace(turn=view.seat))), calls_by_order(view)
    in_turn = public.turn == view.seat and not by_order
    if Call() in offers:
        offers[CallOn()] = offers[Call()]

    def offer(action: Action) -> Part:
        label, style = _label(view, action)
        price = f"{offers[action]:,}" if action in offers else ""
        return move_button(controls, dots(label, price), action, in_turn and action in offers, style)

    opponents = [Compare(seat) for seat in sorted(public.opponents(view.seat))]
    compare, whom, prompt = offer(opponents[0]), [], _prompt(view, offers)
    if in_turn and len(opponents) > 1 and opponents[0] in offers:
        compare = button(compare["label"], controls.draft(ASKING_WHOM), Style.RED)
        if draft == ASKING_WHOM:
            # The opponents go above and Back takes Compare's place, so a second tap on either costs nothing.
            whom = rows([_opponent(seats, controls, action, offers[action]) for action in opponents])
            compare, prompt = button(_("Back"), controls.draft("back")), _("Compare with whom? A tie loses.")
    # All in does not take the place of Call, which is tapped from habit.
    challenge = offer(AllIn()) if AllIn() in offers else compare
    order = (
        button(_("Stop calling"), controls.move(StopCalling()), Style.BLUE) if by_order else offer(CallOn())
    )
    choices = [*whom, row(offer(Call()), challenge), *rows([*map(offer, RAISES)], 2), row(order)]
    # Fold may end the hand, so it keeps out of the first place, where Play again will be.
    tools = [
        move_button(controls, _("Look · free"), Look(), Look() in offers, Style.BLUE),
        button(_("Fold · free"), controls.move(Fold())),
    ]
    return PanelSections(top, hand, choices, tools, lines(_order(view), prompt if in_turn else ""))


def afterwards(view: SeatView, controls: Controls) -> list[Part]:
    return [button(_("Show my cards"), controls.move(Show()))] if may_show(view.public, view.seat) else []


def private_result(seats: SeatNames, view: SeatView) -> Blocks:
    own = _("Your hand: {hand}", hand=named_hand(seats, view.hand))
    compared = (f"⚔️ {seats.names[seat]} {named_hand(seats, cards)}" for seat, cards in view.compared)
    return [lines(own, *compared)]


def _label(view: SeatView, action: Action) -> tuple[str, Style]:
    match action:
        case Raise(antes):
            return _("Raise to {bet:,}", bet=antes * view.public.ante), Style.GREY
        case Compare():
            return _("Compare"), Style.RED
        case AllIn():
            return _("All in"), Style.RED
        case CallOn():
            return _("Call to the end"), Style.GREY
    return _("Call"), Style.GREEN


def _order(view: SeatView) -> str:
    if not view.order:
        return ""
    if calls_by_order(view):
        return "🔁 " + _("You call for {price:,} on every turn, until the price rises.", price=view.order)
    if (price := call_price(view.public, view.seat)) > view.order:
        return "✋ " + _("Call to the end has stopped, because a call now costs {price:,}.", price=price)
    return "✋ " + _("Call to the end has stopped, because you cannot pay for another call.")


def _opponent(seats: SeatNames, controls: Controls, action: Compare, price: int) -> Part:
    label = _("Compare with {name} · {price:,}", name=seats.labels[action.defender], price=price)
    return button(label, controls.move(action), Style.RED)


def _prompt(view: SeatView, offers: dict[Action, int]) -> str:
    if AllIn() not in offers:
        return small(_("After the dot is what you pay."))
    player = view.public.seats[view.seat]
    words = _(
        "You cannot pay to call. All in compares you with everyone. "
        "Win, and you take up to {most:,} from each, twice what you put in; the rest goes back.",
        most=2 * (player.paid + player.stack),
    )
    return small(words)


def _hand(seats: SeatNames, view: SeatView) -> Blocks:
    player = view.public.seats[view.seat]
    stack = _("You are out of this hand.") if player.out else _stack(view, seats.practice)
    if not view.hand:
        hint = "" if player.out else _("After you look, you pay double.")
        return [lines(f"# {seats.faces.backs(3)}", small(stack), small(hint))]
    rank = dots(f"**{_(CATEGORIES[category(view.hand)])}**", _beats(view, view.hand))
    return [lines(f"# {seats.faces.cards(view.hand)}", rank, small(stack))]


def _stack(view: SeatView, practice: bool) -> str:
    """Says why it is less than the player's balance, if it may be."""
    player, most = view.public.seats[view.seat], MOST_ANTES_IN_A_STACK
    limit = _("limit {count} stakes a hand", count=most)
    at_limit = not practice and player.paid + player.stack == most * view.public.ante
    return dots(_("{chips:,} left to bet", chips=player.stack), limit if at_limit else "")


def _beats(view: SeatView, hand: Cards) -> str:
    if not (share := standing(hand).share_beaten):
        return _(_TWO_THREE_FIVE[view.public.rules.two_three_five])
    # Rounded down, so that no hand claims to beat all the others.
    return _("beats {share}% of hands", share=math.floor(1000 * share) / 10)

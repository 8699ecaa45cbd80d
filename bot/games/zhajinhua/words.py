"""Hands and actions, in the words that players use."""

from bot.locales import N_, _
from bot.messages.kit.markdown import dots
from bot.messages.kit.seat_names import SeatNames
from engine.cards import Cards
from engine.zhajinhua.actions import AllIn, Call, Compare, Fold, Look, Raise
from engine.zhajinhua.hands import Category, category
from engine.zhajinhua.view import Event, PublicView, Result

CATEGORIES = {
    Category.TRIPS: N_("Three of a kind"),
    Category.STRAIGHT_FLUSH: N_("Straight flush"),
    Category.FLUSH: N_("Flush"),
    Category.STRAIGHT: N_("Straight"),
    Category.PAIR: N_("Pair"),
    Category.HIGH: N_("High card"),
}


def named_hand(seats: SeatNames, cards: Cards) -> str:
    return dots(seats.faces.cards(cards), _(CATEGORIES[category(cards)]))


def shown_by_choice(seats: SeatNames, ended: Result, seat: int) -> str:
    return _("🃏 {name} shows {hand}", name=seats.names[seat], hand=named_hand(seats, ended.shown[seat]))


def narrate(seats: SeatNames, public: PublicView, event: Event) -> str:
    about = {"name": seats.names[event.seat], "price": event.price}
    match event.action:
        case Look():
            return _("{name} looked.", **about)
        case Fold() if seats.timed_out[event.seat]:
            return _("⏰ {name} ran out of time, and is out.", **about)
        case Fold():
            return _("{name} folded.", **about)
        case Call():
            return _("{name} called for {price:,}.", **about)
        case Raise(antes):
            return _("{name} raised the bet to {bet:,}, paying {price:,}.", bet=antes * public.ante, **about)
        case Compare(defender):
            words = N_("⚔️ {name} compared with {other}, and won.") if event.won else _LOST_COMPARE
            return _(words, other=seats.names[defender], **about)
        case AllIn():
            return _(N_("🔥 {name} went all in, and beat everyone.") if event.won else _LOST_ALL_IN, **about)


_LOST_COMPARE = N_("⚔️ {name} compared with {other}, and lost.")
_LOST_ALL_IN = N_("🔥 {name} went all in, and lost.")

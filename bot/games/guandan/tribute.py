"""Tribute: what everyone is told of it, and the controls of those who must give a card."""

from collections.abc import Iterable

from bot.games.buttons import packed
from bot.games.guandan.picking import OPTIONS_IN_A_MENU
from bot.games.guandan.words import as_held
from bot.games.trick_words import card_label
from bot.locales import N_, _, listed, ngettext
from bot.messages.game_ui import Blocks, Controls
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import Style, button, menu, option
from bot.messages.kit.markdown import lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.cards import CARD_NAMES, Card
from engine.guandan.actions import Give, givable
from engine.guandan.advice.hints import gifts
from engine.guandan.cards import RANK_OF, WILD_CARD
from engine.guandan.match import SEATS
from engine.guandan.view import Gift, Phase, PublicView, SeatView

SUGGESTED_GIFTS = 4


def news(seats: SeatNames, public: PublicView) -> str:
    """It stays for a whole round, since a computer leads before anyone could have read it."""
    if len(public.history) >= len(SEATS) or not public.payers:
        return ""
    payers = listed(seats.names[seat] for seat in public.payers)
    if public.refused:
        return small(_("No tribute: both big jokers are with {names}.", names=payers))
    if public.phase is Phase.TRIBUTE:
        owed = ngettext("{names} owes tribute.", "{names} owe tribute.", len(public.payers), names=payers)
        return small(owed)
    told = paid(seats, public)
    for at, gift in enumerate(public.returns):
        back = seats.faces.cards(as_held([gift.card], public.level))
        told[at] = _("{paid}, and gets {card}", paid=told[at], card=back)
    return lines(*map(small, told))


def paid(seats: SeatNames, public: PublicView) -> list[str]:
    return _told(N_("{giver} pays {taker} {card}"), seats, public.tributes, public.level)


def returned(seats: SeatNames, public: PublicView) -> list[str]:
    return _told(N_("{giver} gives {taker} back {card}"), seats, public.returns, public.level)


def _told(words: str, seats: SeatNames, given: Iterable[Gift], level: str) -> list[str]:
    names, faces = seats.names, seats.faces
    return [
        _(words, giver=names[giver], taker=names[taker], card=faces.cards(as_held([card], level)))
        for giver, taker, card in given
    ]


def prompt(seats: SeatNames, view: SeatView) -> str:
    public = view.public
    if view.chosen is not None:
        return _("You chose {card}. Both cards are given together.", card=seats.faces.card(view.chosen))
    if view.seat not in public.waiting:
        return ""
    if public.phase is Phase.RETURN:
        payer = next(gift.giver for gift in public.tributes if gift.taker == view.seat)
        return _("Give {name} back one of your low cards.", name=seats.names[payer])
    first = seats.names[public.standing.order[0]]
    owed = _("You were last, so you pay {name} your highest card.", name=first)
    if len(public.payers) > 1:
        owed = _("The winners were first and second, so you and your partner each pay your highest card.")
    return lines(owed, small(_("Wild cards are never paid.")) if WILD_CARD[public.level] in view.hand else "")


def _suggested(view: SeatView) -> list[Card]:
    """One of each rank, unless there are so few that all fit."""
    cards = [*gifts(view)]
    if len(cards) > SUGGESTED_GIFTS:
        ranks = [RANK_OF[card] for card in cards]
        cards = [cards[ranks.index(rank)] for rank in dict.fromkeys(ranks)]
    return cards[:SUGGESTED_GIFTS]


def choices(view: SeatView, controls: Controls, faces: CardFaces, draft: str) -> Blocks:
    """A card from the menu is only picked, since a slip of the thumb could not be taken back."""
    allowed = givable(view)
    picked = [card for card in allowed if draft.split()[2:] == [CARD_NAMES[card]]]
    buttons = [
        button(_("Give {card}", card=card_label(card)), controls.move(Give(card)), Style.GREEN)
        for card in picked or _suggested(view)
    ]
    if len(allowed) <= SUGGESTED_GIFTS:
        return packed(buttons)
    options = [option(card_label(c), CARD_NAMES[c], c in picked, faces.emoji(c)) for c in reversed(allowed)]
    menus = (
        menu(controls.draft(f"gift {start}"), options[start:][:OPTIONS_IN_A_MENU], _("Or another card…"))
        for start in range(0, len(options), OPTIONS_IN_A_MENU)
    )
    return [*packed(buttons), *menus]

"""A panel's rows of controls: the plays on offer, then the card menu, then Pass, Hint and Clear.

A phone holds the panel by its foot, so only the top row may change in height. Bids and Double stand
where the menu will be, so that a second tap on one of them plays nothing.
"""

from collections.abc import Iterable, Sequence

from bot.content import Part
from bot.games import buttons
from bot.games.buttons import move_button, packed
from bot.games.doudizhu.picking import Picked
from bot.games.doudizhu.wild_faces import held, wild_first
from bot.games.doudizhu.words import bid_label, double_label, play_emoji, play_label, play_name
from bot.games.trick_words import card_label
from bot.locales import _, remembered
from bot.messages.game_ui import Blocks, Controls
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import Style, button, menu, option, row
from engine.cards import CARD_NAMES, Card, Cards
from engine.doudizhu.actions import (
    Action,
    Bid,
    Double,
    OpenHand,
    Pass,
    PlayCards,
    action_for_play,
    legal_actions,
    may_open_hand,
)
from engine.doudizhu.bidding import allowed_bids
from engine.doudizhu.plays.catalogue import Play
from engine.doudizhu.view import SECRET, SeatView


def bidding(view: SeatView, controls: Controls) -> Blocks:
    mode, bids = view.public.rules.bidding, view.public.bids
    no, *yes = ((bid_label(mode, bids, value), Bid(value)) for value in allowed_bids(mode, ()))
    return _yes_or_no(view, controls, yes, no)


def doubling(view: SeatView, controls: Controls) -> Blocks:
    choices = range(3 if view.public.rules.doubling == SECRET else 2)
    no, *yes = ((double_label(doubles), Double(doubles)) for doubles in choices)
    return _yes_or_no(view, controls, yes, no)


def playing(
    view: SeatView, controls: Controls, faces: CardFaces, picked: Picked, offered: Sequence[Play]
) -> Blocks:
    """Nothing is `offered` out of turn, or when the last play cannot be beaten."""
    return [
        *plays_and_picker(view, controls, faces, picked, offered, _open_hand(view, controls)),
        row(
            pass_button(view, controls, bool(offered)),
            button(_("Hint"), controls.draft(f"hint {picked.hint + 1}"), enabled=bool(offered)),
            button(_("Clear"), controls.draft("clear"), enabled=bool(picked.cards)),
        ),
    ]


def plays_and_picker(
    view: SeatView,
    controls: Controls,
    faces: CardFaces,
    picked: Picked,
    offered: Sequence[Play],
    others: Sequence[Part] = (),
) -> Blocks:
    plays = _picked(view, controls, picked) or [_suggestion(view, controls, play) for play in offered]
    return [
        *packed([*plays, *others] or [move_button(controls, _("Play"), None, False)]),
        _picker(view, controls, faces, picked.cards),
    ]


def _yes_or_no(
    view: SeatView, controls: Controls, yes: Iterable[tuple[str, Action]], no: tuple[str, Action]
) -> Blocks:
    legal = legal_actions(view)
    return [
        row(*(move_button(controls, label, action, action in legal, Style.GREEN) for label, action in yes)),
        row(move_button(controls, *no, bool(legal))),
    ]


def _picked(view: SeatView, controls: Controls, picked: Picked) -> list[Part]:
    return [
        move_button(
            controls,
            _("Play {play}", play=play_name(play)),
            PlayCards(picked.cards, play.shape),
            view.public.turn == view.seat,
            Style.RED if play.is_bomb else Style.GREEN,
        )
        for play in picked.plays
    ]


def _suggestion(view: SeatView, controls: Controls, play: Play) -> Part:
    style = Style.RED if play.is_bomb else Style.GREEN
    return button(play_label(play), controls.move(action_for_play(view, play)), style, play_emoji(play))


def _open_hand(view: SeatView, controls: Controls) -> list[Part]:
    public = view.public
    if public.history or view.seat != public.landlord or public.rules.cap == 1:
        return []
    return [move_button(controls, _("Open hand ×2"), OpenHand(), may_open_hand(public, view.seat))]


def pass_button(view: SeatView, controls: Controls, can_play: bool) -> Part:
    last = view.public.to_beat if view.public.turn == view.seat else None
    partner_winning = last is not None and view.public.same_side(last.seat, view.seat)
    return buttons.pass_button(controls, Pass(), last is not None, can_play, partner_winning)


def _picker(view: SeatView, controls: Controls, faces: CardFaces, picked: Cards) -> Part | None:
    wild = view.public.wild
    options = (
        _card_option(card, face, card in picked, faces, faces.uploaded)
        for card, face in zip(wild_first(view.hand, wild), held(view.hand, wild), strict=True)
    )
    invitation = _("Or pick any cards…") if view.public.turn == view.seat else _("Pick cards while you wait…")
    return menu(controls.draft("pick"), options, invitation, several=True)


@remembered
def _card_option(card: Card, face: Card, chosen: bool, faces: CardFaces, _uploaded: bool) -> Part:
    return option(card_label(face), CARD_NAMES[card], chosen, faces.emoji(face))

"""A panel's rows of controls: plays at one tap, then a menu of shapes or of cards, then Pass and Hint.

A phone holds the panel by its foot, so only the upper rows change in height.
"""

from collections.abc import Sequence
from math import ceil
from string import ascii_letters

from bot.content import Part
from bot.games.buttons import move_button, packed, pass_button
from bot.games.guandan.picking import OPTIONS_IN_A_MENU, Browsing, Picked, letters
from bot.games.guandan.words import (
    SHAPES,
    as_held,
    flush_sign,
    play_label,
    play_name,
    ranks_label,
)
from bot.games.trick_words import card_label, rank_word
from bot.locales import _
from bot.messages.game_ui import Blocks, Controls
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import Style, button, menu, option, row
from engine.cards import Cards
from engine.guandan.actions import Pass, forms_open_to
from engine.guandan.advice.hints import plays_by_shape
from engine.guandan.cards import RANK_OF, WILD_CARD, ranks_of
from engine.guandan.holding import holding
from engine.guandan.match import partner_of
from engine.guandan.plays import Play, Shape
from engine.guandan.view import SeatView

ROWS_ON_A_PAGE = 4
FEW_FULL_HOUSES = 6  # with more, the trio is chosen first


def playing(
    view: SeatView,
    controls: Controls,
    faces: CardFaces,
    choosing: Picked | Browsing | None,
    offered: Sequence[Play],
) -> Blocks:
    """Nothing is `offered` out of turn, or when the last play cannot be beaten."""
    last, in_turn = view.public.to_beat, view.public.turn == view.seat
    partner_winning = last is not None and last.seat == partner_of(view.seat)
    passing = pass_button(controls, Pass(), in_turn and last is not None, bool(offered), partner_winning)
    hinted = choosing.hint if isinstance(choosing, Picked) else -1
    onward = button(_("Hint"), controls.draft(f"hint {hinted + 1}"), enabled=bool(offered))
    clear = button(_("Clear"), controls.draft("clear"))
    likeliest = [_one_tap(view, controls, play) for play in offered]
    if isinstance(choosing, Picked):
        ways = [_confirmation(controls, play, in_turn) for play in choosing.plays]
        pickers = _pickers(view, controls, faces, choosing.cards)
        return [*packed(ways or likeliest), *pickers, row(passing, onward, clear)]
    if choosing and offered and (listed := _of_shape(view, controls, choosing)):
        pages = ceil(len(rows := packed(listed)) / ROWS_ON_A_PAGE)
        page = choosing.page % pages
        if pages > 1:
            turned = controls.draft(choosing._replace(page=page + 1).draft)
            onward = button(f"{_('Next')} · {page + 1}/{pages}", turned)
        shapes = _shapes(view, controls, 0, choosing.shape)
        return [*rows[page * ROWS_ON_A_PAGE :][:ROWS_ON_A_PAGE], shapes, row(passing, onward, clear)]
    return [
        *packed(likeliest),
        _shapes(view, controls, len(offered)) if offered else None,
        row(passing, onward, button(_("Pick cards"), controls.draft("pick"))),
    ]


def _one_tap(view: SeatView, controls: Controls, play: Play) -> Part:
    style = Style.RED if play.is_bomb else Style.GREEN
    return button(play_label(play, view.public.level), controls.move(play), style)


def _confirmation(controls: Controls, play: Play, in_turn: bool) -> Part:
    label = f"{_('Play {play}', play=play_name(play))} {flush_sign(play)}".rstrip()
    return move_button(controls, label, play, in_turn, Style.GREEN)


def _shapes(view: SeatView, controls: Controls, on_show: int, chosen: Shape | None = None) -> Part | None:
    """Left out if it would lead to nothing but the plays on show."""
    forms = [*filter(holding(view.hand, view.public.level).is_thrifty, forms_open_to(view))]
    if len(forms) <= on_show:
        return None
    held = {form.shape for form in forms}
    options = (option(_(words), shape, shape is chosen) for shape, words in SHAPES.items() if shape in held)
    return menu(controls.draft("shape"), options, _("More plays, by shape…"))


def _of_shape(view: SeatView, controls: Controls, browsing: Browsing) -> list[Part]:
    """Those that need no wild card come first."""
    level = view.public.level
    plays = sorted(
        plays_by_shape(view).get(browsing.shape, []), key=lambda p: p.cards.count(WILD_CARD[level])
    )
    if browsing.shape is not Shape.FULL_HOUSE or len(plays) <= FEW_FULL_HOUSES:
        return [_one_tap(view, controls, play) for play in plays]
    if browsing.trio:
        return [_one_tap(view, controls, play) for play in plays if play.rank == browsing.trio]
    trios = {play.rank: ranks_label(ranks_of(play.cards[:3], level)) for play in plays}
    return [
        button(f"{label}+…", controls.draft(Browsing(browsing.shape, 0, rank).draft), Style.BLUE)
        for rank, label in trios.items()
    ]


def _pickers(view: SeatView, controls: Controls, faces: CardFaces, picked: Cards) -> Blocks:
    """A hand too long for a menu has two, and the id of each remembers what was picked in the other."""
    hand, chosen = view.hand, letters(view.hand, picked)
    options = [
        option(card_label(face), letter, letter in chosen, faces.emoji(face))
        for letter, face in zip(ascii_letters, as_held(hand, view.public.level), strict=False)
    ]
    if len(hand) <= OPTIONS_IN_A_MENU:
        return [menu(controls.draft("pick"), options, _("Pick any cards…"), several=True)]
    ranks = [RANK_OF[card] for card in hand]
    middle = ranks.index(ranks[len(hand) // 2])
    menus = []
    for start, end in (0, middle), (middle, len(hand)):
        others = "".join(letter for letter in chosen if letter not in ascii_letters[start:end])
        span = _("Pick from {high} to {low}…", high=rank_word(ranks[start]), low=rank_word(ranks[end - 1]))
        menus.append(menu(controls.draft(f"pick {start}{others}"), options[start:end], span, several=True))
    return menus

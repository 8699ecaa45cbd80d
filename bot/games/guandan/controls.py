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
from engine.guandan.actions import Pass
from engine.guandan.advice.hints import suggestions
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import RANK_OF, WILD
from engine.guandan.holding import holding
from engine.guandan.match import partner_of
from engine.guandan.plays import Form, Play, Shape
from engine.guandan.view import SeatView

SUGGESTED_LEADS, SUGGESTED_ANSWERS = 9, 6
ROWS_ON_A_PAGE = 4
FEW_FULL_HOUSES = 6  # with more, the trio is chosen first


def playing(
    view: SeatView,
    controls: Controls,
    faces: CardFaces,
    choosing: Picked | Browsing | None,
    forms: list[Form],
) -> Blocks:
    """There are no `forms` to play out of turn, or when the last play cannot be beaten."""
    last, in_turn = view.public.to_beat, view.public.turn == view.seat
    partner_winning = last is not None and last.seat == partner_of(view.seat)
    passing = pass_button(controls, Pass(), in_turn and last is not None, bool(forms), partner_winning)
    hinted = choosing.hint if isinstance(choosing, Picked) else -1
    onward = button(_("Hint"), controls.draft(f"hint {hinted + 1}"), enabled=bool(forms))
    clear = button(_("Clear"), controls.draft("clear"))
    if isinstance(choosing, Picked):
        ways = [_confirmation(controls, play, in_turn) for play in choosing.plays]
        plays = packed(ways or (_likeliest(view, controls) if forms else ()))
        return [*plays, *_pickers(view, controls, faces, choosing.cards), row(passing, onward, clear)]
    thrifty = [*filter(holding(view.hand, view.public.level).is_thrifty, forms)] if forms else []
    if choosing and (listed := _of_shape(view, controls, thrifty, choosing)):
        pages = ceil(len(rows := packed(listed)) / ROWS_ON_A_PAGE)
        page = choosing.page % pages
        if pages > 1:
            turned = controls.draft(choosing._replace(page=page + 1).draft)
            onward = button(f"{_('Next')} · {page + 1}/{pages}", turned)
        shapes = _shapes(controls, thrifty, choosing.shape)
        return [*rows[page * ROWS_ON_A_PAGE :][:ROWS_ON_A_PAGE], shapes, row(passing, onward, clear)]
    likeliest = _likeliest(view, controls) if forms else []
    return [
        *packed(likeliest),
        _shapes(controls, thrifty) if len(thrifty) > len(likeliest) else None,
        row(passing, onward, button(_("Pick cards"), controls.draft("pick"))),
    ]


def _likeliest(view: SeatView, controls: Controls) -> list[Part]:
    plays = suggestions(view, SUGGESTED_ANSWERS if view.public.to_beat else SUGGESTED_LEADS)
    return [_one_tap(view, controls, play) for play in plays]


def _one_tap(view: SeatView, controls: Controls, play: Play) -> Part:
    style = Style.RED if play.is_bomb else Style.GREEN
    return button(play_label(play, view.public.level), controls.move(play), style)


def _confirmation(controls: Controls, play: Play, in_turn: bool) -> Part:
    label = f"{_('Play {play}', play=play_name(play))} {flush_sign(play)}".rstrip()
    return move_button(controls, label, play, in_turn, Style.GREEN)


def _shapes(controls: Controls, forms: Sequence[Form], chosen: Shape | None = None) -> Part | None:
    held = {form.shape for form in forms}
    options = (option(_(words), shape, shape is chosen) for shape, words in SHAPES.items() if shape in held)
    return menu(controls.draft("shape"), options, _("More plays, by shape…"))


def _of_shape(view: SeatView, controls: Controls, forms: Sequence[Form], browsing: Browsing) -> list[Part]:
    """Those that need no wild card come first."""
    shape, _page, trio = browsing
    wanted = (form for form in forms if form.shape is shape and trio in ("", form.rank))
    listed = sorted(wanted, key=lambda form: form.ranks.count(WILD))
    if shape is Shape.FULL_HOUSE and not trio and len(listed) > FEW_FULL_HOUSES:
        trios = {form.rank: ranks_label(form.ranks[:3]) for form in listed}
        return [
            button(f"{label}+…", controls.draft(Browsing(shape, 0, rank).draft), Style.BLUE)
            for rank, label in trios.items()
        ]
    held = best_plan(view.hand, view.public.level).holding
    return [_one_tap(view, controls, held.play(form)) for form in listed]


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

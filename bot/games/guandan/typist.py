"""What `/play` and `/pass` mean at a Guandan table."""

from collections import Counter

from bot.commands.framework.options import MOST_CHOICES
from bot.games.guandan.words import play_label, play_name
from bot.games.trick_words import card_label
from bot.locales import _
from bot.messages.kit.card_text import card_text
from bot.messages.kit.markdown import dots
from engine.cards import write_cards
from engine.guandan.actions import Action, Pass
from engine.guandan.advice.hints import gifts, hints, plays_by_shape
from engine.guandan.cards import ranks_of
from engine.guandan.notation.dialect import DIALECT
from engine.guandan.notation.moves import Question, typed_play
from engine.guandan.plays import Play, readings, stands_for
from engine.guandan.view import Phase, SeatView
from engine.refusal import MoveReason, Refusal
from engine.talk.hearing import hear


class GuandanTypist:
    def question(self, view: SeatView, typed: str) -> str:
        return f"typed {typed}" if isinstance(typed_play(view, typed), Question) else ""

    def play(self, view: SeatView, typed: str) -> Action:
        if isinstance(action := typed_play(view, typed), Question):
            raise Refusal(MoveReason.UNKNOWN_ACTION)
        return action

    def passing(self, view: SeatView) -> Action:
        return Pass()

    def completions(self, view: SeatView, typed: str) -> dict[str, str]:
        """Legal plays that hold all the cards typed so far, with those very cards first."""
        public, level = view.public, view.public.level
        if public.phase is not Phase.PLAYING:
            return {} if typed.strip() else {card_label(card): card_label(card) for card in gifts(view)}
        plays, no_play = hints(view), {"pass": _("Pass")} if public.to_beat else {}
        if typed.strip():
            if not (wanted := Counter(hear(typed, DIALECT, ranks_of(view.hand, level), view.hand).ranks)):
                return no_play
            legal = (play for of_a_shape in plays_by_shape(view).values() for play in of_a_shape)
            plays, no_play = sorted((p for p in legal if _holds(p, wanted, level)), key=lambda p: p.size), {}
        return {
            _as_typed(play, level): dots(play_label(play, level), play_name(play))
            for play in plays[: MOST_CHOICES - 1]
        } | no_play


def _holds(play: Play, wanted: Counter[str], level: str) -> bool:
    return wanted <= Counter(ranks_of(play.cards, level)) or wanted <= Counter(stands_for(play, level))


def _as_typed(play: Play, level: str) -> str:
    """Text that means this play and no other. Alone or beside a word, `9s` could be read as nines."""
    if play.size > 1 and len(readings(play.cards, level)) == 1:
        return write_cards(play.cards)
    if play.size == 1:
        return ranks_of(play.cards, level)
    return " ".join([play.shape.replace("_", " "), *map(card_text, play.cards)])

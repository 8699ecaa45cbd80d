"""From what a player typed to their action. Ranks are enough, and no wild card is spent unasked."""

from collections import Counter
from typing import NamedTuple

from engine.cards import Cards, suit_of
from engine.guandan.actions import Action, Give, Pass, check_turn, judge, rest_of
from engine.guandan.advice.hints import gifts
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import JOKERS, RANK_OF, WILD, WILD_CARD, ranks_of, without
from engine.guandan.holding import Holding
from engine.guandan.notation.plays import TypedPlay, read_play
from engine.guandan.plays import Form, Play, Shape, beats, readings
from engine.guandan.reasons import GuandanReason
from engine.guandan.view import Phase, SeatView
from engine.refusal import Refusal


class Question(NamedTuple):
    """The text could be any of these, or is one that the player must agree to."""

    plays: list[Play]
    unnamed_wild: bool = False  # they spend a wild card that was not named


def typed_play(view: SeatView, text: str) -> Action | Question:
    public, level = view.public, view.public.level
    typed = read_play(text, level, view.hand)
    if not typed.ranks:
        return Pass()
    rest_of(view.hand, typed.named + (WILD_CARD[level],) * typed.ranks.count(WILD))
    if len(typed.ranks) == 1 and public.phase in (Phase.TRIBUTE, Phase.RETURN):
        return _gift(view, typed)
    check_turn(public, view.seat, Phase.PLAYING)
    ways = _ways(view, typed)
    legal = [play for play in ways if not public.over or beats(play, public.over, level)]
    if not legal:
        judge(public, ways[0].cards, ways[0].shape)  # which refuses, and says why
    fewest = min(_wilds(play, level) for play in legal)
    plays = [play for play in legal if _wilds(play, level) == fewest]
    unnamed_wild = fewest > typed.ranks.count(WILD)
    if plays[0].shape is Shape.STRAIGHT and not typed.named:
        plays = [plays[0], *(flush for flush in plays[1:] if _spoils(plays[0], flush, view))]
    # Ranks that could be a plain straight do not say that a bomb may be spent.
    surprise = plays[0].is_bomb and not ways[0].is_bomb and _wilds(ways[0], level) == fewest
    return Question(plays, unnamed_wild) if unnamed_wild or surprise or len(plays) > 1 else plays[0]


def _gift(view: SeatView, typed: TypedPlay) -> Give:
    """One that is allowed if there is one. If not, the referee says why."""
    for card in *typed.named, *gifts(view), *view.hand:
        if ranks_of((card,), view.public.level) == typed.ranks:
            return Give(card)
    raise _not_held(view, typed)


def _ways(view: SeatView, typed: TypedPlay) -> list[Play]:
    """What the text can mean, with wild cards for any that are missing: the fewest of those first."""
    level, wanted = view.public.level, Counter(typed.ranks)
    held = best_plan(view.hand, level).holding
    plays = []
    for shape in (form.shape for form in typed.forms):
        forms = [form for form in held.of_shape(shape) if _fits(form, wanted)]
        found = [play for form in forms if (play := _with_named(held, form, typed.named))]
        fewest = min((_wilds(play, level) for play in found), default=0)
        plays += [play for play in found if _wilds(play, level) == fewest]
    if not plays:
        raise _not_held(view, typed)
    return sorted(plays, key=lambda play: _wilds(play, level))


def _fits(form: Form, wanted: Counter[str]) -> bool:
    if len(form.ranks) != wanted.total() or not all(
        rank == WILD or form.ranks.count(rank) <= wanted[rank] for rank in form.ranks
    ):
        return False
    # No wild card stands for a joker, and with no other card it stands only for the level's rank.
    alone = not form.ranks.strip(WILD) and not {*wanted} <= {WILD, form.rank}
    return not alone and all(form.ranks.count(joker) == wanted[joker] for joker in JOKERS)


def _with_named(held: Holding, form: Form, named: Cards) -> Play | None:
    if form.suit is not None and any(suit_of(card) != form.suit for card in named):
        return None
    if not Counter(RANK_OF[card] for card in named) <= Counter(form.ranks):
        return None
    cards = [*held.play(form).cards]
    for card in sorted(named, key=lambda card: cards.count(card) < named.count(card)):
        same_rank = [other for other in cards if ranks_of((other,), held.level) == RANK_OF[card]]
        cards.remove(card if card in cards else same_rank[-1])
    return next((play for play in readings((*named, *cards), held.level) if play.shape is form.shape), None)


def _spoils(straight: Play, flush: Play, view: SeatView) -> bool:
    wild = WILD_CARD[view.public.level]
    rest = without(view.hand, straight.cards)
    return any(card != wild and card not in rest for card in flush.cards)


def _not_held(view: SeatView, typed: TypedPlay) -> Refusal:
    missing = Counter(typed.ranks) - Counter(ranks_of(view.hand, view.public.level))
    if not missing:
        return Refusal(GuandanReason.NO_SUCH_FLUSH, ranks=typed.ranks)
    return Refusal(GuandanReason.RANKS_NOT_HELD, ranks="".join(missing.elements()))


def _wilds(play: Play, level: str) -> int:
    return play.cards.count(WILD_CARD[level])

"""What a seat sees: the other two, its own hand, and what it is asked to do. It fits a phone's screen."""

from bot.games.counter import counter
from bot.games.doudizhu import conceding, refusals, table
from bot.games.doudizhu.controls import bidding, doubling, playing
from bot.games.doudizhu.picking import Picked, read_draft
from bot.games.doudizhu.wild_faces import held
from bot.games.doudizhu.words import double_made, play_name, role_sign
from bot.games.trick_words import to_follow
from bot.locales import _, ngettext
from bot.messages.game_ui import Blocks, Controls, PanelSections
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.cards import Cards, write_cards
from engine.doudizhu.advice.hints import suggestions
from engine.doudizhu.plays.ranks import RANKS
from engine.doudizhu.reasons import DouDizhuReason
from engine.doudizhu.view import Phase, SeatView, after

SUGGESTED_LEADS, SUGGESTED_ANSWERS = 8, 5
LARGE_CARDS_IN_A_ROW = 9


def picking(cards: Cards) -> str:
    """The draft that has these cards picked."""
    return f"pick {write_cards(cards)}"


def sections(seats: SeatNames, view: SeatView, controls: Controls, draft: str) -> PanelSections:
    public, in_turn = view.public, view.public.turn == view.seat
    top = _others(seats, view)
    if public.phase is Phase.BIDDING:
        tip = _("The landlord takes the bottom cards and plays alone. Bid if you hold 2s, jokers or bombs.")
        return PanelSections(top, _hand(seats, view), bidding(view, controls), prompt=small(tip))
    if public.phase is Phase.DOUBLING:
        return PanelSections(top, _hand(seats, view), doubling(view, controls), prompt=_doubling_tip(view))
    if draft and conceding.is_confirming(view, draft):
        return conceding.confirmation(seats, view, controls, top, _hand(seats, view))
    picked, question = read_draft(view, draft), conceding.partners_question(seats, view, controls)
    most = SUGGESTED_ANSWERS if public.to_beat or question else SUGGESTED_LEADS
    offered = suggestions(view, most) if in_turn else []
    return PanelSections(
        top,
        _hand(seats, view, picked.cards),
        [*question, *playing(view, controls, seats.faces, picked, offered)],
        [conceding.concede_button(view, controls)],
        prompt=verdict(seats, picked) or (task(seats, view, bool(offered)) if in_turn else ""),
    )


def _doubling_tip(view: SeatView) -> str:
    if not view.public.doubling_in_secret:
        return small(_("Doubling doubles what you win or lose on this hand."))
    if view.sealed is not None:
        return "🔒 " + _(
            "You **{choice}**. Nobody sees that until all three have chosen.", choice=double_made(view.sealed)
        )
    tip = _(
        "All three choose in secret. Double makes what you win or lose ×2, and Super double ×4. "
        "The score stops at ×{cap}.",
        cap=view.public.rules.cap,
    )
    return small(tip)


def _others(seats: SeatNames, view: SeatView) -> Blocks:
    public, following = view.public, after(view.seat)
    return [
        table.stakes(seats, public, view.seat),
        table.open_hand(seats, public) if view.seat != public.landlord else "",
        lines(*(table.seat_lines(seats, public, seat, view.seat) for seat in (following, after(following)))),
    ]


def task(seats: SeatNames, view: SeatView, can_play: bool) -> str:
    last = view.public.to_beat
    if last is None or last.play is None:
        return _("You lead: play anything.")
    partners = view.public.same_side(last.seat, view.seat)
    return to_follow(seats.names[last.seat], play_name(last.play), partners, can_play)


def verdict(seats: SeatNames, picked: Picked) -> str:
    if picked.refusal:
        return small(f"⚠️ {refusals.explain(seats, picked.refusal)}")
    return _(refusals.WORDS[DouDizhuReason.AMBIGUOUS_PLAY]) if len(picked.plays) > 1 else ""


def _hand(seats: SeatNames, view: SeatView, picked: Cards = ()) -> Blocks:
    public, rest = view.public, tuple(card for card in view.hand if card not in picked)
    role = _("You are the landlord") if view.seat == public.landlord else _("You are a peasant")
    title = _("Your hand") if public.landlord is None else f"{role_sign(public, view.seat)} {role}"
    count = ngettext("{count} card", "{count} cards", len(view.hand))
    raised = f"⬆️ {seats.faces.cards(held(picked, public.wild))}" if picked else ""
    fan = _fan(seats.faces, held(rest, public.wild), large=not picked)
    # The caption costs a line, so it goes once play starts, unless the counter would run into text cards.
    unseen = counter(_unseen(view), captioned=public.phase is not Phase.PLAYING or not seats.faces.uploaded)
    return [lines(dots(f"**{title}**", count), _own_move(seats, view), raised, *fan, unseen)]


def _unseen(view: SeatView) -> dict[str, int]:
    """An asterisk marks the wild rank, since a star is not one column wide in every font."""
    unseen, wild = view.unseen, view.public.wild
    return {f"*{rank}" if rank == wild else rank: unseen.count(rank) for rank in RANKS[::-1]}


def _own_move(seats: SeatNames, view: SeatView) -> str:
    public, seat = view.public, view.seat
    move = table.move_in_trick(public, seat)
    played = move and move.play and _("You played {cards}", cards=table.play_faces(seats, move))
    opened = _("open hand") if public.shown[seat] else ""
    return small(dots(played, table.remark(seats, public, seat), opened))


def _fan(faces: CardFaces, cards: Cards, large: bool) -> list[str]:
    """One row or two even ones, as large as a phone has room for. Cards as text are wide, and just wrap."""
    if not faces.uploaded:
        return [faces.cards(cards)]
    width = len(cards) if len(cards) <= LARGE_CARDS_IN_A_ROW else (len(cards) + 1) // 2
    size = "##" if large and width <= LARGE_CARDS_IN_A_ROW else "###"
    return [f"{size} {faces.cards(part)}" for part in (cards[:width], cards[width:]) if part]

"""The end of a hand: who won, by how much, and what that means for the next."""

from bot.games.guandan.table import held
from bot.games.guandan.words import as_held, play_faces, seat_name, team_name
from bot.games.trick_words import rank_word, with_play
from bot.locales import N_, _, listed, ngettext
from bot.messages.game_ui import Blocks
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.guandan.cards import LEVELS
from engine.guandan.match import SEATS
from engine.guandan.plays import Play
from engine.guandan.view import PublicView, Score

_FINISHES = {3: N_("First and second"), 2: N_("First and third"), 1: N_("First and last")}


def result(seats: SeatNames, public: PublicView, score: Score) -> Blocks:
    return [summary(seats, public, score), lines(*(_left(seats, public, s) for s in in_order(public)))]


def summary(seats: SeatNames, public: PublicView, score: Score) -> str:
    before, now = (standing.levels[score.winners] for standing in (public.standing, score.standing))
    rise = _("Level {before} → **{now}**", before=rank_word(before), now=rank_word(now))
    return lines(
        f"### {_('{team} wins the hand', team=team_name(score.winners))}",
        dots(_(_FINISHES[score.gained]), _("score **×{times}**", times=score.gained)),
        rise if now != before and public.length != "one" else "",
        *(map(small, _what_follows(seats, public, score)) if score.match_winners is None else ()),
    )


def in_order(public: PublicView) -> list[int]:
    """As they went out, and then those who did not."""
    return [*public.out, *(seat for seat in SEATS if seat not in public.out)]


def last_play(public: PublicView, seat: int) -> Play:
    return next(move.play for move in reversed(public.history) if move.seat == seat and move.play)


def _what_follows(seats: SeatNames, public: PublicView, score: Score) -> list[str]:
    payers = [seats.names[seat] for seat in SEATS if seat not in public.out]
    follows = [
        ngettext(
            "The next hand is at level {level}, and {names} owes tribute.",
            "The next hand is at level {level}, and {names} owe tribute.",
            len(payers),
            level=rank_word(score.standing.level),
            names=listed(payers),
        )
    ]
    if public.length == "ace" and score.standing.level == LEVELS[-1]:
        if public.level == LEVELS[-1] and public.standing.leaders != score.winners:
            follows.insert(0, _("That hand was at the other team's ace, so it does not win the match."))
        words = _(
            "{team} takes the match by winning it with neither player last.", team=team_name(score.winners)
        )
        follows.append(words)
    return follows


def _left(seats: SeatNames, public: PublicView, seat: int) -> str:
    name, level = seat_name(seats, seat), public.level
    if left := public.shown[seat]:
        count = ngettext("{count} card left", "{count} cards left", len(left))
        return lines(dots(name, count), seats.faces.cards(as_held(left, level)))
    about, last = dots(name, held(public, seat)), last_play(public, seat)
    return (
        with_play(about, play_faces(seats, last, level), last.size, False)
        if seat == public.out[-1]
        else about
    )

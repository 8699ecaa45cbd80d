"""The review of one seat's hand. Each move is judged only on what its player could see at the time."""

from collections.abc import Sequence

from engine.doudizhu.actions import Action, Bid, Double, Pass, PlayCards, plays_open_to
from engine.doudizhu.computer import loading
from engine.doudizhu.computer.review.findings import Review, turn_of
from engine.doudizhu.view import Phase, SeatView

MOST_MISTAKES, MOST_BAD_BETS = 3, 2
_SUSPECTS = 5
_SOUND_SHARE = 0.8  # of the choices, for a hand to be well played
_WORTH_PLAYING_ON = 0.1  # a chance to win


def review(turns: Sequence[tuple[SeatView, Action | None]], end: SeatView) -> Review:
    """None stands for a move that was made for the player. Slow, thread-safe, and always the same."""
    networks = loading.networks(end.public.rules)
    from engine.doudizhu.computer.review.evaluate_bet import bad_bet
    from engine.doudizhu.computer.review.evaluate_play import SecondLook
    from engine.doudizhu.computer.review.hindsight import hindsight

    history, score = end.public.history, end.public.score
    assert score
    won = score.landlord_won == (end.seat == end.public.landlord)
    at_play = {
        len(view.public.history): (view, action)
        for view, action in turns
        if view.public.phase is Phase.PLAYING
        and view.public.turn == end.seat
        and len(view.public.history) < len(history)
        and isinstance(action, PlayCards | Pass | None)
    }
    looks = {at: SecondLook(networks, view, history[at].play) for at, (view, _) in at_play.items()}
    chosen = [looks[at] for at, (view, action) in at_play.items() if action and _has_choice(view)]

    suspects = sorted(chosen, key=lambda look: -look.suspicion)[:_SUSPECTS]
    found = sorted(filter(None, (look.verdict() for look in suspects)), key=lambda mistake: -mistake.cost)
    mistakes = sorted(found[:MOST_MISTAKES], key=lambda mistake: turn_of(mistake.view))
    chances = [look.chance for look in looks.values()]
    for mistake in mistakes:
        chances[turn_of(mistake.view) - 1] = mistake.chance_played

    bets = (bad_bet(networks, view, action) for view, action in turns if isinstance(action, Bid | Double))
    bad_bets = [*filter(None, bets)][-MOST_BAD_BETS:]
    answers = [look.played for look in chosen if look.view.public.to_beat]
    took_part = any(answers) or (won and not answers and bool(chosen))
    before_play = [turn for turn in turns if turn[0].public.phase is not Phase.PLAYING]
    not_their_own = sum(
        not action and _has_choice(view) for view, action in (*before_play, *at_play.values())
    )
    gave_up_early = score.conceded and not won and (not chances or chances[-1] > _WORTH_PLAYING_ON)
    sound = sum(look.is_sound for look in chosen) >= _SOUND_SHARE * len(chosen)
    return Review(
        won=won,
        chances=chances,
        mistakes=mistakes,
        bad_bets=bad_bets,
        choices=len(chosen),
        only_passed=bool(answers)
        and not any(look.played for look in looks.values() if look.view.public.to_beat),
        well_played=took_part and sound and not (mistakes or bad_bets or not_their_own or gave_up_early),
        not_their_own=not_their_own,
        hindsight=None if won else hindsight(networks, [look.view for look in looks.values()], end),
    )


def _has_choice(view: SeatView) -> bool:
    if view.public.phase is not Phase.PLAYING:
        return True
    return len(plays_open_to(view)) + bool(view.public.to_beat) > 1

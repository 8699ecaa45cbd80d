"""What the reviews of games of tricks say alike."""

from collections.abc import Collection, Iterable, Sequence

from bot.locales import _, ngettext
from bot.messages.kit.markdown import dots, lines, small


def not_reviewed(count: int) -> str:
    words = ngettext(
        "Autopilot or the clock made {count} of your moves, which is not reviewed.",
        "Autopilot or the clock made {count} of your moves, which are not reviewed.",
        count,
    )
    return words if count else ""


def chances_in_words(chances: Sequence[float], faulted: Collection[int]) -> str:
    """The chart, for someone who cannot see it. Turns count from 1."""
    steps = [f"{chance:.0%}{'❌' * (turn in faulted)}" for turn, chance in enumerate(chances, 1)]
    return _("Your chance to win after each turn: {chances}", chances=" → ".join(steps)) if steps else ""


def mistake_told(
    turn: int,
    *,
    chances: tuple[float, float],
    others: Iterable[tuple[str, int]],
    held: str,
    to_beat: str,
    played: str,
    better: str,
    why: str,
) -> str:
    """`chances` are the better move's and the played one's, and `others` are names with their counts.

    Cards come as their faces, and a pass or a lead as nothing.
    """
    fall = _(
        "Turn {turn}: chance to win {better:.0%} → {played:.0%}",
        turn=turn,
        better=chances[0],
        played=chances[1],
    )
    counts = (f"{name} ({ngettext('{count} card', '{count} cards', count)})" for name, count in others)
    return lines(
        f"**{fall}**",
        small(dots(*counts)),
        _("You held {cards}", cards=held),
        to_beat or _("It was your lead."),
        "❌ " + (_("You played {cards}", cards=played) if played else _("You passed")),
        "✅ " + (_("Better: {cards}", cards=better) if better else _("Better: pass")),
        f"💡 {why}",
    )

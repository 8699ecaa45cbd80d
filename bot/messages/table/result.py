"""A finished hand: what each player won or lost."""

from bot.content import Part
from bot.locales import _, ngettext
from bot.messages.kit.components import button, control_id
from bot.messages.kit.markdown import dots, lines
from bot.messages.table.drawing import Drawing, chips
from bot.tables.snapshot import HandSnapshot


def scores(drawing: Drawing, hand: HandSnapshot) -> str:
    match = drawing.table.match
    running = drawing.table.hands_played > 1 and not (match and match.hands)  # which has totals of its own
    return lines(
        *(
            dots(
                score_line(name, result.won, result.chips),
                _("total {chips:+,}", chips=seat.total) if running else "",
                chips(seat.balance) if seat.person and seat.person.user_id and not hand.practice else "",
            )
            for name, seat, result in zip(drawing.names, hand.seats, hand.results, strict=True)
        ),
        *(
            _promotion(name, drawing.ui.titles[seat.new_title])
            for name, seat in zip(drawing.names, hand.seats, strict=True)
            if seat.new_title
        ),
    )


def _promotion(name: str, title: str) -> str:
    return "🎖️ " + _("**{name}** earns the title **{title}**", name=name, title=_(title))


def score_line(name: str, won: bool, gain: int) -> str:
    return f"{'🏆' if won else '▫️'} **{name}** `{gain:+,}`"


def verdict(hand: HandSnapshot, place: int) -> str:
    if not (gain := hand.results[place].chips):
        return _("You break even")
    amount = ngettext("{count:,} point", "{count:,} points", abs(gain)) if hand.practice else chips(abs(gain))
    return _("🎉 You win {amount}", amount=amount) if gain > 0 else _("You lose {amount}", amount=amount)


def review(drawing: Drawing, hand: HandSnapshot) -> Part | None:
    return button(_("Review my hand"), control_id("review", hand.id)) if drawing.ui.history.coach else None

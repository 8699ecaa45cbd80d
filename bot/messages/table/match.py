"""How far a match has got, and how it ended."""

from collections.abc import Sequence

from bot.locales import _, listed, ngettext
from bot.messages.game_ui import TEAMS
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import seat_names
from bot.messages.table.drawing import Drawing
from bot.tables.table import Match, Stage

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def progress(drawing: Drawing) -> str:
    table = drawing.table
    if not (match := table.match):
        return ""
    if not match.hands:
        return drawing.ui.match_progress(table.hand.public) if table.hand else ""
    number = match.played + (table.stage in (Stage.LOBBY, Stage.PLAYING))
    return _("Hand {number} of {hands}", number=number, hands=match.hands)


def standing(drawing: Drawing) -> str:
    """The totals so far or, once there is no hand to come, the places."""
    table = drawing.table
    if not (match := table.match):
        return ""
    if not match.hands:
        return _by_the_game(drawing, match)
    names = _names(drawing, match)
    if match.played == match.hands or table.stage is Stage.CLOSED:
        return lines(f"### 🏁 {_ending(match)}", places(names, match.totals) if match.played else "")
    totals = in_a_row(names, match.totals) if match.played else ""
    return lines(
        small(dots(f"**{progress(drawing)}**", totals)),
        *_stand_ins(drawing, match),
    )


def in_a_row(names: Sequence[str], totals: Sequence[int]) -> str:
    return dots(*(f"{name} `{total:+,}`" for name, total in zip(names, totals, strict=True)))


def places(names: Sequence[str], totals: Sequence[int]) -> str:
    """Equal totals share a place."""
    placed = [(1 + sum(other > total for other in totals), seat) for seat, total in enumerate(totals)]
    return lines(
        *(
            f"{_MEDALS.get(place, '▫️')} {place}\\. **{names[seat]}** `{totals[seat]:+,}`"
            for place, seat in sorted(placed)
        )
    )


def _by_the_game(drawing: Drawing, match: Match) -> str:
    """Of a match that the game ends. If that was one hand, its result has said everything."""
    table, ui = drawing.table, drawing.ui
    sides = ui.match_standing(drawing.seats, table.hand.public) if table.hand else ""
    if match.winners:
        names = listed(drawing.seats.names[place] for place in match.winners)
        mark, team = TEAMS[ui.game.teams.index(match.winners)]
        won = _("{team} wins the match", team=f"{mark} {_(team)}")
        after = ngettext("After {count} hand", "After {count} hands", match.played)
        return lines(f"### {won}", f"🏁 **{names}**", small(dots(after, sides))) if match.played > 1 else ""
    if table.stage is Stage.CLOSED:
        return lines("🏁 " + _("The match was not finished."), sides)
    which = progress(drawing)
    return lines(small(dots(which and f"**{which}**", sides)), *_stand_ins(drawing, match))


def _ending(match: Match) -> str:
    if match.played == match.hands:
        return ngettext("Final places after {count} hand", "Final places after {count} hands", match.hands)
    return _("The match stopped after {played} of {hands} hands", played=match.played, hands=match.hands)


def _names(drawing: Drawing, match: Match) -> list[str]:
    """A computer goes by the name that it has in the hand on show."""
    own = seat_names([person.name if person else None for person in match.players], drawing.faces).names
    shown = drawing.seats.names if drawing.table.hand else own
    return [own[seat] if person else shown[seat] for seat, person in enumerate(match.players)]


def _stand_ins(drawing: Drawing, match: Match) -> list[str]:
    hand, names = drawing.table.hand, _names(drawing, match)
    return [
        small(_("{computer} stands in for {name}", computer=drawing.seats.names[place], name=names[place]))
        for place, seat in enumerate(hand.seats if hand else ())
        if match.players[place] and not seat.person
    ]

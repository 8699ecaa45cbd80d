"""Guandan as history tells it."""

from collections.abc import Mapping, Sequence

from bot.games.guandan import table, tribute
from bot.games.guandan.review import GuandanCoach
from bot.games.guandan.words import as_held, play_faces, play_name, seat_name
from bot.locales import _, ngettext
from bot.messages.game_ui import Blocks
from bot.messages.kit.markdown import dots, lines
from bot.messages.kit.seat_names import SeatNames
from engine.cards import Cards
from engine.guandan.actions import Action, Give
from engine.guandan.cards import LEVELS, in_hand_order
from engine.guandan.match import SEATS
from engine.guandan.rules import pile
from engine.guandan.view import Phase, PublicView, SeatView


class GuandanProof:
    def deals(self, public: PublicView) -> int:
        return 1

    def piles(self, deck: Cards) -> dict[str, Cards]:
        return {f"seat {seat + 1}": in_hand_order(pile(deck, seat), LEVELS[-1]) for seat in SEATS}


class GuandanHistory:
    roles: Mapping[str, str] = {}
    coach = GuandanCoach()
    proof = GuandanProof()

    def narrate(
        self, seats: SeatNames, before: PublicView, after: PublicView, seat: int, action: Action
    ) -> str:
        name = seats.names[seat]
        if isinstance(action, Give):
            given = (tribute.paid if before.phase is Phase.TRIBUTE else tribute.returned)(seats, after)
            return lines(*given) or _("{name} chooses a card to give.", name=name)
        if (play := after.history[-1].play) is None:
            return lines(_("{name} passed.", name=name), table.partners_lead(seats, after))
        return dots(
            _("{name}: {move}", name=name, move=play_name(play)),
            play_faces(seats, play, after.level),
            table.held(after, seat) if seat in after.out else "",
        )

    def position(self, seats: SeatNames, public: PublicView, visible: Sequence[SeatView]) -> Blocks:
        # Only after a pass, since a play has just been told.
        beat = table.to_beat(seats, public) if public.history and not public.history[-1].play else ""
        owed = "" if public.turn_number else tribute.news(seats, public)
        return [lines(table.level_line(seats, public), owed, *(_held(seats, view) for view in visible), beat)]

    def feats(self, stats: Mapping[str, int]) -> str:
        return dots(
            "💣 " + ngettext("{count} bomb", "{count} bombs", stats.get("bombs", 0)),
            "🥇 " + ngettext("first out {count} time", "first out {count} times", stats.get("firsts", 0)),
            "🧹 " + ngettext("{count} one-two finish", "{count} one-two finishes", stats.get("sweeps", 0)),
        )


def _held(seats: SeatNames, view: SeatView) -> str:
    about = dots(seat_name(seats, view.seat), table.held(view.public, view.seat))
    return lines(about, seats.faces.cards(as_held(view.hand, view.public.level)))

"""Dou Dizhu as history tells it."""

from collections.abc import Mapping, Sequence

from bot.games.doudizhu import table
from bot.games.doudizhu.review import DouDizhuCoach, to_beat
from bot.games.doudizhu.wild_faces import held
from bot.games.doudizhu.words import bid_made, play_name, role_sign
from bot.locales import N_, _, ngettext
from bot.messages.game_ui import Blocks
from bot.messages.kit.markdown import dots, lines
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.actions import Action, Agree, Bid, Concede, Double, OpenHand, PlayOn
from engine.doudizhu.piles import DouDizhuProof
from engine.doudizhu.view import PublicView, SeatView


class DouDizhuHistory:
    roles: Mapping[str, str] = {"landlord": N_("Landlord"), "peasant": N_("Peasant")}
    coach = DouDizhuCoach()
    proof = DouDizhuProof()

    def narrate(
        self, seats: SeatNames, before: PublicView, after: PublicView, seat: int, action: Action
    ) -> str:
        name = seats.names[seat]
        match action:
            case Bid(value):
                made = _("{name}: {move}", name=name, move=bid_made(before.rules.bidding, before.bids, value))
                return lines(made, _after_bidding(seats, before, after))
            case Double() if before.doubling_in_secret:
                return lines(_("{name} chose in secret.", name=name), table.doubles_shown(seats, after))
            case Double(doubles):
                return _(N_("{name} doubled.") if doubles else N_("{name} did not double."), name=name)
            case OpenHand():
                return _("{name} plays with an open hand.", name=name)
            case Concede() | Agree() if after.score:
                return _("{name} conceded.", name=name)
            case Concede():
                return _("{name} asked to concede.", name=name)
            case PlayOn():
                return _("{name} would not concede.", name=name)
        if (move := after.history[-1]).play is None:
            return _("{name} passed.", name=name)
        return dots(_("{name}: {move}", name=name, move=play_name(move.play)), table.play_faces(seats, move))

    def position(self, seats: SeatNames, public: PublicView, visible: Sequence[SeatView]) -> Blocks:
        # Only after a pass, since a play has just been told.
        beat = to_beat(seats, public) if public.history and not public.history[-1].play else ""
        return [lines(table.stakes(seats, public), *(_held(seats, view) for view in visible), beat)]

    def feats(self, stats: Mapping[str, int]) -> str:
        return dots(
            "💣 " + ngettext("{count} bomb", "{count} bombs", stats.get("bombs", 0)),
            "🌸 " + ngettext("{count} spring", "{count} springs", stats.get("springs", 0)),
        )


def _after_bidding(seats: SeatNames, before: PublicView, after: PublicView) -> str:
    again = _("Nobody bid, so the cards were dealt again.") if after.redeals > before.redeals else ""
    if after.landlord is None:
        return again
    if again:
        again = table.forced_landlord(seats, after.landlord)
    name, bottom = seats.names[after.landlord], table.bottom_cards(seats, after)
    takes = _("{name} is the landlord, and takes {cards}", name=name, cards=bottom)
    return lines(again, takes, table.wild_rank(seats, after))


def _held(seats: SeatNames, view: SeatView) -> str:
    name = f"{role_sign(view.public, view.seat)} **{seats.names[view.seat]}**".lstrip()
    count = ngettext("{count} card", "{count} cards", len(view.hand))
    return lines(dots(name, count), seats.faces.cards(held(view.hand, view.public.wild)))

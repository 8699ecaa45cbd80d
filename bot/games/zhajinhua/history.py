"""Zha Jin Hua as history tells it."""

from collections.abc import Mapping, Sequence

from bot.games.zhajinhua import table
from bot.games.zhajinhua.words import named_hand, narrate, shown_by_choice
from bot.locales import _
from bot.messages.game_ui import Blocks
from bot.messages.kit.seat_names import SeatNames
from engine.zhajinhua.actions import Action, CallOn, Show, StopCalling
from engine.zhajinhua.view import PublicView, SeatView


class ZhaJinHuaHistory:
    roles: Mapping[str, str] = {}
    coach = None
    proof = None

    def narrate(
        self, seats: SeatNames, before: PublicView, after: PublicView, seat: int, action: Action
    ) -> str:
        match action:
            case Show() if after.result:
                return shown_by_choice(seats, after.result, seat)
            case StopCalling():
                return _("{name} stopped calling to the end.", name=seats.names[seat])
            case CallOn():
                price = after.events[-1].price
                return _(
                    "{name} chose to call to the end, at {price:,}.", name=seats.names[seat], price=price
                )
        return narrate(seats, after, after.events[-1])

    def position(self, seats: SeatNames, public: PublicView, visible: Sequence[SeatView]) -> Blocks:
        own = (_("Your hand: {hand}", hand=named_hand(seats, view.hand)) for view in visible if view.hand)
        return [*table.table(seats, public._replace(events=())), *own]

    def feats(self, stats: Mapping[str, int]) -> str:
        return ""

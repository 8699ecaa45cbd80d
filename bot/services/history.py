"""A finished hand as one reader may see it again. It gives out views, and never a state."""

from bot.services.events.reasons import EventReason
from bot.tables import hand_log
from engine.cards import Cards
from engine.game import AnyAction, AnyPublicView, AnySeatView, SeatResult
from engine.games import RULES
from engine.refusal import Refusal
from storage import hand_lists, hands
from storage.db.database import Database
from storage.events import results
from storage.hands import LoggedHand, Status


class Replay:
    """A step is how many moves have been made, so 0 is the deal."""

    def __init__(self, logged: LoggedHand, user_id: int) -> None:
        """Raises `KeyError`, `ValueError` or `Refusal` if the log does not replay to an end."""
        self.id, self.header, self.seats, self.moves = logged.id, logged.header, logged.seats, logged.moves
        self.game = RULES[self.header.game, self.header.rules_version]
        self.place = place_in(logged, user_id)
        self.end = len(self.moves)
        self._deal, self._states = hand_log.deal_of(logged), hand_log.states_of(logged)
        if (outcome := self.game.outcome(self._states[-1])) is None:
            raise ValueError("its last moves are missing")
        self.results: tuple[SeatResult, ...] = outcome.seats
        self.rules = self._deal.rules

    @property
    def decks(self) -> tuple[Cards, ...]:
        return self._deal.decks if self.game.reveals_seed else ()

    def action(self, step: int) -> AnyAction:
        """The one that led to this step."""
        return self.game.read_action(self.moves[step - 1].action)

    def public(self, step: int) -> AnyPublicView:
        return self.game.public_view(self._states[step])

    def own(self, step: int) -> AnySeatView | None:
        return None if self.place is None else self.game.seat_view(self._states[step], self.place)

    def visible(self, step: int) -> list[AnySeatView]:
        """Every seat's view if the game shows all once it is over, and otherwise the reader's alone."""
        shown = (seat for seat in range(len(self.seats)) if self.game.reveals_seed or seat == self.place)
        return [self.game.seat_view(self._states[step], seat) for seat in shown]


def place_in(logged: LoggedHand, user_id: int) -> int | None:
    return next((place for place, seat in enumerate(logged.seats) if seat.user_id == user_id), None)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def hands_of(self, account_id: int, skip: int, most: int) -> list[hand_lists.PastHand]:
        async with self._database.read() as db:
            return await hand_lists.settled(db, account_id, skip, most)

    async def settled(self, hand_id: int) -> LoggedHand | None:
        async with self._database.read() as db:
            if await results.is_sealed(db, hand_id):
                raise Refusal(EventReason.SEALED)
            logged = (await hands.load(db, [hand_id])).get(hand_id)
        return logged if logged and logged.status is Status.SETTLED else None

    async def is_playing(self, replay: Replay) -> bool:
        """Whether its reader is in a hand now."""
        async with self._database.read() as db:
            return await hand_lists.is_playing(db, replay.seats[replay.place or 0].account_id or 0)

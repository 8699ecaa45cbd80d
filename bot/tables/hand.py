"""The hand that a table is playing, or has just played."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from engine.game import AnyGame, Deal, State
from storage.hands import Actor


class LastMove(NamedTuple):
    before: State
    actor: Actor


class Hand(NamedTuple):
    id: int
    game: AnyGame  # in the version that dealt it
    deal: Deal
    seed: str
    salt: int
    practice: bool
    state: State
    moves: int = 0
    attended: bool = False  # whether any move was a person's own
    last_moves: Mapping[int, LastMove] = {}  # by seat

    @property
    def done(self) -> set[int]:
        """The seats that have made their choice, in a turn that still waits for others."""
        now = self.state
        return {
            seat
            for seat, (before, _actor) in self.last_moves.items()
            if before.turn_number == now.turn_number and now.waiting and seat in before.waiting - now.waiting
        }

    def after(self, seat: int, state: State, actor: Actor) -> Self:
        return self._replace(
            state=state,
            moves=self.moves + 1,
            attended=self.attended or actor is Actor.PERSON,
            last_moves={**self.last_moves, seat: LastMove(self.state, actor)},
        )

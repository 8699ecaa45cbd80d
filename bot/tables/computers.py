"""Computers think off the event loop, against the clock, and always come back with a legal move."""

import asyncio
import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random, SystemRandom

from bot.tables import playing
from bot.tables.load import LoadMonitor
from bot.tables.table import Table
from engine.game import AnyAction, AnyGame, AnySeatView, State

log = logging.getLogger(__name__)

SECONDS_TO_THINK = 2.0
SECONDS_TO_WARM_UP = 300.0  # a rated hand should wait even for their first compiling, on a slow machine
THINKERS = 3


class Computers:
    def __init__(self, load: LoadMonitor) -> None:
        self._load = load
        self._threads = ThreadPoolExecutor(THINKERS, "computer")
        self._warm: set[str] = set()
        self._warm_ups: dict[str, tuple[Future[None], float]] = {}  # by game, and until when moves wait
        self._thinking = 0

    def warm_up(self, game: AnyGame, after: float = 0) -> None:
        """In the background, and once. A game that nobody plays takes no memory."""
        if game.name not in self._warm_ups:
            ended = Future[None]()
            self._warm_ups[game.name] = ended, time.monotonic() + SECONDS_TO_WARM_UP
            loader = threading.Timer(after, self._load_game, [game, ended])
            loader.name, loader.daemon = "warm-up", True
            loader.start()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def is_warm(self, game: AnyGame) -> bool:
        return game.name in self._warm

    async def move_at(self, table: Table, seat: int) -> AnyAction:
        hand, game = playing.live_hand(table), table.game
        if table.seats[seat].person:
            return await self.stand_in(game, hand.state, seat)
        forced = game.forced_pass(playing.seat_view(table, seat))
        if forced is not None and seat not in game.asked(hand.state):
            return forced  # which is not worth waking a thread for
        if not (table.arrangement and table.arrangement.shared_deals):
            return await self.choose(game, hand.state, seat, table.level)
        # The same position gets the same answer at every table, however long that takes.
        view, rng = (
            game.computers.view_for(hand.state, seat, table.level),
            Random(f"{hand.seed}:{seat}:{hand.moves}"),
        )
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, game.computers.choose, view, table.level, rng
        )

    async def choose(self, game: AnyGame, state: State, seat: int, level: str) -> AnyAction:
        """The move of this level or, if it fails or takes too long to load, of the next cheaper one."""
        levels = list(game.computers.levels)
        if level != levels[0] and not self.is_warm(game):
            ended, deadline = self._warm_ups[game.name]
            await asyncio.wait([asyncio.wrap_future(ended)], timeout=max(deadline - time.monotonic(), 0))
        for name in levels[levels.index(level) if self.is_warm(game) else 0 :: -1]:
            try:
                action = await self._think(game, game.computers.view_for(state, seat, name), name)
                game.apply(state, seat, action)
            except TimeoutError:
                log.warning("The %s computer ran out of time at %s", name, game.name)
            except Exception:
                log.exception("The %s computer failed at %s", name, game.name)
            else:
                return action
        return game.timeout_action(game.seat_view(state, seat))

    async def stand_in(self, game: AnyGame, state: State, seat: int) -> AnyAction:
        """The one way in which a move is chosen for a person who is absent."""
        view = game.seat_view(state, seat)
        try:
            action = await asyncio.to_thread(game.autopilot or game.timeout_action, view)
            game.apply(state, seat, action)
        except Exception:
            log.exception("Autopilot failed at %s", game.name)
            return game.timeout_action(view)
        return action

    async def _think(self, game: AnyGame, view: AnySeatView, level: str) -> AnyAction:
        self._thinking += 1
        effort = self._load.effort / self._thinking
        try:
            async with asyncio.timeout(SECONDS_TO_THINK):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(
                    self._threads, game.computers.choose, view, level, SystemRandom(), effort
                )
        finally:
            self._thinking -= 1

    def _load_game(self, game: AnyGame, ended: Future[None]) -> None:
        try:
            game.computers.warm_up()
        except Exception:
            log.exception("The stronger %s computers did not load; the simplest plays for them", game.name)
        else:
            self._warm.add(game.name)
        ended.set_result(None)

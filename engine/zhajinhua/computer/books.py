"""The solved two-player game: for each line of betting, the chance of each move with each class of hand."""

from bisect import bisect
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards import Cards
from engine.zhajinhua.actions import RAISES, Action, Call, Look
from engine.zhajinhua.computer.moves import CALL, LOOK_OR_FOLD, actions
from engine.zhajinhua.hands import standing
from engine.zhajinhua.rules import MOST_ANTES_IN_A_STACK
from engine.zhajinhua.view import SeatView

FILE = "books.npz"
LINES_A_PAGE = 512

# The share of all hands below each class but the first. Long betting leaves the best, so those are finer.
CLASS_EDGES = (
    *(0.1, 0.2, 0.3, 0.38, 0.46, 0.53, 0.59, 0.645, 0.695),  # high cards
    *(0.7438, 0.783, 0.822, 0.855, 0.887),  # pairs
    *(0.9132, 0.932),  # straights
    *(0.9458, 0.961, 0.973, 0.983, 0.9905),  # flushes
    *(0.9954, 0.9981),  # straight flushes and trips
)
CLASSES = len(CLASS_EDGES) + 1


class Book(NamedTuple):
    """One solution, for a full stack against an opponent with from `least` to `most` antes."""

    least: int
    most: int
    rounds: int
    to_showdown: bool = False  # if not, it ends the hand itself by that round, so it suits longer games too

    @property
    def name(self) -> str:
        return f"{self.least}-{self.rounds}{'' if self.to_showdown else '+'}"

    def suits(self, stack: int, rounds: int) -> bool:
        long_enough = rounds == self.rounds if self.to_showdown else rounds >= self.rounds
        return self.least <= stack <= self.most and long_enough


# The first that suits is used. Waiting for the showdown is safe only if the opponent's chips last that long.
BOOKS = (
    Book(81, MOST_ANTES_IN_A_STACK, 10, to_showdown=True),
    Book(31, MOST_ANTES_IN_A_STACK, 5, to_showdown=True),
    Book(20, 30, 8),
    Book(31, 55, 8),
    Book(56, MOST_ANTES_IN_A_STACK, 8),
    Book(20, 30, 5),
    Book(31, MOST_ANTES_IN_A_STACK, 5),
)


def letter(move: int, seen: bool) -> str:
    """A line has one for each call and raise, and ends with that of move 0 for the seat in turn."""
    return "bc25t"[move] if not seen else "SCWFT"[move]


def arrays_of(book: Book, lines: NDArray[np.bytes_], weights: NDArray[np.uint16]) -> dict[str, NDArray[Any]]:
    """As they are stored. A whole book's weights would take 11 MB, and most of its lines are seldom met."""
    pages = np.split(weights, range(LINES_A_PAGE, len(lines), LINES_A_PAGE))
    return {f"{book.name} lines": lines} | {f"{book.name} page {n}": page for n, page in enumerate(pages)}


@lru_cache(32)
def _stored(name: str) -> NDArray[Any]:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as arrays:
        return np.asarray(arrays[name])


def class_of(hand: Cards) -> int:
    """A blind seat has no cards, and the same plan for every class."""
    return bisect(CLASS_EDGES, standing(hand).share_beaten) if hand else 0


def plan(view: SeatView) -> dict[Action, NDArray[np.float32]]:
    """The chance of each action by class, at two seats. It is zero for a class that never gets here."""
    table, opponent = view.public, 1 - view.seat
    own, other = ((table.seats[n].paid + table.seats[n].stack) // table.ante for n in (view.seat, opponent))
    book = next((book for book in BOOKS if book.suits(other, table.rules.rounds)), None)
    if not book or own < MOST_ANTES_IN_A_STACK:
        return {}
    # Any other action ends a game of two. A look says nothing until a bet follows it.
    bets = (event for event in table.events if event.action != Look())
    line = "".join(letter(CALL + (Call(), *RAISES).index(bet.action), not bet.blind) for bet in bets)
    seen = table.seats[view.seat].looked
    key = (line + letter(LOOK_OR_FOLD, seen)).encode()
    lines = _stored(f"{book.name} lines")
    row = int(np.searchsorted(lines, key))
    if row == len(lines) or lines[row] != key:
        return {}
    weights = _stored(f"{book.name} page {row // LINES_A_PAGE}")[row % LINES_A_PAGE]
    by_move = np.divide(weights, np.maximum(weights.sum(0), 1), dtype=np.float32)
    moves = zip(actions(view, opponent), by_move, strict=True)
    return {action: by_class for action, by_class in moves if by_class.any()}


def chances(view: SeatView) -> dict[Action, float]:
    hand = class_of(view.hand)
    return {action: float(by_class[hand]) for action, by_class in plan(view).items() if by_class[hand]}

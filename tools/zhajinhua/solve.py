"""Solve Zha Jin Hua for two by discounted CFR, and write the books that `hard` plays from.

    python -m tools.zhajinhua.solve

Until somebody looks, nobody knows anything, so what follows each first look is a game of its own. The
opponent may do anything in it. The computer has fewer choices, which keeps the books small. The two hands
are taken to be independent, and 2-3-5 to be the worst.
"""

from pathlib import Path

import numpy as np
from numba import njit
from rich.progress import track

from engine.zhajinhua.actions import RAISES
from engine.zhajinhua.computer import books
from engine.zhajinhua.computer.books import CLASS_EDGES, CLASSES, letter
from engine.zhajinhua.computer.moves import CALL, CHALLENGE, FIRST_RAISE, LOOK_OR_FOLD, MOVES
from engine.zhajinhua.rules import MOST_ANTES_IN_A_STACK

DEALT = np.diff([0, *CLASS_EDGES, 1]).astype(np.float32)
BETS = tuple(bet.antes for bet in RAISES)
MOST_NODES = 200_000
UNREACHED = 1e-6
CLOSE_ENOUGH, STEPS_A_CHECK, MOST_STEPS = 0.025, 100, 1000  # antes between the two sides' best responses
PARTS = 2000  # of each class, at the first look
ROUNDS_TO_RAISE = 2  # the computer raises only so soon after the first look

# In antes. Seat 0 acts first. A stack may really be less by its doubt, and so go all in sooner.
TABLE = np.dtype(
    [(name, np.int32) for name in ("turn", "round", "rounds", "bet")]
    + [(name, np.int32, 2) for name in ("paid", "stack", "doubt", "seen")]
)
NODE = np.dtype(
    [(name, np.int32) for name in ("move", "children", "end", "turn", "seen", "folded")]
    + [("wins", np.float32, 2)]  # at the end of a hand: what each seat wins if it is the winner
)
REGRET, AVERAGE, CHANCE, REACH, VALUE = range(5)

kernel = njit(fastmath=True, error_model="numpy")


def solve(book):
    """The book's lines in order, and their weights by move and class."""
    rows = {}
    for computer in (0, 1):
        stacks = [(MOST_ANTES_IN_A_STACK if seat == computer else book.most) - 1 for seat in (0, 1)]
        doubts = [0 if seat == computer else book.most - book.least for seat in (0, 1)]
        table = np.array([(0, 1, book.rounds, 1, (1, 1), stacks, doubts, (0, 0))], TABLE)
        _solve_blind(book, computer, table, "", rows)
    lines = sorted(rows)
    return np.array(lines, "S"), np.array([rows[line] for line in lines], np.uint16)


def _solve_blind(book, computer, table, line, rows):
    """While both are blind. Looking first costs, and the first seat can wait longer, to the showdown."""
    choices = [move for move in range(CHALLENGE) if _allows(table[0], move)]
    if table[0]["turn"] == computer:
        waits = book.to_showdown and computer == 0 and table[0]["paid"].sum() >= 2 * table[0]["bet"]
        choices = [CALL if waits else LOOK_OR_FOLD]
        rows[line + letter(0, False)] = np.outer(np.arange(MOVES) == choices[0], np.full(CLASSES, PARTS))
    for move in choices:
        after = table.copy()
        if _play(after[0], move):
            continue
        if move == LOOK_OR_FOLD:
            nodes = _tree(after, computer, book.to_showdown)
            _write(nodes, _equilibrium(nodes), computer, 0, line, np.full(CLASSES, PARTS), rows)
        else:
            _solve_blind(book, computer, after, line + letter(move, False), rows)


def _equilibrium(nodes):
    cells = np.zeros((len(nodes), 5, CLASSES), np.float32)
    for step in range(1, MOST_STEPS + 1):
        for seat in (0, 1):
            _walk(nodes, cells, seat, step)
        if step % STEPS_A_CHECK == 0 and sum(_walk(nodes, cells, seat, 0) for seat in (0, 1)) < CLOSE_ENOUGH:
            break
    return cells[:, AVERAGE]


def _write(nodes, average, computer, at, line, parts, rows):
    """Share out each class's parts among the moves. Rounding parts, not chances, balances rare lines."""
    node = nodes[at]
    children = range(node["children"], node["end"])
    if not children or not parts.any():
        return
    by_child = [parts] * len(children)
    if node["turn"] == computer:
        shares = np.cumsum(average[children] + 1e-30, 0)
        by_child = np.diff(np.round(parts * (shares / shares[-1])), axis=0, prepend=0)
        row = rows[line + letter(0, node["seen"])] = np.zeros((MOVES, CLASSES), np.uint16)
        row[nodes["move"][children]] = by_child
    for child, left in zip(children, by_child, strict=True):
        move = nodes[child]["move"]
        said = letter(move, node["seen"]) if LOOK_OR_FOLD < move < CHALLENGE else ""
        _write(nodes, average, computer, child, line + said, left, rows)


@kernel
def _bet_after(table, move):
    return BETS[move - FIRST_RAISE] if FIRST_RAISE <= move < CHALLENGE else table["bet"]


@kernel
def _least_stack(table):
    return max(table["stack"][table["turn"]] - table["doubt"][table["turn"]], 0)


@kernel
def _may_go_all_in(table):
    return _least_stack(table) < table["bet"] * (1 + table["seen"][table["turn"]])


@kernel
def _price(table, move):
    if move == LOOK_OR_FOLD:
        return 0
    if move == CHALLENGE and _may_go_all_in(table):
        return _least_stack(table)
    return _bet_after(table, move) * (1 + table["seen"][table["turn"]]) * (1 + (move == CHALLENGE))


@kernel
def _allows(table, move):
    too_low = FIRST_RAISE <= move < CHALLENGE and _bet_after(table, move) <= table["bet"]
    return not too_low and _price(table, move) <= table["stack"][table["turn"]]


@kernel
def _play(table, move):
    """Make the move, and say whether the hand is over."""
    seat, price = table["turn"], _price(table, move)
    if move == LOOK_OR_FOLD:
        folds, table["seen"][seat] = table["seen"][seat] == 1, 1
        return folds
    table["paid"][seat] += price
    table["stack"][seat] -= price
    table["bet"], table["turn"] = _bet_after(table, move), 1 - seat
    table["round"] += seat
    return move == CHALLENGE or table["round"] > table["rounds"]


@kernel
def _tree(root, computer, to_showdown):
    """Every node, with each one's children side by side."""
    nodes, tables, end = np.zeros(MOST_NODES, NODE), np.zeros(MOST_NODES, TABLE), 1
    over = np.zeros(MOST_NODES, np.bool_)
    tables[0], at = root[0], 0
    while at < end:
        node, table = nodes[at], tables[at]
        seat = table["turn"]
        node["children"], node["turn"], node["seen"] = end, seat, table["seen"][seat]
        for move in range(0 if over[at] else MOVES):
            if not _allows(table, move):
                continue
            raises = _bet_after(table, move) > table["bet"]
            if seat == computer and LOOK_OR_FOLD < move < CHALLENGE:
                if table["round"] == table["rounds"] and not to_showdown:
                    continue
                if raises and table["round"] >= tables[0]["round"] + ROUNDS_TO_RAISE:
                    continue
            assert end < MOST_NODES
            tables[end] = table
            child, after = nodes[end], tables[end]
            over[end] = _play(after, move)
            child["move"], child["folded"] = move, over[end] and move == LOOK_OR_FOLD
            child["wins"][0], child["wins"][1] = after["paid"][1], after["paid"][0]
            if move == CHALLENGE and _may_go_all_in(table):
                child["wins"][seat] = min(after["paid"][1 - seat], 2 * after["paid"][seat])
            end += 1
        node["end"] = end
        at += 1
    return nodes[:end].copy()


@kernel
def _walk(nodes, cells, seat, step):
    """Update this seat's regrets. At step 0, instead, find what its best response to the average wins."""
    todo, end, at = np.empty(len(nodes), np.int32), 1, 0
    todo[0], cells[0, REACH] = 0, DEALT
    total = np.zeros(CLASSES, np.float32)
    source, weight = REGRET if step else AVERAGE, np.float32(step) ** 3
    while at < end:
        here, at = todo[at], at + 1
        node = nodes[here]
        total[:] = 0
        for child in range(node["children"], node["end"]):
            # With nothing to go on, look or compare: the lines that are left unsolved are then short.
            least = np.float32(1e-20 if nodes[child]["move"] == (CHALLENGE if node["seen"] else 0) else 1e-30)
            for hand in range(CLASSES):
                cells[child, CHANCE, hand] = max(cells[child, source, hand], least)
                total[hand] += cells[child, CHANCE, hand]
        for hand in range(CLASSES):
            total[hand] = np.float32(1) / total[hand]
        for child in range(node["children"], node["end"]):
            reached = np.float32(0)
            for hand in range(CLASSES):
                chance = cells[child, CHANCE, hand] * total[hand]
                chance = chance if chance > np.float32(1e-6) else np.float32(0)
                reach = cells[here, REACH, hand] * (np.float32(1) if node["turn"] == seat else chance)
                cells[child, CHANCE, hand], cells[child, REACH, hand] = chance, reach
                cells[child, VALUE, hand] = 0
                reached += reach
            if node["turn"] != seat:
                for hand in range(CLASSES):
                    cells[child, AVERAGE, hand] += weight * cells[child, REACH, hand]
            win, loss = nodes[child]["wins"][seat], nodes[child]["wins"][1 - seat]
            if reached < UNREACHED:
                continue
            if nodes[child]["children"] < nodes[child]["end"]:
                todo[end], end = child, end + 1
            elif nodes[child]["folded"]:
                for hand in range(CLASSES):
                    cells[child, VALUE, hand] = reached * (-loss if node["turn"] == seat else win)
            else:
                below = np.float32(0)
                for hand in range(CLASSES):
                    beaten = below + cells[child, REACH, hand] * np.float32(0.5)
                    cells[child, VALUE, hand] = beaten * (win + loss) - reached * loss
                    below += cells[child, REACH, hand]
    return _back_up(nodes, cells, todo[:end], seat, step)


@kernel
def _back_up(nodes, cells, visited, seat, step):
    kept = np.float32(step**1.5 / (step**1.5 + 1))
    for here in visited[::-1]:
        node = nodes[here]
        own = node["turn"] == seat
        if own and not step:
            _take_the_best(node, cells)
        for hand in range(CLASSES):
            cells[here, VALUE, hand] = 0
        for child in range(node["children"], node["end"]):
            for hand in range(CLASSES):
                chance = cells[child, CHANCE, hand] if own else np.float32(1)
                cells[here, VALUE, hand] += chance * cells[child, VALUE, hand]
        for child in range(node["children"], node["end"] if own and step else 0):
            mean = np.float32(0)
            for hand in range(0 if node["seen"] else CLASSES):
                mean += DEALT[hand] * (cells[child, VALUE, hand] - cells[here, VALUE, hand])
            for hand in range(CLASSES):
                regret = cells[child, REGRET, hand]
                gain = cells[child, VALUE, hand] - cells[here, VALUE, hand] if node["seen"] else mean
                cells[child, REGRET, hand] = regret * (kept if regret > 0 else np.float32(0.5)) + gain
    return (DEALT * cells[0, VALUE]).sum()


@kernel
def _take_the_best(node, cells):
    children = cells[node["children"] : node["end"]]
    best = 0
    if not node["seen"]:
        best = (children[:, VALUE] * DEALT).sum(1).argmax()
    for hand in range(CLASSES):
        if node["seen"]:
            best = children[:, VALUE, hand].argmax()
        for child in range(len(children)):
            children[child, CHANCE, hand] = child == best


def main():
    arrays = {}
    for book in track(books.BOOKS):
        arrays |= books.arrays_of(book, *solve(book))
    np.savez_compressed(Path(books.__file__).with_name(books.FILE), **arrays)


if __name__ == "__main__":
    main()

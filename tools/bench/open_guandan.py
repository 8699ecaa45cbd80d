"""The Guandan referee beside OpenGuanDan's: whether they allow the same plays, and how fast they are.

uv run python -m tools.bench.open_guandan PATH  # of the folder guandan-java in GameAI-NJUPT/OpenGuanDan
"""

import sys
import time
from collections import Counter
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random

import typer

from engine.cards import CARD_NAMES, write_cards
from engine.game import Deal
from engine.guandan.actions import forms_open_to, play_for
from engine.guandan.cards import LEVELS, WILD_CARD, ranks_of
from engine.guandan.game import Guandan
from engine.guandan.plays import Play, Shape, beats, power, readings
from tools.bench.races import Runner, race

GAME = Guandan()
THEIR_NAME = {card: name[::-1].upper() for card, name in CARD_NAMES.items()} | {0x41: "SB", 0x42: "HR"}
OUR_CARD = {name: card for card, name in THEIR_NAME.items()}
OUR_SHAPE = {
    "Single": Shape.SINGLE,
    "Pair": Shape.PAIR,
    "Trips": Shape.TRIO,
    "ThreeWithTwo": Shape.FULL_HOUSE,
    "Straight": Shape.STRAIGHT,
    "ThreePair": Shape.TUBE,
    "TwoTrips": Shape.PLATE,
    "Bomb": Shape.BOMB,
    "StraightFlush": Shape.STRAIGHT_FLUSH,
    "FourKings": Shape.JOKERS,
}
THEIR_SHAPE = {shape: name for name, shape in OUR_SHAPE.items()}


def load(folder: Path):
    """Its package is called `engine` too, so it is given another name."""
    spec = spec_from_file_location("open_guandan", folder / "engine" / "__init__.py")
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def views_of_a_random_hand(rng: Random, level: str):
    """Shuffle, deal and play out: a view, its legal actions and a checked move each turn."""
    deck = tuple(rng.sample(GAME.deck, len(GAME.deck)))
    state = GAME.deal(Deal((deck,), {"levels": level * 2}, 10, (30,) * 4, 0))
    while (seat := state.public.turn) is not None:
        yield (view := GAME.seat_view(state, seat))
        state = GAME.apply(state, seat, rng.choice(GAME.legal_actions(view)))


def their_plays(peer, view) -> list[Play]:
    level, over, moves = view.public.level, view.public.over, peer.Moves()
    asked = [THEIR_NAME[card] for card in view.hand], view.hand.count(WILD_CARD[level]), level
    if over:
        last = peer.Move(THEIR_SHAPE[over.shape], over.rank, [THEIR_NAME[card] for card in over.cards])
        moves.parse_second_action(*asked, last, None, None)
    else:
        moves.parse_first_action(*asked)
    return [
        Play(tuple(OUR_CARD[name] for name in cards), OUR_SHAPE[shape], rank)
        for shape, rank, cards in moves.action_list
        if shape != "PASS"
    ]


def differences(view, theirs: list[Play]):
    """Each play of theirs must be ours, or a lower reading of ours. Each of ours must be among theirs."""
    level, over, matched = view.public.level, view.public.over, set()
    for play in theirs:
        same = [ours for ours in readings(play.cards, level) if ours.shape is play.shape]
        if not same or power(same[0], level) < power(play, level) or (over and not beats(play, over, level)):
            yield f"only theirs: {play.shape}"
        else:
            matched.add((ranks_of(same[0].cards, level), play.shape))
    listed = {(form.ranks, form.shape): form for form in forms_open_to(view)}
    for _, shape in matched - listed.keys():
        yield f"not listed by us: {shape}"
    for ranks, shape in listed.keys() - matched:
        yield f"only ours: {shape} {write_cards(play_for(view, listed[ranks, shape]).cards)} at level {level}"


def compare(peer, rng: Random, positions: int) -> None:
    found, plays, seen = Counter(), 0, 0
    while seen < positions:
        for view in views_of_a_random_hand(rng, rng.choice(LEVELS)):
            theirs = their_plays(peer, view)
            found.update(differences(view, theirs))
            plays, seen = plays + len(theirs), seen + 1
    print(f"{seen:,} positions, in which OpenGuanDan lists {plays:,} plays. Differences: {found.total():,}")
    for difference, count in found.most_common():
        print(f"{count:8,} {difference}")


def our_hands(rng: Random) -> Runner:
    return lambda: (1, sum(1 for _ in views_of_a_random_hand(rng, "2")))


def their_hands(peer, rng: Random) -> Runner:
    names = [THEIR_NAME[card] for card in GAME.deck]

    def run():
        table, moves = peer.Environment(deck_data=rng.sample(names, len(names)), first_player=0), 0
        for seat in range(4):
            table.add_player(str(seat), seat)
        table.start()
        while table.loop == table.play:
            table.play({"actIndex": rng.randrange(len(table.legal_moves))})
            moves += 1
        return 1, moves

    return run


def main(folder: Path, positions: int = 40_000, rounds: int = 7, seconds: float = 0.6, seed: int = 1) -> None:
    peer, rng = load(folder), Random(seed)
    compare(peer, rng, positions)  # which also lets Java compile its hot code
    java = (~peer.moves._J._proc.pid << 3) | 2  # Linux's clock for another process's CPU time

    def clock() -> float:
        return time.process_time() + time.clock_gettime(java)

    results = race({"Paizhuo": our_hands(rng), "OpenGuanDan": their_hands(peer, rng)}, rounds, seconds, clock)
    for name, (rate, moves) in results.items():
        print(f"{name}: {rate:,.0f} random hands a second of CPU, of {moves:.0f} moves each")
    print(f"Paizhuo's ratio: {results['Paizhuo'][0] / results['OpenGuanDan'][0]:.1f}×")


if __name__ == "__main__":
    typer.run(main)

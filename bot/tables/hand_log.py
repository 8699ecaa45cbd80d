"""Between a deal and its rows in the hand log."""

import json

from bot.tables.hand import Hand
from bot.tables.table import Table
from engine.game import AnyGame, Deal, State, replay
from engine.games import RULES
from storage.hands import Actor, Header, LoggedHand, NewSeat


def header_of(table: Table, deal: Deal, salt: int, now: int) -> Header:
    return Header(
        guild_id=table.venue.guild_id,
        game=table.game.name,
        rules_version=table.game.version,
        rules=json.dumps(deal.rules),
        stake=deal.stake,
        opener=deal.opener,
        decks=b"".join(map(bytes, deal.decks)),
        seed=table.seed,
        salt=salt,
        practice=table.practice,
        dealt_at=now,
    )


def new_seats(table: Table, deal: Deal) -> list[NewSeat]:
    return [
        NewSeat(seat.person.account_id, None, stack) if seat.person else NewSeat(None, table.level, stack)
        for seat, stack in zip(table.seats, deal.stacks, strict=True)
    ]


def game_of(header: Header) -> AnyGame:
    """In the version of its rules that dealt the hand."""
    if (game := RULES.get((header.game, header.rules_version))) is None:
        raise ValueError(f"it was played by version {header.rules_version} of the rules")
    return game


def deal_of(logged: LoggedHand) -> Deal:
    header = logged.header
    size = len(game_of(header).deck)
    decks = tuple(tuple(header.decks[start : start + size]) for start in range(0, len(header.decks), size))
    stacks = tuple(seat.stack for seat in logged.seats)
    return Deal(decks, json.loads(header.rules), header.stake, stacks, header.opener)


def states_of(logged: LoggedHand) -> list[State]:
    """Every state of the hand, from the deal on. Raises if the log does not replay."""
    if [move.number for move in logged.moves] != list(range(len(logged.moves))):
        raise ValueError("a move is missing")
    return replay(
        game_of(logged.header), deal_of(logged), [(move.seat, move.action) for move in logged.moves]
    )


def hand_of(logged: LoggedHand) -> Hand:
    header, (dealt, *states) = logged.header, states_of(logged)
    hand = Hand(logged.id, game_of(header), deal_of(logged), header.seed, header.salt, header.practice, dealt)
    for move, state in zip(logged.moves, states, strict=True):
        hand = hand.after(move.seat, state, Actor(move.actor))
    return hand

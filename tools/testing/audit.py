"""After a run: hold the database against what the players did, and what they were shown."""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from itertools import product
from typing import Any, Protocol

import numpy as np
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages.kit.card_text import card_text
from bot.tables.hand_log import deal_of, game_of, states_of
from engine.cards import CARD_NAMES, Card
from engine.game import AnyGame
from storage import hands, schema
from storage.db.database import async_url, create_engine
from storage.hands import Actor, LoggedHand, Status
from tools.testing.crowd import Crowd
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import Message
from tools.testing.player import Click, Record

_BITS = {card: 1 << place for place, card in enumerate(CARD_NAMES)}
_SPELLINGS = {
    spelling: _BITS[card] for card, name in CARD_NAMES.items() for spelling in (name, card_text(card))
}
_NAME = r"(?:[2-9TJQKA][hscd]|[BR])"
# As an emoji, as a menu's value, or as the text that stands in for a face.
_FACE = re.compile(
    "|".join(
        [rf"(?<=:){_NAME}(?=_)", rf'(?<="value":"){_NAME}(?=")', *map(re.escape, map(card_text, CARD_NAMES))]
    )
)
_PLAY = re.compile(r":play (\w+)")  # in a button's id
_RESULT = re.compile('🏆|"challenge-(?:deal|result):')


@asynccontextmanager
async def reading(database_url: str) -> AsyncIterator[AsyncConnection]:
    engine = create_engine(async_url(database_url), read_only=True)
    try:
        async with engine.connect() as db:
            yield db
    finally:
        await engine.dispose()


async def open_tables(database_url: str) -> int:
    async with reading(database_url) as db:
        return await db.scalar(select(func.count()).select_from(schema.tables))


async def time_outs(database_url: str) -> int:
    async with reading(database_url) as db:
        return await db.scalar(select(func.count()).where(schema.moves.c.actor == Actor.CLOCK))


def add_witness(discord: Discord, witness: Callable[[Message], None]) -> None:
    earlier = discord.witness
    discord.witness = (lambda message: (earlier(message), witness(message))) if earlier else witness


class Sideshow(Protocol):
    """Play away from ordinary tables, which knows for itself what must be true of it."""

    async def check(self, db: AsyncConnection, audit: "Audit") -> list[str]: ...


class Audit:
    """Make it before play starts: it watches every version of every message."""

    def __init__(self, crowd: Crowd, *others: Record) -> None:
        self.records = [crowd, *others]
        self.counts: Counter[str] = Counter()
        self.hands: dict[int, LoggedHand] = {}
        self.private_hands: set[int] = set()  # of which nothing may be shown in public
        # By the reader, or the server if it is public, and by whether it is a result: sets of cards.
        self._shown: defaultdict[tuple[int, bool], set[int]] = defaultdict(set)
        self._sights: defaultdict[tuple[int, bool], set[int]] = defaultdict(set)
        add_witness(crowd.discord, self.witness)

    def witness(self, message: Message) -> None:
        cards = 0
        in_buttons = re.findall(_NAME, "".join(_PLAY.findall(message.layout)))
        for spelling in _FACE.findall(message.content + message.layout) + in_buttons:
            cards |= _SPELLINGS[spelling]
        if cards:
            self.counts["messages with cards"] += 1
            reader = message.reader or message.channel.guild
            self._shown[reader.id, bool(_RESULT.search(message.layout))].add(cards)

    def allow(self, reader_id: int, piles: Iterable[Iterable[Card]], over: bool) -> None:
        """All that a reader could rightly see at one moment."""
        self._sights[reader_id, over].add(sum({_BITS[card] for pile in piles for card in pile}))

    async def findings(self, database_url: str, *sideshows: Sideshow) -> list[str]:
        """All that is wrong, once everyone has left. An empty list is a pass."""
        async with reading(database_url) as db:
            ids = list(await db.scalars(select(schema.hands.c.id)))
            for start in range(0, len(ids), 1000):
                self.hands |= await hands.load(db, ids[start : start + 1000])
            entries = (await db.execute(select(schema.ledger))).all()
            accounts = (await db.execute(select(schema.accounts))).all()
            stuck = list(await db.scalars(select(schema.tables.c.record)))
            elsewhere = [fault for sideshow in sideshows for fault in await sideshow.check(db, self)]
        replayed = [(hand, states_of(hand)) for hand in self.hands.values()]
        self.counts.update(f"hands {hand.status}" for hand, _states in replayed)
        self.counts.update(f"hands of {hand.header.game}" for hand, _states in replayed)
        self.counts.update(
            f"hands with {rule}"
            for hand, _states in replayed
            for rule in ("wild_cards", "no_shuffle")
            if deal_of(hand).rules.get(rule)
        )
        self.counts["moves logged"] = sum(len(hand.moves) for hand, _states in replayed)
        return [
            *(f"a table is stuck: {record}" for record in stuck),
            *self._check_moves(replayed),
            *_check_settlements(replayed, entries),
            *_check_ledger(entries, accounts),
            *self._check_cards(replayed),
            *elsewhere,
        ]

    def _check_moves(self, replayed: list[tuple[LoggedHand, list[Any]]]) -> Iterator[str]:
        logged: Counter[Click] = Counter()
        by_standing_order = set()  # which they asked for once, and whose calls all have one decision
        for hand, states in replayed:
            game = game_of(hand.header)
            for move, state in zip(hand.moves, states, strict=False):
                if move.actor == Actor.PERSON:
                    click = Click(
                        hand.seats[move.seat].user_id, hand.id, state.decision(move.seat), move.action
                    )
                    if game.standing_move(game.seat_view(state, move.seat)) == game.read_action(move.action):
                        by_standing_order.add(click)
                    else:
                        logged[click] += 1
        acknowledged = Counter(click for record in self.records for click in record.acknowledged)
        self.counts["moves acknowledged"] = acknowledged.total()
        for click, times in acknowledged.items():
            if times != 1 or (logged[click] or click in by_standing_order) != 1:
                yield f"{click} was acknowledged {times} times and logged {logged[click]}"
        for click in set(logged).difference(*(record.clicked for record in self.records)):
            yield f"{click} was logged, but nobody asked for it"

    def _check_cards(self, replayed: list[tuple[LoggedHand, list[Any]]]) -> Iterator[str]:
        """The cards of a message must all be in its reader's sight at one moment of one of their hands."""
        for hand, states in replayed:
            readers = {seat.user_id: place for place, seat in enumerate(hand.seats) if seat.user_id}
            if hand.id not in self.private_hands:
                readers[hand.header.guild_id] = None
            for (reader_id, place), state in product(readers.items(), states):
                self.allow(reader_id, _in_sight(game_of(hand.header), state, place), not state.waiting)
        for (reader_id, is_result), versions in self._shown.items():
            allowed = np.fromiter(self._sights[reader_id, is_result], np.int64)
            for cards in versions:
                if not (allowed & cards == cards).any():
                    names = " ".join(CARD_NAMES[card] for card, bit in _BITS.items() if bit & cards)
                    yield f"{reader_id} was shown {names}, not all of them theirs to see"


def _in_sight(game: AnyGame, state: Any, place: int | None) -> list[Iterable[Card]]:
    public, seat = game.public_view(state), None if place is None else game.seat_view(state, place)
    if game.name == "doudizhu":
        piles = [public.bottom, *public.shown, *(move.cards for move in public.history[-3:])]
    elif game.name == "guandan":
        moves = public.history[-2 * len(public.counts) :] if public.waiting else public.history
        gifts = [gift.card for gift in (*public.tributes, *public.returns)]
        piles = [gifts, *public.shown, *(move.play.cards for move in moves if move.play)]
    else:
        piles = [
            *(public.result.shown if public.result else ()),
            *dict(seat.compared if seat else ()).values(),
        ]
    return [*piles, seat.hand if seat else ()]


def _check_settlements(replayed: list[tuple[LoggedHand, list[Any]]], entries: list[Any]) -> Iterator[str]:
    paid = defaultdict(list)
    for entry in entries:
        if entry.account_id:
            paid[entry.posting].append((entry.account_id, entry.amount))
    for hand, states in replayed:
        outcome, due = game_of(hand.header).outcome(states[-1]), []
        if hand.status is Status.LIVE or (hand.status is Status.SETTLED) != (outcome is not None):
            yield f"hand {hand.id} is {hand.status}, and its log is {'' if outcome else 'not '}finished"
        elif outcome and not hand.header.practice:
            results = zip(hand.seats, outcome.seats, strict=True)
            due = [(seat.account_id, result.chips) for seat, result in results if seat.account_id]
        if sorted(paid[f"hand:{hand.id}"]) != sorted(due):
            yield f"hand {hand.id} paid {paid[f'hand:{hand.id}']} and owed {due}"


def _check_ledger(entries: list[Any], accounts: list[Any]) -> Iterator[str]:
    postings, balances = Counter(), Counter()
    for entry in entries:
        postings[entry.posting] += entry.amount
        balances[entry.account_id] += entry.amount
    yield from (f"posting {posting} is out by {total}" for posting, total in postings.items() if total)
    for account in accounts:
        if account.chips != balances[account.id] or account.held:
            entered = balances[account.id]
            yield f"account {account.id} has {account.chips}, {account.held} held; the ledger has {entered}"

"""Shuffles that nobody can predict, and that anybody can check once the seed is known."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from engine.cards import Cards


def commitment(seed: str) -> str:
    """What may be shown of a seed before the deal."""
    return sha256(seed.encode()).hexdigest()


def shuffled_decks(deck: Cards, seed: str, salt: int, copies: int) -> tuple[Cards, ...]:
    """Fisher-Yates, on SHA-256 and not `random`, whose algorithms may change between Pythons."""
    stream = _random_bytes(seed, salt)
    return tuple(_shuffled(deck, stream) for _ in range(copies))


def _random_bytes(seed: str, salt: int) -> Iterator[int]:
    for block in count():
        yield from sha256(f"{seed}:{salt}:{block}".encode()).digest()


def _shuffled(deck: Cards, stream: Iterator[int]) -> Cards:
    cards = list(deck)
    for last in range(len(cards) - 1, 0, -1):
        pick = _below(last + 1, stream)
        cards[last], cards[pick] = cards[pick], cards[last]
    return tuple(cards)


def _below(limit: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple would favour the low values.
    return next(byte for byte in stream if byte < 256 - 256 % limit) % limit

"""Plays a file's `[move]` lines over, then writes the hand out again and compares the words."""

import json
import re
from itertools import zip_longest
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.locales import LANGUAGES, speaking
from bot.maintenance.verify.file import HandFile, Mismatch, Unverified
from bot.messages.game_ui import GameUi
from bot.messages.history import record
from bot.messages.history.transcript import transcript
from bot.services.history import Replay
from engine.cards import Cards
from engine.game import AnyGame, Deal
from engine.games import RULES
from engine.refusal import Refusal
from engine.shuffle import Chance
from storage.hands import Actor, Header, LoggedHand, LoggedSeat, Move, Status

T = TypeVar("T")

_MOVE = re.compile(rf"seat ([1-9]), ({'|'.join(Actor)}): (.+)")
_NOBODY = -1  # the reader, who has no seat
_LAST_SECOND = 2**35  # that every system can show as a date


def _rules_of(file: HandFile) -> tuple[AnyGame, record.Terms]:
    terms = _read(record.Terms, "terms", file["terms"])
    if not (game := RULES.get((file["game"], terms.version))):
        raise Unverified(f"The hand was played by version {terms.version} of the rules. Upgrade Paizhuo.")
    lawful = all(terms.rules.get(rule.name, rule.default) in rule.allowed for rule in game.house_rules)
    if not (lawful and terms.stake > 0 and 0 <= terms.dealt_at < _LAST_SECOND):
        raise Mismatch("no table has these [terms].")
    return game, terms


def decks(file: HandFile, chance: Chance) -> tuple[Cards, ...]:
    """As the seed deals them on the file's terms. Whatever else it fixes must be as the terms say."""
    game, terms = _rules_of(file)
    # What a match carries into a hand is logged among its rules.
    carry = [terms.rules if game.ends_matches else None] * min(game.seats)
    try:
        setup = game.prepare(chance, terms.rules, carry)
    except ValueError:
        raise Mismatch("no table has these [terms].") from None
    for name, value in setup.given.items():
        if terms.rules.get(name) != value:
            raise Mismatch(f"the seed gives {name} {value!r}, and the [terms] say otherwise.")
    return setup.decks


def replay(file: HandFile, decks: tuple[Cards, ...]) -> Replay:
    game, terms = _rules_of(file)
    seats = [_read(record.Seat, "seat", line) for line in file.numbered("seat")]
    possible = all(seat.stack >= 0 and seat.level in (None, *game.computers.levels) for seat in seats)
    if not (possible and len(seats) in game.seats and 1 <= terms.first_seat <= len(seats)):
        raise Mismatch("no table has these [seat] lines.")
    deal = Deal(decks, terms.rules, terms.stake, tuple(seat.stack for seat in seats), terms.first_seat - 1)
    moves = _legal_moves(file, game, deal, terms.number)
    header = Header(
        guild_id=0,
        game=game.name,
        rules_version=game.version,
        rules=json.dumps(terms.rules),
        stake=deal.stake,
        opener=deal.opener,
        decks=b"".join(map(bytes, decks)),
        seed=file["seed"],
        salt=int(file["click"]),
        practice=terms.practice,
        dealt_at=terms.dealt_at,
    )
    hand = Replay(LoggedHand(terms.number, header, Status.SETTLED, [*map(_logged, seats)], moves), _NOBODY)
    for number, (seat, result) in enumerate(zip(seats, hand.results, strict=True), 1):
        if seat.result != result.chips:
            raise Mismatch(
                f"the moves give seat {number} {result.chips:+,}, and the file says {seat.result:+,}."
            )
    return hand


def doubt_about_words(file: HandFile, hand: Replay, ui: GameUi) -> str | None:
    """Why the rest of the file cannot be vouched for, if it cannot."""
    if file.text is None:
        return "The narration, since the file is no longer in UTF-8. Check it as it was downloaded."
    differences = []
    for language in LANGUAGES:
        with speaking(language):
            differences.append(_differences(file.text, transcript(hand, ui)))
    if not (fewest := min(differences, key=len)):
        return None
    if record.checksum(file.text) != file["checksum"]:
        raise Mismatch(f"the file has been edited: {fewest[0]}.")
    return f"The narration. Another version of Paizhuo worded it, or it was forged: {fewest[0]}."


def _read(kind: type[T], key: str, line: str) -> T:
    try:
        return TypeAdapter(kind).validate_json(line, strict=True)
    except ValidationError:
        raise Mismatch(f"a [{key}] line is not as Paizhuo writes it.") from None


def _logged(seat: record.Seat) -> LoggedSeat:
    account_id, user_id = None if seat.level else 1, 1 if seat.name else None
    return LoggedSeat(account_id, user_id, seat.name, seat.level, seat.stack, seat.result)


def _legal_moves(file: HandFile, game: AnyGame, deal: Deal, hand_id: int) -> list[Move]:
    state, moves = game.deal(deal), []
    for number, line in enumerate(file.numbered("move")):
        if not (parts := _MOVE.fullmatch(line)) or (seat := int(parts[1]) - 1) >= len(deal.stacks):
            raise Mismatch(f"[move {number + 1}] is not as Paizhuo writes it.")
        try:
            state = game.apply(state, seat, game.read_action(parts[3]))
        except Refusal:
            raise Mismatch(f"the rules and the cards do not allow [move {number + 1}] {line}.") from None
        moves.append(Move(hand_id, number, seat, parts[3], parts[2]))
    if game.outcome(state) is None:
        raise Mismatch("the [move] lines stop before the hand is over.")
    return moves


def _differences(found: str, due: str) -> list[str]:
    ours, theirs = ([line.strip() for line in text.split("\n") if line.strip()] for text in (due, found))
    return [
        f"it says {said[:200]!r} where the replay gives {right!r}"
        for said, right in zip_longest(theirs, ours, fillvalue="")
        if said != right
    ]

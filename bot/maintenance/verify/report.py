"""Checks the deal, then the play, and says what has been shown and what has not."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bot.games import GAME_UIS
from bot.maintenance.verify import recorded, unrecorded
from bot.maintenance.verify.file import HandFile, Mismatch, Unverified
from bot.messages.game_ui import GameUi, Proof
from bot.messages.history.record import piles
from engine.cards import Cards, write_cards
from engine.doudizhu import view as doudizhu
from engine.guandan import view as guandan
from engine.shuffle import Chance, commitment

_UNSIGNED = (
    "That these are the moves that were made, by these players, on these terms. The file is not signed,\n"
    "    so another legal hand from the same deal would pass too. Compare it with /history."
)
_CARRIED = (
    "That the last hand left seats 1 and 3 at level {} and seats 2 and 4 at level {},\n"
    "    with seats {} out in that order. Check that hand too."
)
_OLDER = (
    "The names of plays, the working of the score, and any limit by the chips held: this is an older file."
)
_UNREADABLE = "The moves and the result, since the file is no longer in UTF-8. Check it as it was downloaded."


class _Play(NamedTuple):
    end: Any  # the last public view
    chips: Sequence[int]
    doubt: str | None


def verify(path: Path) -> str:
    """A report to print, if nothing in the file is found to be false."""
    file = HandFile(path)
    if not (ui := GAME_UIS.get(name := file["game"])):
        raise Unverified(f"This version of Paizhuo has no game called {name}.")
    if not (proof := ui.history.proof):
        raise Unverified(
            f"A {name} hand cannot be checked: its seed stays secret, as it would show folded hands."
        )
    has_record = name != "doudizhu" or any(file.keys(key) for key in ("terms", "seat", "move", "checksum"))
    chance = _chance(file)
    decks = recorded.decks(file, chance) if has_record else unrecorded.decks(chance)
    deals = max((int(key.split()[1]) for key in file.keys("deal ")), default=1) or 1
    dealt = _check_piles(file, proof, decks[:deals])
    if play := _recorded_play(file, decks, ui) if has_record else _narrated_play(file, decks):
        _check_piles(file, proof, decks[: proof.deals(play.end)])
    return _report(file, dealt, play)


def _chance(file: HandFile) -> Chance:
    if commitment(file["seed"]) != file["hash"]:
        raise Mismatch("the seed does not have the hash that the file gives for it.")
    if not re.fullmatch(r"[0-9]{1,20}", file["click"]):
        raise Unverified("The [click] line must hold a number and nothing else.")
    return Chance(file["seed"], int(file["click"]))


def _check_piles(file: HandFile, proof: Proof, decks: Sequence[Cards]) -> dict[str, Cards]:
    rebuilt = piles(proof, decks)
    if extra := file.keys("deal ") - rebuilt.keys():
        raise Mismatch(f"the hand has no [{min(extra)}].")
    for key, cards in rebuilt.items():
        if sorted(file[key].split()) != sorted(write_cards(cards).split()):
            raise Mismatch(f"the seed gives [{key}] {write_cards(cards)}, and the file says otherwise.")
    return rebuilt


def _recorded_play(file: HandFile, decks: tuple[Cards, ...], ui: GameUi) -> _Play:
    hand = recorded.replay(file, decks)
    chips = [result.chips for result in hand.results]
    return _Play(hand.public(hand.end), chips, recorded.doubt_about_words(file, hand, ui))


def _narrated_play(file: HandFile, decks: tuple[Cards, ...]) -> _Play | None:
    return _Play(*unrecorded.replay(file.text, decks), _OLDER) if file.text else None


def _beside_the_cards(end: object) -> tuple[str, str]:
    """What else the seed fixed, and what the hand took over from those before it."""
    match end:
        case doudizhu.PublicView(wild=wild) if wild:
            return f"wild rank: {wild}", ""
        case guandan.PublicView(length="one", level=level):
            return f"level: {level}", ""
        case guandan.PublicView(standing=standing) if standing.order:
            out = ", ".join(str(seat + 1) for seat in standing.order)
            return "", _CARRIED.format(*standing.levels, out)
    return "", ""


def _report(file: HandFile, dealt: dict[str, Cards], play: _Play | None) -> str:
    lines = ["The seed and the click give exactly these cards:"]
    lines += (f"  {key}: {write_cards(cards)}" for key, cards in dealt.items())
    drawn, carried = _beside_the_cards(play.end if play else None)
    if drawn:
        lines.append(f"  {drawn}")
    if play:
        lines.append("Every move is legal with them, and the moves give this result:")
        lines += (f"  seat {number}: {chips:+,}" for number, chips in enumerate(play.chips, 1))
    if not (doubt := play.doubt if play else _UNREADABLE):
        lines.append("The narration tells the same hand, word for word.")
    return "\n".join(
        [
            *lines,
            "NOT CHECKED:",
            *(f"  - {each}" for each in (doubt, carried, _UNSIGNED) if each),
            "  - That the seed was not chosen afterwards. Compare these with what the table showed:",
            f"    hash, before the deal: {file['hash']}",
            f"    click, in the result:  {file['click']}",
        ]
    )

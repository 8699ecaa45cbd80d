"""Actions as short text, for the log and for buttons: `pass`, `give Ts`, `play 9c5h pair 9`."""

import re

from engine.cards import CARD_NAMES, Cards, read_cards
from engine.guandan.actions import Action, Give, Pass
from engine.guandan.plays import MOST_CARDS, Play, Shape
from engine.refusal import MoveReason, Refusal

_CARD = "[2-9TJQKA][hscd]|[BR]"
_GIVE = re.compile(f"give ({_CARD})")
_PLAY = re.compile(f"play ((?:{_CARD}){{1,{MOST_CARDS}}}) ({'|'.join(Shape)}) ([2-9TJQKABR])")


def write_action(action: Action) -> str:
    match action:
        case Play(cards, shape, rank):
            return f"play {''.join(CARD_NAMES[card] for card in cards)} {shape} {rank}"
        case Give(card):
            return f"give {CARD_NAMES[card]}"
        case Pass():
            return "pass"


def read_action(text: str) -> Action:
    if text == "pass":
        return Pass()
    if gift := _GIVE.fullmatch(text):
        return Give(*_cards(gift[1]))
    if play := _PLAY.fullmatch(text):
        return Play(_cards(play[1]), Shape(play[2]), play[3])
    raise Refusal(MoveReason.UNKNOWN_ACTION)


def _cards(text: str) -> Cards:
    return read_cards(" ".join(re.findall(_CARD, text)))

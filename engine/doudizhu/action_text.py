"""Actions as short text, for the log and for buttons: `bid 2`, `pass`, `play KhKs pair`."""

import re

from engine.cards import CARD_NAMES, read_cards
from engine.doudizhu.actions import Action, Agree, Bid, Concede, Double, OpenHand, Pass, PlayCards, PlayOn
from engine.doudizhu.bidding import TOP_BID
from engine.doudizhu.plays.catalogue import Shape
from engine.refusal import MoveReason, Refusal

_CARD = "[2-9TJQKA][hscd]|[BR]"
_PLAY = re.compile(rf"play ((?:{_CARD}){{1,20}})(?: ({'|'.join(Shape)}))?")
_GIVING_UP = re.compile("(concede|agree) ([1-9][0-9]{0,11})")
_DOUBLES = "no double", "double", "super double"


def write_action(action: Action) -> str:
    match action:
        case PlayCards(cards, shape):
            return f"play {''.join(CARD_NAMES[card] for card in cards)} {shape or ''}".rstrip()
        case Pass():
            return "pass"
        case Bid(value):
            return f"bid {value}"
        case Double(doubles):
            return _DOUBLES[doubles]
        case OpenHand():
            return "open hand"
        case Concede(multiplier):
            return f"concede {multiplier}"
        case Agree(multiplier):
            return f"agree {multiplier}"
        case PlayOn():
            return "play on"


_CARDLESS: list[Action] = [
    Pass(),
    OpenHand(),
    PlayOn(),
    *map(Double, range(len(_DOUBLES))),
    *map(Bid, range(TOP_BID + 1)),
]
_CARDLESS_BY_TEXT = {write_action(action): action for action in _CARDLESS}


def read_action(text: str) -> Action:
    if text in _CARDLESS_BY_TEXT:
        return _CARDLESS_BY_TEXT[text]
    if play := _PLAY.fullmatch(text):
        cards = read_cards(" ".join(re.findall(_CARD, play[1])))
        return PlayCards(cards, Shape(play[2]) if play[2] else None)
    if giving_up := _GIVING_UP.fullmatch(text):
        return (Concede if giving_up[1] == "concede" else Agree)(int(giving_up[2]))
    raise Refusal(MoveReason.UNKNOWN_ACTION)

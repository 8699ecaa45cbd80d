"""A position as people paste it: `3 3 K / 4 A A`, or `地主：大王2AA 农民：小王KK3`."""

import re
import unicodedata
from typing import NamedTuple

from engine.doudizhu.actions import why_no_play
from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.catalogue import readings
from engine.doudizhu.plays.ranks import WHOLE_DECK, without
from engine.doudizhu.puzzles.perfect_play import PerfectPlay
from engine.doudizhu.puzzles.position import LANDLORD, Position
from engine.doudizhu.puzzles.reasons import PositionReason
from engine.doudizhu.reasons import DouDizhuReason
from engine.doudizhu.view import SEATS
from engine.refusal import Refusal
from engine.talk.reasons import TextReason
from engine.talk.words import LONGEST_TEXT, plain

LARGEST_HAND = 20
MOST_CARDS = 40

_NAMES = {
    "me": "me|my|mine|you|your|yours|player|我方|我|你|己方|自己|玩家",
    "landlord": "landlord|地主",
    "peasant": "peasants?|farmers?|农民|農民",
    "partner": "partner|队友|隊友",
    "next": "next|下家",
    "previous": "previous|上家",
    "other": "opponents?|enemy|computer|them|对手|对方|对家|敌方|敵方|电脑|電腦",
    "first": "first|to (?:play|move|lead)|leads|先出牌?|先手",
}
_NAME = re.compile("|".join(f"(?P<{name}>(?<![a-z])(?:{words})(?![a-z]))" for name, words in _NAMES.items()))
# What may follow a name: 的手牌, 's hand, 甲, the 2 of "Peasant 2:", or (5张).
_AFTER_A_NAME = re.compile(
    r"(?:'s)?(?:\s*(?:的|手牌|牌|是|有|hand|cards|has|have|[甲乙]|[12一二ab]\s*(?=:)|\(\d+\s*(?:张|cards?)\)))*"
)
_BETWEEN_HANDS = re.compile(r"[/|;\n。]|(?<![a-z])(?:vs\.?|versus|against)(?![a-z])")
_DECORATION = re.compile(r"""[:=()\[\]{}【】「」"“”`*]|(?<![a-z])'|'(?!s)""")
_EDGES = " \t\r,、."


class _Hand(NamedTuple):
    names: frozenset[str]
    ranks: str


def read_position(text: str, to_beat: str = "") -> Position:
    """The player has the first hand unless another is named as theirs. `to_beat` was played just before."""
    if max(len(text), len(to_beat)) > LONGEST_TEXT:
        raise Refusal(PositionReason.TEXT_TOO_LONG, limit=LONGEST_TEXT)
    hands = _hands_in(unicodedata.normalize("NFKC", text))
    if len(hands) not in (2, 3):
        raise Refusal(PositionReason.HAND_COUNT)
    over = read_play(to_beat) if to_beat.strip() else ""
    _check_cards([hand.ranks for hand in hands], over)
    seated = _from_the_player_on(hands)
    landlord = _landlord_among(seated)
    ranks = [hand.ranks for hand in seated[landlord:] + seated[:landlord]]
    player = -landlord % len(seated)
    by = (player - 1) % len(seated) if over else LANDLORD
    return Position((*ranks, "")[: len(SEATS)], player, over, by)


def check_winnable(position: Position) -> None:
    """Too slow for the event loop."""
    if not PerfectPlay().winning_moves(position):
        raise Refusal(PositionReason.CANNOT_BE_WON)


def _hands_in(text: str) -> list[_Hand]:
    parts = _cut(text, _BETWEEN_HANDS)
    if len(parts) == 1 and not _NAME.search(plain(text)):
        parts = _unmarked_hands(text)
    hands = [hand for part in parts for hand in _named_hands(part)]
    # A closing remark, such as 农民先出, is about a hand that has been given.
    remarks = [hand for hand in hands if not hand.ranks]
    hands = [hand for hand in hands if hand.ranks]
    for remark in remarks:
        meant = [at for at, hand in enumerate(hands) if hand.names & remark.names]
        if "first" not in remark.names:
            raise Refusal(PositionReason.EMPTY_HAND)
        if len(meant) == 1:
            hands[meant[0]] = hands[meant[0]]._replace(names=hands[meant[0]].names | remark.names)
        elif meant or not remark.names <= {"me", "first"}:
            raise Refusal(PositionReason.UNCLEAR_SEATS)
    return hands


def _cut(text: str, marks: re.Pattern[str]) -> list[str]:
    edges = [0, *(edge for found in marks.finditer(plain(text)) for edge in found.span()), len(text)]
    parts = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part.strip(_EDGES)]


def _unmarked_hands(text: str) -> list[str]:
    """`334 55K` is two hands, as when Discord has turned a line break into a space. `33 4 55` is not."""
    for mark in r"[\]】)]", ",", r"\s":
        parts = _cut(text, re.compile(mark))
        if len(parts) in (2, 3) and all(len(set(_ranks_in(part))) > 1 for part in parts):
            return parts
    return [text]


def _named_hands(text: str) -> list[_Hand]:
    """Names that stand together, as in 我(农民), are one hand's. So is one in brackets after the cards."""
    hands, read, folded = [_Hand(frozenset(), "")], 0, plain(text)
    for found in _NAME.finditer(folded):
        before = text[read : found.start()]
        hands[-1] = hands[-1]._replace(ranks=hands[-1].ranks + _ranks_in(before))
        is_aside = before.rstrip().endswith("(") and not _ranks_follow(text, found.end())
        if hands[-1].ranks and not is_aside:
            hands.append(_Hand(frozenset(), ""))
        hands[-1] = hands[-1]._replace(names=hands[-1].names | {str(found.lastgroup)})
        read = (_AFTER_A_NAME.match(folded, found.end()) or found).end()
    hands[-1] = hands[-1]._replace(ranks=hands[-1].ranks + _ranks_in(text[read:]))
    return [hand for hand in hands if hand.names or hand.ranks]


def _ranks_follow(text: str, at: int) -> bool:
    following = _NAME.search(plain(text), at)
    return bool(_bare(text[at : following.start() if following else None]))


def _ranks_in(text: str) -> str:
    if not (cards := _bare(text)):
        return ""
    if label := _bare(text.rpartition(":")[0]):  # "A: 334" holds no ace
        raise Refusal(TextReason.NOT_UNDERSTOOD, part=label)
    # In a list of cards, an A that stands alone is no article.
    if not (ranks := read_play(re.sub(r"(?<![A-Za-z])([Aa])\s", r"\1,", cards))):
        raise Refusal(TextReason.NOT_UNDERSTOOD, part=cards)
    return ranks


def _bare(text: str) -> str:
    return _DECORATION.sub(" ", text).strip(_EDGES)


def _check_cards(hands: list[str], over: str) -> None:
    if max(map(len, hands)) > LARGEST_HAND:
        raise Refusal(PositionReason.HAND_TOO_LARGE, limit=LARGEST_HAND)
    if sum(map(len, hands)) > MOST_CARDS:
        raise Refusal(PositionReason.TOO_MANY_CARDS, limit=MOST_CARDS)
    every_card = "".join(hands) + over
    if extra := without(every_card, WHOLE_DECK):
        raise Refusal(DouDizhuReason.TOO_MANY_OF_RANK, ranks=extra[0] * every_card.count(extra[0]))
    if over and not readings(over):
        raise why_no_play(over, "classic")


def _from_the_player_on(hands: list[_Hand]) -> list[_Hand]:
    """In the order of play."""
    unclaimed = [
        at for at, hand in enumerate(hands) if not hand.names & {"other", "partner", "next", "previous"}
    ]
    player = _only(hands, "me", "first")
    if player is None:
        player = unclaimed[0] if unclaimed else None
    if player not in unclaimed or player is None:
        raise Refusal(PositionReason.UNCLEAR_SEATS)
    me, *others = hands[player:] + hands[:player]
    return [me, *sorted(others, key=lambda hand: ("previous" in hand.names) - ("next" in hand.names))]


def _landlord_among(seated: list[_Hand]) -> int:
    possible = [at for at, hand in enumerate(seated) if not hand.names & {"peasant", "partner"}]
    if any("partner" in hand.names for hand in seated):
        possible = [at for at in possible if at]
    landlord = _only(seated, "landlord")
    if landlord is None and (0 in possible or len(possible) == 1):
        landlord = possible[0]
    if landlord is None or landlord not in possible:
        raise Refusal(PositionReason.UNCLEAR_SEATS)
    return landlord


def _only(hands: list[_Hand], *names: str) -> int | None:
    found = [at for at, hand in enumerate(hands) if hand.names.intersection(names)]
    if len(found) > 1:
        raise Refusal(PositionReason.UNCLEAR_SEATS)
    return found[0] if found else None

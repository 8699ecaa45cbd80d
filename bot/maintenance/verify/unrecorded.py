"""Plays a Dou Dizhu hand over from its narration, for files from before they had `[move]` lines.

The words here are those of such files, in their three languages, and stay as they are when the bot's change.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.maintenance.verify.file import Mismatch
from engine.cards import Cards, read_cards, write_cards
from engine.doudizhu.actions import Action, Bid, Double, OpenHand, Pass, PlayCards
from engine.doudizhu.plays.catalogue import Shape
from engine.doudizhu.rules import State, apply, start
from engine.doudizhu.view import SEATS, PublicView, Score
from engine.game import Deal, RuleValue
from engine.games import RULES
from engine.refusal import Refusal
from engine.shuffle import Chance

_CARDS = r"(?:(?:[2-9TJQKA][hscd]|[BR])\b ?)+"
_STAND_IN = "(?: · (?:autopilot|out of time|托管|託管|超时|逾時))?"
_RULES: dict[str, dict[str, RuleValue]] = {
    "Bidding: call|叫牌：叫地主": {"bidding": "call"},
    "Bidding: call and grab|叫牌：[抢搶]地主": {"bidding": "grab"},
    "Kickers: tournament|[带帶]牌：比[赛賽]": {"kickers": "tournament"},
    "Doubling: on|加倍：[开開]": {"doubling": True},
}
_AFTER_THE_NAME: dict[str, Action] = {
    ": no (bid|grab)|：不[叫抢搶]": Bid(0),
    ": (bid 1|called landlord|grabbed)|：(叫 1 分|[叫抢搶]地主)": Bid(1),
    ": bid 2|：叫 2 分": Bid(2),
    ": bid 3|：叫 3 分": Bid(3),
    r" doubled\.| 加倍。": Double(True),
    r" did not double\.| 不加倍。": Double(False),
    r" plays with an open hand\.| 明牌。": OpenHand(),
    r" passed\.| 不出。": Pass(),
}
_TAKES_THE_BOTTOM = "{0} (?:is the landlord, and takes|[当當]地主，拿到底牌) {1}"
_PEASANTS_WIN = "The peasants win|农民获胜|農民獲勝"
_LANDLORD_WINS = "The landlord, {0}, wins|地主 {0} [获獲][胜勝]"
_SHORT_OF_CHIPS = re.compile(r"(?:limited by the chips held|以所[带帶][筹籌][码碼][为為]限) = ([\d,]{1,20})$")
_ENOUGH = 10**15  # chips


def decks(chance: Chance) -> tuple[Cards, ...]:
    return RULES["doudizhu", 1].prepare(chance, {}, [None] * len(SEATS)).decks


def replay(text: str, decks: tuple[Cards, ...]) -> tuple[PublicView, list[int]]:
    """Returns the end of the hand, and what each seat won."""
    sections = [part.strip().split("\n") for part in re.split(r"\n\n+", text.strip())]
    try:
        (_title, _time, terms, _key), (_, *players), _deal, (_, *moves), (_, *result) = sections
        names = [re.split(": |：", player, maxsplit=1)[1] for player in players]
        stake, rules = _terms(terms)
    except (ValueError, IndexError):
        raise Mismatch("the file is not laid out as Paizhuo writes it.") from None
    if len(names) != len(SEATS):
        raise Mismatch("the file does not have three players.")
    # The file does not say who opened, and a play can have two readings, so try each that fits.
    states = [start(Deal(decks, rules, stake, (_ENOUGH,) * len(SEATS), opener)) for opener in SEATS]
    for line in filter(None, (re.fullmatch(r" {0,4}\d+\. (.*)", line) for line in moves)):
        reached = {after.public: after for state in states for after in _after(state, names, line[1])}
        if not (states := list(reached.values())):
            raise Mismatch(f"the rules and the cards do not allow {line[0].strip()[:200]!r}.")
    if not (score := (end := states[0].public).score):
        raise Mismatch("the moves stop before the hand is over.")
    result = [line.strip() for line in result]
    _check_ending(moves, result, names, end, score)
    return end, _scores(result, names, end, score)


def _terms(line: str) -> tuple[int, dict[str, RuleValue]]:
    stake, *others = line.split(" · ")
    rules: dict[str, RuleValue] = {"bidding": "points", "kickers": "classic", "doubling": False, "cap": 64}
    for term in others:
        rules |= next((rule for words, rule in _RULES.items() if re.fullmatch(words, term)), {})
        if "×" in term:
            rules["cap"] = int(term.partition("×")[2].replace(",", ""))
    return int(re.sub(r"\D", "", stake)), rules


def _after(state: State, names: list[str], line: str) -> Iterator[State]:
    if state.turn is None or not line.startswith(names[state.turn]):
        return
    said = line.removeprefix(names[state.turn])
    actions = [
        action for words, action in _AFTER_THE_NAME.items() if re.fullmatch(f"(?:{words}){_STAND_IN}", said)
    ]
    if play := re.fullmatch(f"[:：][^·]+· ({_CARDS}){_STAND_IN}", said):
        actions = [PlayCards(read_cards(play[1]), shape) for shape in Shape]
    for action in actions:
        with suppress(Refusal):
            yield apply(state, state.turn, action)


def _check_ending(
    moves: list[str], result: list[str], names: list[str], end: PublicView, score: Score
) -> None:
    landlord, worth = re.escape(names[end.landlord or 0]), end.stake * score.multiplier
    takes = _TAKES_THE_BOTTOM.format(landlord, write_cards(end.bottom))
    if not any(re.fullmatch(takes, line.strip()) for line in moves):
        raise Mismatch("the bidding gives another landlord, or other bottom cards, than the file names.")
    if not (
        result
        and re.fullmatch(_LANDLORD_WINS.format(landlord) if score.landlord_won else _PEASANTS_WIN, result[0])
    ):
        raise Mismatch("the moves give another winner than the file names.")
    if result[2:7:2] != [write_cards(end.shown[seat] or end.history[-1].cards) for seat in SEATS]:
        raise Mismatch("the moves leave other cards in the hands than the result shows.")
    if not "".join(result[7:8]).endswith(f"= {worth:,}"):
        raise Mismatch(f"the moves make the hand worth {worth:,}, and the file says otherwise.")


def _scores(result: list[str], names: list[str], end: PublicView, score: Score) -> list[int]:
    landlord = end.landlord or 0
    chips = list(score.chips)
    for owed in score.settlements:
        # What anyone held is not in the file, so a smaller payment has to be taken on trust.
        for line in result[8:-3]:
            if line.startswith(f"{names[owed.peasant]}: ") and (paid := _SHORT_OF_CHIPS.search(line)):
                amount = min(int(paid[1].replace(",", "") or 0), owed.chips)
                chips[owed.peasant] = -amount if score.landlord_won else amount
    chips[landlord] -= sum(chips)
    for seat, line in zip(SEATS, result[-3:], strict=True):
        due = f"{'🏆' if (seat == landlord) == score.landlord_won else '▫️'} {names[seat]} {chips[seat]:+,}"
        if line != due:
            raise Mismatch(f"the file says {line[:200]!r} where the moves give {due!r}.")
    return chips

"""Bids and doubles as people type them."""

import re

from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.reasons import DouDizhuReason
from engine.refusal import Refusal
from engine.talk.words import normalized, plain

_LANDLORD = "(?:(?:the)?landlord|地主|it)?(?:[×x]2)?"
_POINTS = "(?:bid|call|叫)?(?:{})(?:分|points?|pts?)?"
_NO = "(?:pass)?(?:no|don'?t|won'?t|不要?)"
_CALL = f"(?:call|grab|rob|[叫抢]){_LANDLORD}"
_SPELLINGS: dict[Bid | Double, str] = {
    Bid(0): _POINTS.format("0|零") + f"|p|pass|skip|no|{_NO}(?:bid|{_CALL})|不要|过",
    Bid(1): _POINTS.format("1|one|一") + f"|{_CALL}",
    Bid(2): _POINTS.format("2|two|二|两"),
    Bid(3): _POINTS.format("3|three|三"),
    Double(0): f"{_NO}(?:double|加倍?)",
    Double(1): "(?:double|加倍)(?:[×x]2)?|[×x]2",
    Double(2): "(?:super-?(?:double)?|超[级級]?加倍)(?:[×x]4)?|[×x]4",
}


def read_bid(text: str, mode: str | None = None) -> Bid | Double:
    """With the table's bidding `mode`, a call is not taken for a bid of 1."""
    said = re.sub(r"[\s(),]", "", plain(normalized(text)))
    said = re.sub("^(?:/bid|i(?:'ll|will)?|我要?)|(?:please|thanks|[.。!~了吧啦啊])+$", "", said)
    if mode == "points" and re.fullmatch(_CALL, said):
        raise Refusal(DouDizhuReason.NAME_THE_POINTS)
    for action, spelling in _SPELLINGS.items():
        if re.fullmatch(spelling, said):
            return action
    if too_high := re.fullmatch(_POINTS.format("([4-9])"), said):
        return Bid(int(too_high[1]))  # the referee says what is allowed
    raise Refusal(DouDizhuReason.NOT_A_BID, part=text)

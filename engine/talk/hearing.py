"""From text to the ranks that it names. Every character must mean something, and nothing is guessed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from engine.cards import Card, Cards, read_cards
from engine.refusal import Refusal
from engine.talk.phrases import Grammar, Name, Phrase
from engine.talk.reasons import TextReason
from engine.talk.typed_suits import named_cards, with_spades
from engine.talk.words import SOME_JOKER, SUITLESS, SUITS, Vocabulary, Word, normalized

_GROUPS = {"single": 1, "pair": 2, "trio": 3, "four": 4}
_COUNTS = _GROUPS | {"one": 1, "an": 1, "measure": 1, "two": 2, "T": 10} | {str(n): n for n in range(2, 10)}


@dataclass(frozen=True)
class Dialect:
    """What is one game's own. Its patterns are compiled when it is first spoken."""

    words: Mapping[str, str]
    names: Mapping[str, Name]
    counts: str  # the ranks whose words can also count cards
    order: str  # of the ranks, to tell which are neighbours
    all_jokers: str
    run: Callable[[str, str, str], str]  # the ranks from one to another, given the text to quote in a refusal

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.words)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.names, self.counts)


class Said(NamedTuple):
    text: str
    words: Sequence[Word]
    parts: Sequence[tuple[Phrase, str]]  # each with the ranks that it names
    is_pass: bool = False

    @property
    def ranks(self) -> str:
        """In the order typed. `SOME_JOKER` is left for the game to settle."""
        return "".join(ranks for _, ranks in self.parts)

    @property
    def names(self) -> list[tuple[Name, str]]:
        """Each shape's name, and how it was typed."""
        return [(phrase.kind, phrase.typed) for phrase, _ in self.parts if isinstance(phrase.kind, Name)]

    def named_cards(self, ranks: str, deck: Cards) -> Cards:
        """Those that were given a suit."""
        spades = (_spade(rank) for phrase, rank in self.parts if phrase.kind == "plural" and len(rank) == 1)
        return (*named_cards(self.text, self.words, ranks, deck), *spades)

    def which_joker(self) -> Refusal:
        part = next(phrase.typed for phrase, ranks in self.parts if SOME_JOKER in ranks)
        return Refusal(TextReason.WHICH_JOKER, part=part)

    def check_articles(self, hand: str | None, plays_with: Callable[[str], bool]) -> None:
        """An `a` was read as an article. That is a guess if an ace would do, or all the text is `A K`."""
        phrases = [phrase for phrase, _ in self.parts]
        articles = [at for at, phrase in enumerate(phrases) if phrase.kind == "article"]
        if not articles or (hand is not None and hand.count("A") <= self.ranks.count("A")):
            return
        article, card = phrases[articles[0]].words[0], phrases[articles[0] + 1].words[0]
        two_cards = not card.is_english and re.fullmatch(r"\W*[Aa]\s+\w+\W*", self.text)
        if two_cards or any(plays_with("A" * aces) for aces in range(1, min(len(articles), 4) + 1)):
            raise Refusal(TextReason.AMBIGUOUS_A, part=self.text[article.start : card.end])


def hear(
    text: str, dialect: Dialect, hand: str | None, cards: Cards | None = None, with_symbols: bool = True
) -> Said:
    """What is known of the hand settles a plural. Suit symbols can be taken as mere decoration."""
    text = normalized(text)
    words = with_spades(
        [
            word
            for word in dialect.vocabulary.words_of(text)
            if with_symbols or word.meaning not in SUITS or word.spelling[0].isalpha()
        ]
    )
    phrases = [*dialect.grammar.phrases_of(text, [word for word in words if word.meaning not in SUITS])]
    if phrases and all(phrase.kind == "pass" for phrase in phrases):
        return Said(text, words, (), is_pass=True)
    names = [phrase.kind for phrase in phrases if isinstance(phrase.kind, Name)]
    width = max((name.width for name in names if name.chain), default=0)
    parts = []
    for phrase in phrases:
        ranks = _plural(phrase, hand, cards) if phrase.kind == "plural" else _ranks(phrase, width, dialect)
        parts.append((phrase, ranks))
        width = 0 if ranks else width  # a chain's name tells of its body, which comes first
    return Said(text, words, _without_echoes(parts))


def _ranks(phrase: Phrase, width: int, dialect: Dialect) -> str:
    """`width` is that of the chain that was named, or 0."""
    kind, words, typed = phrase
    ranks = "".join(word.rank for word in words)
    match kind:
        case "card":
            return ranks
        case "rocket":
            return dialect.all_jokers
        case "bomb_of":
            return ranks * 4
        case "counted":
            return _counted(phrase, dialect)
        case "dashed" if not _is_range(words, width, dialect.order):
            return ranks
        case "dashed" if not width:
            raise Refusal(TextReason.AMBIGUOUS_RANGE, part=typed)
        case "range" | "dashed":
            count = ranks.count(ranks[0])
            if ranks != ranks[0] * count + ranks[-1] * count:
                raise Refusal(TextReason.UNCLEAR_COUNT, part=typed)
            return dialect.run(typed, ranks[0], ranks[-1]) * (count if count > 1 else width or 1)
        case "pass":
            raise Refusal(TextReason.PASS_WITH_CARDS, part=typed)
        case "ambiguous_x":
            raise Refusal(TextReason.AMBIGUOUS_X, part=typed)
        case "lone_one":
            raise Refusal(TextReason.LONE_ONE, part=typed)
    return ""


def _counted(phrase: Phrase, dialect: Dialect) -> str:
    first, *rest = phrase.words
    count = _COUNTS[rest[0].meaning if rest[0].meaning in _GROUPS else first.meaning]
    cards = [word for word in rest if word.rank]
    if any(word.meaning == "to" for word in rest):
        return dialect.run(phrase.typed, cards[0].rank, cards[-1].rank) * count
    # 对33 is a pair. But 对3 3, 对333 and 33s could each be two cards or three.
    in_full = len(cards) == count and all(one.end == other.start for one, other in pairwise(cards))
    if (len(cards) > 1 and not in_full) or (first.spelling.isdigit() and first.end == cards[0].start):
        raise Refusal(TextReason.UNCLEAR_COUNT, part=phrase.typed)
    return cards[0].rank * count


def _is_range(words: Sequence[Word], width: int, order: str) -> bool:
    """Whether dashes could leave ranks out, as in 3-7. In 3-4-5-6-7 they only separate."""
    dashes = [at for at, word in enumerate(words) if word.meaning == "dash"]
    low, high = (max(order.find(words[dashes[0] + side].rank), 0) for side in (-1, 1))
    return len(dashes) == 1 and (abs(high - low) > 1 or (width > 1 and len(words) == 3))


def _plural(phrase: Phrase, hand: str | None, cards: Cards | None) -> str:
    """`10s` is the tens or the ten of spades. It is read when the hand allows just one meaning."""
    word, ending = phrase.words
    could_be_spade = word.is_figure and ending.spelling == "s" and word.rank not in SUITLESS
    held = 4 if hand is None else hand.count(word.rank)
    if could_be_spade and held < 2:
        return word.rank
    if could_be_spade and (held > 2 or cards is None or _spade(word.rank) in cards):
        raise Refusal(TextReason.UNCLEAR_PLURAL, part=phrase.typed)
    if held > 2:
        raise Refusal(TextReason.UNCLEAR_COUNT, part=phrase.typed)
    return word.rank * 2


def _spade(rank: str) -> Card:
    return read_cards(rank + "s")[0]


def _without_echoes(parts: list[tuple[Phrase, str]]) -> list[tuple[Phrase, str]]:
    """`rocket BR` is two cards. With a rank that is both counted and listed, there is no telling."""
    listed = {rank for phrase, ranks in parts if phrase.kind in ("card", "dashed") for rank in ranks}
    for phrase, ranks in parts:
        if phrase.kind in ("counted", "plural") and len(ranks) > 1 and listed.intersection(ranks):
            raise Refusal(TextReason.UNCLEAR_COUNT, part=phrase.typed)
    return [part for part in parts if not (part[0].kind == "rocket" and listed.issuperset("BR"))]

"""What games of tricks say alike."""

from bot.locales import N_, _, ngettext, remembered
from bot.messages.kit.card_text import card_text
from bot.messages.kit.markdown import dots, lines, small
from engine.cards import CARD_NAMES, Card

JOKER_NAMES = {"B": N_("small joker"), "R": N_("big joker")}
CARDS_BESIDE_A_NAME = 2


def rank_word(rank: str) -> str:
    return _(JOKER_NAMES[rank]) if rank in JOKER_NAMES else rank.replace("T", "10")


@remembered
def card_label(card: Card) -> str:
    """For a menu or a button."""
    name = CARD_NAMES.get(card, "")
    return rank_word(name) if name in JOKER_NAMES else card_text(card)


def cards_held(count: int) -> str:
    return f"🚨 **{_('one card left')}**" if count == 1 else ngettext("{count} card", "{count} cards", count)


def out_of_time() -> str:
    return f"⏰ {_('out of time')}"


def with_play(about: str, faces: str, size: int, winning: bool) -> str:
    """A line about a seat, and its last play."""
    if winning:
        return lines(about, f"▶️ {faces}")
    return dots(about, faces) if size <= CARDS_BESIDE_A_NAME else lines(about, small(faces))


def to_follow(name: str, play: str, partners: bool, can_play: bool) -> str:
    """What a player is asked to do about another's play."""
    if partners:
        return _("Your partner is winning with **{play}**.", play=play)
    if not can_play:
        return _("You cannot beat **{play}** from {name}.", name=name, play=play)
    return _("Beat **{play}** from {name}.", name=name, play=play)

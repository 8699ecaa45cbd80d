"""Signing up as a pair, for a game of teams."""

from itertools import islice

from discord import ComponentType

from bot.locales import _, listed
from bot.messages.events.standings import name_of, pair_name
from bot.messages.game_ui import Blocks
from bot.messages.kit.components import Style, button, control_id, row, rows
from bot.messages.kit.markdown import lines, small
from bot.messages.kit.names import plain_name
from bot.services.events.event import Night, Phase
from storage.events.records import Entrant

MOST_ASKING = 4


def signed_up(night: Night) -> list[str]:
    """A name for each player or pair."""
    present, partners = {who: each for who, each in night.entrants.items() if each.present}, night.partners
    return [
        pair_name([_name(each), _name(present[partners[who]])])
        if partners.get(who) in present
        else _name(each)
        for who, each in present.items()
        if partners.get(who) not in present or who < partners[who]
    ]


def unanswered(night: Night) -> str:
    """Nobody is mentioned for it, so the sign-up message is how they hear."""
    paired, everyone = night.partners.keys(), night.entrants
    asks = (
        _(
            "{name} asks to partner {other}, who answers under **Partner**.",
            name=_name(each),
            other=_name(everyone[each.partner_id]),
        )
        for who, each in everyone.items()
        if each.partner_id and not paired & {who, each.partner_id}
    )
    return lines(*map(small, islice(asks, MOST_ASKING)))


def own_choice(night: Night, entrant: Entrant) -> Blocks:
    chosen = night.entrants.get(entrant.partner_id or 0)
    paired = entrant.account_id in night.partners
    asking = (
        [] if paired else [each for each in night.entrants.values() if each.partner_id == entrant.account_id]
    )
    if chosen and paired:
        words = _("🤝 Your partner is **{name}**.", name=_name(chosen))
    elif chosen:
        words = _("You are a pair once **{name}** has chosen you too.", name=_name(chosen))
    else:
        words = _("You get a new partner each round, unless you and another player choose each other.")
    later = small(_("A change counts from the next round.")) if night.event.phase is Phase.RUNNING else ""
    asks = asking and _("Asking to be your partner: {names}", names=listed(map(_name, asking[:MOST_ASKING])))
    accept = [
        button(
            _("Partner {name}", name=plain_name(each.name)),
            control_id("event-partner", night.id, each.user_id),
            Style.GREEN,
        )
        for each in asking[:MOST_ASKING]
    ]
    menu = {
        "type": ComponentType.user_select.value,
        "custom_id": control_id("event-partner", night.id),
        "placeholder": _("Choose a partner who has signed up"),
    }
    alone = button(_("No partner"), control_id("event-partner", night.id, 0)) if chosen else None
    return [lines(words, later, asks or ""), *rows(accept, each=2), None if paired else row(menu), row(alone)]


def _name(entrant: Entrant) -> str:
    return name_of(entrant.user_id, entrant.name)

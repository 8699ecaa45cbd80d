"""Who will play the next hand, on what terms, and what it is waiting for."""

from bot.content import Content, Part
from bot.locales import N_, _, listed
from bot.messages.kit.components import button, card, control_id
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import safe_name
from bot.messages.table import house_rules
from bot.messages.table.drawing import Drawing, deal_label, waiting_for
from bot.tables.people import people_in
from bot.tables.snapshot import Snapshot
from bot.tables.table import News, Stage
from engine.shuffle import commitment

HASH_DIGITS = 20  # as many as fit on a phone's line; the Seed button has them all

_FOR_PRACTICE = N_("Practice: no chips are won or lost, and ratings stay put.")


def changes(drawing: Drawing) -> str:
    """All that differs from the hand on show."""
    table = drawing.table
    played = {person.account_id for person in people_in(table.hand.seats if table.hand else table.seats)}
    new = [person for person in people_in(table.seats) if person.account_id not in played]
    new += people_in([seat for seat in table.bench if seat.ready])
    out = people_in([seat for seat in table.bench if not seat.ready])
    return lines(
        _("🪑 Joining next hand: {names}", names=listed(safe_name(p.name) for p in new)) if new else "",
        small(_("Sitting out: {names}", names=listed(safe_name(p.name) for p in out)) if out else ""),
    )


def status(drawing: Drawing) -> str:
    table = drawing.table
    awaited = [safe_name(person.name) for person in table.not_ready]
    return lines(_news(drawing), waiting_for(awaited, table) if table.deadline and awaited else "")


def terms(drawing: Drawing) -> str:
    table = drawing.table
    if table.stage is Stage.LOBBY:
        all_people = len(people_in(table.seats)) == max(drawing.ui.game.seats)
        chosen = {name: value for name, value in table.choices.items() if name != "level" or not all_people}
        return lines(
            house_rules.about_mode(drawing.ui, chosen),
            small(house_rules.summary(drawing.ui, chosen)),
            small(_(_FOR_PRACTICE) if table.practice else ""),
        )
    kind = _("Next hand is practice") if table.practice else _("Next hand is for chips")
    return small(dots("" if _news(drawing) else kind, house_rules.brief(table, drawing.ui)))


def promise(table: Snapshot) -> str:
    return small(table.promise and _("🔒 Next hash {hash}", hash=table.promise[:HASH_DIGITS]))


def proof_button(table: Snapshot) -> Part | None:
    revealed = (table.hand.seed, table.hand.salt) if table.hand and table.hand.seed else ()
    return button(_("Seed"), control_id("seed", table.id, *revealed)) if table.promise else None


def proof(seed: str, salt: int, table: Snapshot | None) -> Content:
    """`table` is None once it has closed."""
    how = _(
        "A deal is shuffled from a secret seed and the id of the click that asks for it. "
        "The seed's hash is shown before that click, so nobody can choose the cards."
    )
    revealed = seed and lines(
        f"**{_('This hand')}**",
        _("Seed: {seed}", seed=f"`{seed}`"),
        _("Its hash: {hash}", hash=f"`{commitment(seed)}`"),
        _("Click: {click}", click=f"`{salt}`"),
        small(
            _(
                "To check it, download the hand from /history, and run {command} on the file.",
                command="`paizhuo verify`",
            )
        ),
    )
    in_play = table and table.stage is Stage.PLAYING and not seed and table.hand and table.hand.promise
    kept = in_play and lines(f"**{_('This hand')}**", _("Its hash: {hash}", hash=f"`{in_play}`"))
    next_hash = table.promise if table else ""
    promised = next_hash and lines(f"**{_('The next deal')}**", _("Its hash: {hash}", hash=f"`{next_hash}`"))
    return card(how, revealed, kept or "", promised)


def _news(drawing: Drawing) -> str:
    table = drawing.table
    if table.news is News.NOT_ALLOWED:
        return "⚠️ " + _("No hand was dealt: the server's settings no longer allow this table as it is.")
    if table.news is None or not table.not_ready:
        return ""
    if table.news is News.NEW_TEAMS:
        return "⚠️ " + _(
            "The teams have changed. Everyone presses **{button}** to agree.", button=deal_label(table)
        )
    kind = _("The next hand is **practice**.") if table.practice else _("The next hand is **for chips**.")
    return "⚠️ " + _(
        "The terms have changed. {kind} Everyone presses **{button}** to agree.",
        kind=kind,
        button=deal_label(table),
    )

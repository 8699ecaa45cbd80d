"""The quick phrases. A fixed list, so that nobody can be abused and no hand can be described."""

from bot.content import Part
from bot.locales import N_, _
from bot.messages.kit.components import control_id, menu, option
from bot.messages.kit.markdown import lines
from bot.messages.kit.names import safe_name
from bot.tables.people import people_in
from bot.tables.snapshot import Snapshot

PHRASES = {
    "hello": N_("👋 Hello, everyone!"),
    "hurry": N_("🥀 Hurry up, the flowers are wilting!"),
    "well_played": N_("👏 Beautifully played!"),
    "partner": N_("🤝 A pleasure working with you!"),
    "sorry": N_("🙇 Sorry, my mistake."),
    "wait": N_("⏳ One moment, please."),
    "stay": N_("🌅 Don't go, we play until dawn!"),
    "bye": N_("🌙 My last hand. Thanks, all!"),
    "laugh": "😂",
    "cry": "😭",
    "shock": "😱",
    "cool": "😎",
    "rose": "🌹",
    "tea": "🍵",
}


def said(table: Snapshot) -> str:
    if not table.remarks:
        return ""
    names = {person.user_id: safe_name(person.name) for person in people_in(table.seats)}
    return lines(
        *(
            "> " + _("**{name}**: {phrase}", name=names[remark.user_id], phrase=_(PHRASES[remark.phrase]))
            for remark in table.remarks
            if remark.user_id in names
        )
    )


def phrase_menu(table_id: int) -> Part | None:
    options = (option(_(phrase), key) for key, phrase in PHRASES.items())
    return menu(control_id("say", table_id), options, _("Say something to the table"))

"""A server's settings: an overview, and a page of controls for each part of it."""

from collections.abc import Iterable, Mapping
from typing import Any

from discord import ChannelType, ComponentType

from bot.content import Content, Part
from bot.locales import LANGUAGES, N_, _
from bot.messages.admin.paging import beside, channel_menu, on_top
from bot.messages.game_ui import Blocks, GameUi, GameUis, RuleWords
from bot.messages.kit.components import Style, button, card, control_id, row, rows
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.table import house_rules
from bot.services.server_settings import usual_rules
from bot.tables.rules import MODE
from engine.game import RuleValue
from storage.servers import ServerSettings

OVERVIEW = "overview"
UNSET = "unset"  # stands for None in a menu
MOST_CHANNELS = 25
CHANNELS_LOGGED = 6  # so that a page of the audit log fits in a message


def _numbers(*values: int) -> dict[RuleValue, str]:
    return dict.fromkeys(values, "")


MENUS = {
    "lowest_stake": RuleWords(N_("Lowest stake"), _numbers(0, 1, 5, 10, 20, 50, 100)),
    "highest_stake": RuleWords(
        N_("Highest stake"), {0: N_("0 (practice)"), **_numbers(1, 5, 10, 20, 50, 100)}
    ),
    "starting_chips": RuleWords(
        N_("Starting chips"), _numbers(0, 500, 1000, 2000, 5000, 10_000), "{value:,}"
    ),
    "daily_chips": RuleWords(N_("Daily chips"), _numbers(0, 50, 100, 200, 500, 1000), "{value:,}"),
    "most_tables": RuleWords(N_("Tables at a time"), {UNSET: N_("no limit"), **_numbers(1, 2, 3, 5, 10, 20)}),
    "language": RuleWords(N_("Language"), dict([(UNSET, N_("the server's")), *LANGUAGES.items()])),
    "spoken_callouts": RuleWords(N_("Spoken call-outs"), {False: N_("off"), True: N_("on")}),
    "pictures": RuleWords(N_("Table pictures"), {False: N_("off"), True: N_("on")}),
    "table_threads": RuleWords(N_("A thread for each table"), {False: N_("off"), True: N_("on")}),
}
MENUS_ON_PAGE = {
    "limits": ("lowest_stake", "highest_stake", "starting_chips", "daily_chips", "most_tables"),
    "speech": ("language", "spoken_callouts", "pictures", "table_threads"),
}
_HINTS = {
    "limits": [N_("For any other number, give it as an option of /admin settings.")],
    "speech": [
        N_(
            "The language is that of public messages. Call-outs read bombs, rockets and last cards aloud. "
            "Without pictures, a table is told in words."
        ),
        N_(
            "With threads, a table leaves one line in its channel. I need Create Public Threads and "
            "Read Message History for that."
        ),
    ],
}
_TITLES = {
    "channels": N_("Channels"),
    "limits": N_("Chips and tables"),
    "speech": N_("Table messages"),
    "days": N_("Days and events"),
}
_PLAYED_IN = (ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum)
_THREADS = (ChannelType.public_thread, ChannelType.private_thread)


def settings_card(games: GameUis, settings: ServerSettings, page: str, notice: str) -> Content:
    titles = {name: _(title) for name, title in _TITLES.items()} | {
        name: _(ui.title) for name, ui in games.items()
    }
    if page in games:
        blocks = _game_page(settings, games[page])
    elif page in MENUS_ON_PAGE:
        blocks = _menu_page(settings, page)
    elif page == "channels":
        blocks = _channel_page(settings)
    elif page == "days":
        blocks = _days_page(settings)
    else:
        return card(*on_top(notice), f"### {_('Server settings')}", *_overview(games, settings, titles))
    back = button(_("Back"), control_id("admin-settings", OVERVIEW))
    return card(f"### {titles[page]}", *blocks, notice, row(back))


def describe_change(games: GameUis, name: str, old: Any, new: Any, game: str = "") -> str:
    ui = games.get(game)
    before, after = (_describe(name, value, ui, CHANNELS_LOGGED) for value in (old, new))
    return dots(_(ui.title) if ui else "", f"{before} → **{after}**")


def zone_name(zone: str) -> str:
    """The database's names for whole hours have their signs backwards."""
    hours = zone.removeprefix("Etc/GMT")
    return zone.replace("_", " ") if hours == zone else f"UTC{-int(hours):+}"


def _overview(games: GameUis, settings: ServerSettings, titles: Mapping[str, str]) -> Blocks:
    summaries = {
        "channels": _summary(settings, ("channels", "log_channel")),
        **{game: _game_summary(settings, ui) for game, ui in games.items()},
        **{page: _summary(settings, names) for page, names in MENUS_ON_PAGE.items()},
        "days": _summary(settings, ("time_zone", "winners_channel", "organiser_role")),
    }
    return [
        *(lines(f"**{titles[page]}**", small(summary)) for page, summary in summaries.items()),
        *rows([button(titles[page], control_id("admin-settings", page)) for page in summaries], each=2),
    ]


def _summary(settings: ServerSettings, names: Iterable[str]) -> str:
    return dots(*(_describe(name, getattr(settings, name)) for name in names))


def _game_summary(settings: ServerSettings, ui: GameUi) -> str:
    if ui.game.name in settings.games_off:
        return _describe("game_on", False)
    return house_rules.summary(ui, usual_rules(settings, ui.game))


def _describe(name: str, value: Any, ui: GameUi | None = None, most: int = MOST_CHANNELS) -> str:
    match name:
        case "game_on":
            return _("Game: on") if value else _("Game: off")
        case "channels":
            listed = " ".join(f"<#{channel_id}>" for channel_id in sorted(value)[:most])
            listed += f" +{len(value) - most}" if len(value) > most else ""
            return _("Tables in {channels}", channels=listed) if value else _("Tables in any channel")
        case "log_channel":
            return _("Log in {channel}", channel=f"<#{value}>") if value else _("No log channel")
        case "organiser_role":
            return _("Organisers: {role}", role=f"<@&{value}>") if value else _("No role for organisers")
        case "time_zone":
            return _("Time zone: {zone}", zone=zone_name(value))
        case "standings_channel":
            return _("Standings in {channel}", channel=f"<#{value}>") if value else _("No standings message")
        case "winners_channel":
            return _("Winners in {channel}", channel=f"<#{value}>") if value else _("Winners are not posted")
    words = house_rules.words_of(ui)[name] if ui else MENUS[name]
    return house_rules.describe(words, UNSET if value is None else value)


def _game_page(settings: ServerSettings, ui: GameUi) -> Blocks:
    game = ui.game.name
    on, words = game not in settings.games_off, house_rules.words_of(ui)
    switch = control_id("admin-game", game, int(not on))
    return [
        row(button(_describe("game_on", on), switch, Style.GREEN if on else Style.GREY)),
        small(_("New tables start with these house rules. A host may choose others.")),
        house_rules.mode_menu(control_id("admin-rule", game, MODE), ui, usual_rules(settings, ui.game)),
        *(
            house_rules.rule_menu(control_id("admin-rule", game, name), words[name], value)
            for name, value in usual_rules(settings, ui.game).items()
        ),
    ]


def _menu_page(settings: ServerSettings, page: str) -> Blocks:
    menus = (_menu(name, getattr(settings, name)) for name in MENUS_ON_PAGE[page])
    return [*menus, lines(*(small(_(hint)) for hint in _HINTS[page]))]


def _menu(name: str, value: RuleValue | None) -> Part | None:
    words, chosen = MENUS[name], UNSET if value is None else value
    offered = words._replace(offered={**words.offered, chosen: words.offered.get(chosen, "")})
    return house_rules.rule_menu(control_id("admin-set", name), offered, chosen)


def _channel_page(settings: ServerSettings) -> Blocks:
    log = [settings.log_channel] if settings.log_channel else []
    anywhere = button(_("Allow all"), "admin-channels:clear") if settings.channels else None
    return [
        beside(_("Tables may open in these channels, and in their threads."), anywhere),
        channel_menu(
            "admin-channels:choose",
            _describe("channels", ()),
            _PLAYED_IN + _THREADS,
            sorted(settings.channels),
            MOST_CHANNELS,
        ),
        beside(
            _("What moderators do is also posted in the log channel."),
            button(_("Turn off"), "admin-log:clear") if log else None,
        ),
        channel_menu("admin-log:choose", _describe("log_channel", None), [ChannelType.text], log, 1),
    ]


def _days_page(settings: ServerSettings) -> Blocks:
    posted = [settings.winners_channel] if settings.winners_channel else []
    about = _(
        "A day ends at midnight there, for /daily, /challenge and /puzzle. To change the zone, give it as "
        "an option of /admin settings. That never cuts today short."
    )
    return [
        lines(f"**{_describe('time_zone', settings.time_zone)}**", small(about)),
        beside(
            _("When a day ends, the winners of its challenge can be posted in a channel where I may write."),
            button(_("Turn off"), "admin-winners:clear") if posted else None,
        ),
        channel_menu(
            "admin-winners:choose", _describe("winners_channel", None), [ChannelType.text], posted, 1
        ),
        beside(
            _("Members with Manage Server or Manage Events may run events, and so may those with this role."),
            button(_("Turn off"), "admin-organisers:clear") if settings.organiser_role else None,
        ),
        _role_menu("admin-organisers:choose", _describe("organiser_role", None), settings.organiser_role),
    ]


def _role_menu(control: str, placeholder: str, chosen: int | None) -> Part | None:
    menu: Part = {"type": ComponentType.role_select.value, "custom_id": control, "placeholder": placeholder}
    return row(menu | ({"default_values": [{"id": str(chosen), "type": "role"}]} if chosen else {}))

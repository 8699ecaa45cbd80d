"""A new season, and the scores as a spreadsheet."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from bot.content import Content, Upload
from bot.locales import N_, _, listed, ngettext
from bot.messages.admin.paging import confirm
from bot.messages.game_ui import GameUis
from bot.messages.kit.components import button, card, control_id, download, row
from bot.messages.kit.files import spreadsheet
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import plain_name
from bot.messages.scores.pools import every_pool, pool_title
from storage.hand_lists import RecentHand
from storage.standings import ALL_TIME, whole

# The name comes first: only there do its quotes hold in a spreadsheet that expects semicolons.
_NAMED_COLUMNS = (N_("Name"), N_("Mention"), N_("Game"), N_("Rating"))
_FIGURES = {
    "balance": N_("Balance"),
    "chips": N_("Chips won"),
    "hands": N_("Hands"),
    "wins": N_("Wins"),
    "best_streak": N_("Best streak"),
}
_STATS = {"bombs": N_("Bombs"), "springs": N_("Springs")}


def season_question(season: int) -> Content:
    return card(
        lines(
            "### " + _("Start season {number}?", number=season + 1),
            _(
                "Everyone's season rating and totals start afresh, and the standings of season {number} "
                "stay in /leaderboard. Balances and all-time scores do not change.",
                number=season,
            ),
            small(_("This cannot be undone. Hands now in play will count for the new season.")),
        ),
        confirm(
            _("Start season {number}", number=season + 1), control_id("admin-season", season), "admin-cancel"
        ),
    )


def season_started(season: int) -> Content:
    return card(
        "✅ " + _("Season {number} has started.", number=season),
        row(button(_("Export season {number}", number=season - 1), control_id("admin-export", season - 1))),
    )


def scores_file(games: GameUis, season: int, standings: Iterable[Any]) -> Upload:
    titles = {pool: pool_title(games, pool) for pool in every_pool(games)}
    header = [_(column) for column in (*_NAMED_COLUMNS, *_FIGURES.values(), *_STATS.values())]
    # A bare id has more digits than a spreadsheet keeps.
    rows = (
        [each.name, f"<@{each.user_id}>", titles[each.game], whole(each.rating)]
        + [getattr(each, figure) for figure in _FIGURES]
        + [each.stats.get(name, 0) for name in _STATS]
        for each in standings
    )
    name = "scores-all-time.csv" if season == ALL_TIME else f"scores-season-{season}.csv"
    return spreadsheet(name, chain([header], rows))


def export_card(season: int, count: int, file: Upload) -> Content:
    title = _("Scores of all time") if season == ALL_TIME else _("Scores of season {number}", number=season)
    size = ngettext(
        "{count:,} row, one for each player and game.", "{count:,} rows, one for each player and game.", count
    )
    all_time = button(_("Export all time"), control_id("admin-export", ALL_TIME))
    content = card(lines(f"### {title}", small(size)), download(file), row(all_time if season else None))
    return content._replace(uploads=[file])


def hand_label(games: GameUis, hand: RecentHand) -> str:
    return dots(f"#{hand.id}", _(games[hand.game].title), listed(map(plain_name, hand.names)))

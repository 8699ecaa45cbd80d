"""One player's chips and record."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.content import Content, Upload
from bot.locales import N_, _, ngettext
from bot.messages.game_ui import Blocks, GameUi, GameUis, game_title
from bot.messages.kit.components import button, card, divider, picture, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import safe_name
from bot.messages.scores.pools import mode_title, ui_of
from bot.messages.scores.titles import next_title, title_name
from bot.messages.table.drawing import chips
from bot.scores.limits import LOWEST_ESTABLISHED_RATING
from bot.scores.reserve import reserve_of
from bot.services.scores import Career, Ranked
from storage.accounts import Account
from storage.standings import Standing, whole

_RELEASE = N_(
    "To release what is held back, play against computers alone, or against listed players rated {rating}+."
)


def profile(
    games: GameUis,
    name: str,
    account: Account,
    careers: Sequence[Career],
    season: int,
    charts: Mapping[str, Upload],
    own: bool = False,
) -> Content:
    in_play = _("{chips:,} held for a hand in play", chips=account.held) if account.held else ""
    return card(
        lines(f"### {safe_name(name)}", dots(f"💰 **{chips(account.chips)}**", in_play)),
        *(block for career in careers for block in _career(games, career, season, charts)),
        small(_(_RELEASE, rating=LOWEST_ESTABLISHED_RATING))
        if any(_held_back(each.standing) for career in careers for each in career if each)
        else "",
        "" if careers else small(_("No rated hands yet. Practice hands do not count.")),
        row(button(_("Share"), "share-profile")) if own else None,
    )._replace(uploads=list(charts.values()))


def record(hands: int, wins: int) -> str:
    return ngettext(
        "{count:,} hand, {share:.0%} won", "{count:,} hands, {share:.0%} won", hands, share=wins / hands
    )


def still_to_play(hands: int) -> str:
    return ngettext(
        "{count} more rated hand to get on the board", "{count} more rated hands to get on the board", hands
    )


def _career(games: GameUis, career: Career, season: int, charts: Mapping[str, Upload]) -> Blocks:
    standing = career.all_time.standing
    ui, chart = ui_of(games, standing.game), charts.get(standing.game)
    caption = _("The all-time rating, hand by hand")
    # In a server's first season the two are the same.
    period = _("All time") if season > 1 else _("All time, and this season")
    words = lines(
        f"**{dots(game_title(ui), mode_title(games, standing.game))}**",
        small(period),
        *_figures(ui, career.all_time),
        *_by_role(ui.history.roles, standing.roles),
        _streaks(standing),
        ui.history.feats(standing.stats),
    )
    this_season = _figures(ui, career.season) if career.season else [_("No rated hands yet.")]
    return [
        divider(),
        words,
        chart and picture(chart, caption),
        chart and small(caption),
        lines(small(_("This season ({season})", season=season)), *this_season) if season > 1 else "",
    ]


def _figures(ui: GameUi, ranked: Ranked) -> list[str]:
    standing = ranked.standing
    rating = _("Rating **{rating:.0f}**", rating=whole(standing.rating))
    if ranked.place:
        title = lines(f"🎖️ **{title_name(ui, standing.rating)}**", next_title(ui, standing.rating))
        rank = lines(title, dots(rating, _("No. {place:,} in this server", place=ranked.place)))
    else:
        rank = lines(rating, still_to_play(standing.hands_to_go) if standing.hands_to_go else "")
    return [
        rank,
        _held_back(standing),
        dots(record(standing.hands, standing.wins), _("{chips:+,} chips", chips=standing.chips)),
    ]


def _held_back(standing: Standing) -> str:
    reserve = reserve_of(standing)
    if not (whole(reserve.points) or reserve.chips):
        return ""
    words = _(
        "Held back from the boards: {points:+} rating, {chips:+,} chips. Hands to release it all: {hands}",
        points=whole(reserve.points),
        chips=reserve.chips,
        hands=ceil(reserve.hands),
    )
    return small(words)


def _by_role(names: Mapping[str, str], played: Mapping[str, Sequence[int]]) -> list[str]:
    return [dots(_(name), record(*played[role])) for role, name in names.items() if role in played]


def _streaks(standing: Standing) -> str:
    if standing.streak > 0:
        now = "🔥 " + ngettext("{count} win in a row", "{count} wins in a row", standing.streak)
    else:
        now = ngettext("{count} loss in a row", "{count} losses in a row", -standing.streak)
    best = _("Best winning streak {count}", count=standing.best_streak)
    return dots(now if abs(standing.streak) > 1 else "", best if standing.best_streak else "")

"""A page of a server's best players, with the reader's own place."""

from bot.content import Content, Part
from bot.locales import N_, _, pgettext
from bot.messages.game_ui import GameUi, GameUis, game_title
from bot.messages.kit.components import Style, button, card, control_id, divider, menu, option, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import safe_name
from bot.messages.scores.pools import mode_title, ui_of
from bot.messages.scores.profile import record, still_to_play
from bot.messages.scores.titles import title_name
from bot.scores import limits
from bot.scores.pools import pools_of
from bot.services.scores import Leaderboard
from storage.standings import ALL_TIME, LeaderboardKey, LeaderboardRow, Order, whole

SEASONS_IN_THE_MENU = 23
ORDERS = {Order.RATING: N_("By rating"), Order.CHIPS: N_("By chips won")}

_TESTED = N_("Most of a newcomer's lead is held back at first. /profile says how much.")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard(games: GameUis, board: Leaderboard, season_now: int) -> Content:
    key, page = board.key, board.page
    share = button(_("Share"), control_id("share-board", key.game, key.order, key.season, page.number))
    return card(
        *listing(games, board, season_now),
        lines(small(_what_counts(key.order)), small(_(_TESTED))) if board.rows else "",
        divider(),
        _own_place(board, still_open=key.season in (ALL_TIME, season_now)),
        _turning(board) if page.last else None,
        *_pools(games, key),
        row(*(_switch(_(ORDERS[order]), key, key._replace(order=order), "order") for order in Order), share),
        _seasons(key, season_now),
    )


def listing(games: GameUis, board: Leaderboard, season_now: int) -> list[str]:
    key, page = board.key, board.page
    about = dots(
        _season_name(key.season, season_now),
        _(ORDERS[key.order]),
        _("page {page:,} of {pages:,}", page=page.number + 1, pages=page.last + 1) if page.last else "",
    )
    ui = ui_of(games, key.game)
    listed = lines(*(_entry(ui, entry, key.order, entry == board.own) for entry in board.rows))
    return [
        lines(f"### {dots(game_title(ui), mode_title(games, key.game), _('Leaderboard'))}", small(about)),
        listed or _("Nobody is on this board yet."),
    ]


def _entry(ui: GameUi, entry: LeaderboardRow, order: Order, own: bool) -> str:
    name = safe_name(entry.name)
    place = _MEDALS.get(entry.place, f"`{entry.place:,}`")
    who = f"{place} **{name}**" if own else f"{place} {name}"
    return dots(who, _figure(entry, order), title_name(ui, entry.rating)) + " 👈" * own


def _figure(entry: LeaderboardRow, order: Order) -> str:
    return f"**{whole(entry.rating)}**" if order is Order.RATING else f"**{entry.winnings:+,}**"


def _what_counts(order: Order) -> str:
    if order is Order.RATING:
        return _(
            "A rating gains at most {points} points from any one person, "
            "and {together} from all new and low-rated players together.",
            together=limits.MOST_POINTS_FROM_THE_UNPROVEN,
            points=limits.MOST_POINTS_FROM_A_PERSON,
        )
    return _(
        "A stake above {stake} counts as {stake}. At most {hand} chips count from one hand, and {person} "
        "from any one person. New and low-rated players count together as one.",
        stake=limits.HIGHEST_STAKE_COUNTED,
        hand=limits.MOST_CHIPS_FROM_A_HAND,
        person=limits.MOST_CHIPS_FROM_A_PERSON,
    )


def _own_place(board: Leaderboard, still_open: bool) -> str:
    if own := board.own:
        place = dots(_("You are No. {place:,}", place=own.place), _figure(own, board.key.order))
        return lines(place, small(record(own.hands, own.wins)))
    if board.banned:
        return small(_("Players who are banned for good are not listed."))
    if not still_open:
        return small(_("You are not on this board."))
    return lines(still_to_play(board.hands_to_go), small(_("Practice hands do not count.")))


def _control(board: LeaderboardKey, page: int, way: str) -> str:
    """Several buttons may lead to one page, and ids must differ, so each ends in its own name."""
    return control_id("board", board.game, board.order, board.season, page, way)


def _turning(board: Leaderboard) -> Part | None:
    page = board.page
    ways = {
        "back": (pgettext("page", "Back"), max(page.number - 1, 0)),
        "next": (_("Next"), min(page.number + 1, page.last)),
    }
    if board.own:
        ways["own"] = _("My place"), board.own.position // page.size
    return row(
        *(
            button(label, _control(board.key, target, way), enabled=target != page.number)
            for way, (label, target) in ways.items()
        )
    )


def _pools(games: GameUis, shown: LeaderboardKey) -> list[Part | None]:
    """A row of games, and one of the present game's modes if it rates any apart."""
    game = ui_of(games, shown.game).game
    main, pools = shown._replace(game=game.name), pools_of(game)
    modes = (
        _switch(mode_title(games, pool) or _("Usual modes"), shown, shown._replace(game=pool), "mode")
        for pool in pools
    )
    return [
        row(*(_switch(_(ui.title), main, shown._replace(game=name), "game") for name, ui in games.items())),
        row(*modes) if game.rated_apart else None,
    ]


def _switch(label: str, shown: LeaderboardKey, board: LeaderboardKey, way: str) -> Part:
    return button(label, _control(board, 0, way), Style.BLUE if board == shown else Style.GREY)


def _seasons(board: LeaderboardKey, now: int) -> Part | None:
    seasons = dict.fromkeys([now, ALL_TIME, *range(now, 0, -1)[:SEASONS_IN_THE_MENU], board.season])
    options = (option(_season_name(season, now), season, season == board.season) for season in seasons)
    return menu(control_id("season", board.game, board.order), options)


def _season_name(season: int, now: int) -> str:
    if season == ALL_TIME:
        return _("All time")
    return _(N_("This season ({season})") if season == now else N_("Season {season}"), season=season)

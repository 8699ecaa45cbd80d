"""An event's one public message, from sign-up to podium, and what its players are told in private."""

from collections.abc import Callable

from bot.content import Content, Part, Upload
from bot.locales import _, listed, ngettext
from bot.messages.events import partners
from bot.messages.events.standings import MOST_ROWS, mentions, more, name_of, row_of, table_of
from bot.messages.game_ui import Blocks, GameUi, game_title
from bot.messages.images.standings import MOST_BARS, STEPS
from bot.messages.images.table import description
from bot.messages.kit.components import Style, button, card, control_id, picture, row
from bot.messages.kit.markdown import dots, lines, moment, small
from bot.messages.kit.names import escape, plain_name
from bot.messages.refusals import explain, link_to
from bot.messages.table import house_rules
from bot.services.events.event import PLAYERS, Event, Night, Phase
from bot.services.events.reasons import EventReason
from bot.services.events.scoring import together
from bot.tables.rules import house_rules as rules_of
from bot.tables.snapshot import Snapshot
from engine.games import GAMES
from engine.refusal import Refusal

ACCENT = 0x8E4EC6
MOST_NAMES = 40
MOST_ADJUSTMENTS = 4


def event_message(night: Night, ui: GameUi, image: bytes | None = None) -> Content:
    event, uploads = night.event, [Upload("standings.jpg", image)] if image else []
    shown = picture(uploads[0], _in_the_picture(night)) if uploads else None
    heading = lines(title(event), small(_plan(event, ui)))
    return card(heading, *_BLOCKS[event.phase](night, shown), accent=ACCENT)._replace(uploads=uploads)


def title(event: Event) -> str:
    return f"### 🏆 {escape(event.name)}"


def progress(event: Event) -> str:
    if event.phase is Phase.SIGN_UP:
        return _("It has not started yet.")
    which = _("Round {round} of {rounds}", round=max(event.round, 1), rounds=event.rounds)
    if event.paused_at:
        return dots(f"**{which}**", "⏸️ " + _("Paused"))
    ends_at = event.round_ends_at
    return dots(f"**{which}**", _("last deal by {time}", time=moment(ends_at, "t")) if ends_at else "")


def announcement(night: Night) -> Content:
    event, winners = night.event, night.winners
    one_pair = len(winners) == 2 and len(together(winners)) == 1
    words = (
        _("🏆 {winners} win **{event}**!", winners=mentions(winners), event=escape(event.name))
        if one_pair
        else ngettext(
            "🏆 {winners} wins **{event}**!",
            "🏆 {winners} share first place in **{event}**!",
            len(winners),
            winners=mentions(winners),
            event=escape(event.name),
        )
    )
    pings = [each.user_id for each in winners[:MOST_ROWS] if each.user_id]
    return card(lines(words, _prize(event)))._replace(pings=pings)


def own_place(night: Night, ui: GameUi, user_id: int, table: Snapshot | None) -> Content:
    """`table` is the one that they have a chair at, whether or not they are in it yet."""
    entrant = night.entrant(user_id)
    standing = next((each for each in night.standings if each.user_id == user_id), None)
    if not entrant:
        words = explain(Refusal(EventReason.NOT_ENTERED))
    elif night.event.phase is Phase.SIGN_UP:
        words = _("✅ You are signed up. I will mention you when your table is ready.")
    elif not entrant.present:
        words = _(
            "You are sitting out, and keep your points. A computer plays in your place until you rejoin."
        )
    elif table and table.reader and table.reader.seat:
        words = _("You are at table {number}: {link}", number=table.number, link=_link(table))
    elif table:
        words = _(
            "You will be seated at table {number} for its next hand: {link}",
            number=table.number,
            link=_link(table),
        )
    else:
        words = _("You will be seated when the next round starts, if there is one.")
    seated = table and table.reader and table.reader.seat
    return card(
        lines(words, standing and row_of(standing)),
        *(partners.own_choice(night, entrant) if entrant and entrant.present and ui.game.teams else ()),
        row(
            button(_("My hand"), control_id("hand", table.id), Style.BLUE, "🃏")
            if table and seated
            else None,
            _drop_out(night) if entrant and entrant.present else _sign_up(night, back=bool(entrant)),
        ),
    )


def private_standings(night: Night, user_id: int) -> Content:
    event = night.event
    own = [row_of(each) for each in night.standings[MOST_ROWS:] if each.user_id == user_id]
    state = {
        Phase.FINISHED: _("Final standings"),
        Phase.CANCELLED: _("This event was cancelled, and has no winner."),
    }
    return card(
        lines(
            title(event), state.get(event.phase) or progress(event), link_to(event.venue, event.message_id)
        ),
        lines(table_of(night.standings) or _("No points yet."), *own, _adjustments(night)),
        row(
            None if event.over else button(_("My table"), control_id("event-me", night.id), Style.BLUE),
            button(_("Download CSV"), control_id("event-csv", night.id)),
        ),
    )


def _link(table: Snapshot) -> str:
    return link_to(table.venue, None if table.venue.parent_id else table.message_id)


def _plan(event: Event, ui: GameUi) -> str:
    rules = [rule for rule in rules_of(ui.game) if rule.name not in ui.game.lone_hand]
    return dots(
        game_title(ui),
        _("Rounds: {rounds}", rounds=event.rounds),
        _("Hands a round: {hands}", hands=event.hands),
        _("Duplicate") if event.duplicate else "",
        _("{minutes} min a round", minutes=event.minutes) if event.minutes else "",
        house_rules.in_words(ui, house_rules.notable(ui.game, rules, event.rules)),
        _("League: {league}", league=escape(event.league_name)) if event.league_name else "",
        _("Prize: {role}", role=f"<@&{event.prize_role_id}>") if event.prize_role_id else "",
    )


def _signing_up(night: Night, _picture: Part | None) -> Blocks:
    event = night.event
    names, teams = partners.signed_up(night), GAMES[event.game_name].teams
    count = sum(each.present for each in night.entrants.values())
    if event.starts_at:
        when = _(
            "🕗 Starts {time} ({from_now})",
            time=moment(event.starts_at, "F"),
            from_now=moment(event.starts_at),
        )
        when = lines(
            when, small(_("It needs {least} players.", least=PLAYERS[0])) if count < PLAYERS[0] else ""
        )
    else:
        when = _("🕗 Starts when an organiser presses Start")
    how = _("Every table plays the same deals, and you score against those who held your cards.")
    return [
        lines(
            when,
            small(_("Hands score points. They move no chips, and need none.")),
            small(how if event.duplicate else ""),
            small(_("To play as a pair, both sign up and choose each other.") if teams else ""),
        ),
        lines(
            f"**{_('Signed up: {count}', count=count)}**",
            listed(names[:MOST_NAMES]),
            more(len(names) - MOST_NAMES),
            partners.unanswered(night),
        ),
        row(
            _sign_up(night),
            button(_("Partner"), control_id("event-me", night.id)) if teams else None,
            _drop_out(night),
        ),
        row(button(_("Start"), control_id("event-start", night.id)), _organise(night)),
    ]


def _running(night: Night, shown: Part | None) -> Blocks:
    late = _("A deal counts once every table has finished it.") if night.event.duplicate else ""
    return [
        progress(night.event),
        shown,
        lines(table_of(night.standings) or _("No points yet."), _adjustments(night), small(late)),
        row(
            button(_("My table"), control_id("event-me", night.id), Style.BLUE),
            _sign_up(night),
            _organise(night),
        ),
    ]


def _finished(night: Night, shown: Part | None) -> Blocks:
    league_id = night.event.league_id
    return [
        f"**{_('Final standings')}**",
        shown,
        lines(table_of(night.standings), _adjustments(night)),
        row(
            button(_("Download CSV"), control_id("event-csv", night.id)),
            button(_("League"), control_id("league", league_id)) if league_id else None,
        ),
    ]


def _cancelled(night: Night, _picture: Part | None) -> Blocks:
    return [_("This event was cancelled, and has no winner.")]


_BLOCKS: dict[Phase, Callable[[Night, Part | None], Blocks]] = {
    Phase.SIGN_UP: _signing_up,
    Phase.RUNNING: _running,
    Phase.FINISHED: _finished,
    Phase.CANCELLED: _cancelled,
}


def _in_the_picture(night: Night) -> str:
    leaders = night.leaders[: STEPS if night.event.over else MOST_BARS]
    return description(
        f"{each.place}. {plain_name(each.name) if each.user_id else _('Deleted player')} {each.points:+,}"
        for each in leaders
    )


def _adjustments(night: Night) -> str:
    made = [
        small(dots(f"✏️ {name_of(who.user_id, who.name)} `{each.points:+,}`", escape(each.reason)))
        for who in night.entrants.values()
        for each in who.adjustments
    ]
    if len(made) > MOST_ADJUSTMENTS:
        rest = _("The other adjustments are in the CSV, from /event standings.")
        return lines(*made[:MOST_ADJUSTMENTS], small(rest))
    return lines(*made)


def _prize(event: Event) -> str:
    role = f"<@&{event.prize_role_id}>"
    if event.prize_withheld:
        why = explain(Refusal(EventReason[event.prize_withheld], role=role))
        return "⚠️ " + _("The prize was not given. {why}", why=why)
    return _("The {role} role is theirs.", role=role) if event.prize_role_id else ""


def _sign_up(night: Night, back: bool = False) -> Part:
    return button(_("Rejoin") if back else _("Sign up"), control_id("event-join", night.id), Style.GREEN)


def _drop_out(night: Night) -> Part:
    label = _("Withdraw") if night.event.phase is Phase.SIGN_UP else _("Drop out")
    return button(label, control_id("event-leave", night.id))


def _organise(night: Night) -> Part:
    return button(_("Organise"), control_id("event-organise", night.id))

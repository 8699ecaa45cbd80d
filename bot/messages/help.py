"""The pages of `/help`: one about the bot, then each game's lessons."""

from bot.content import Content, Part, Upload
from bot.locales import _, pgettext
from bot.messages.game_ui import GameUi, GameUis, game_title
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import Style, button, card, control_id, picture, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import escape
from bot.messages.table.drawing import quick_seat

HOME = "home"


def home_page(games: GameUis, contact: str, daily_chips: bool) -> Content:
    about = _(
        "**To play**, type /doudizhu, /guandan or /zhajinhua and press **Start**. "
        "Friends press **Join** first; computers fill empty seats. Only you see your cards.\n"
        "- /hand finds your cards again, and /leave gives up your seat\n"
        "- /profile, /leaderboard and /history keep score\n"
        "- /preferences sets your language, DMs and auto-pass\n"
        "- /privacy shows, exports or deletes your data"
    )
    each_game = (
        row(
            quick_seat(name, _("Play {game}", game=_(ui.title))),
            button(_("Learn {game}", game=_(ui.title)), control_id("help", name, 0), Style.BLUE),
        )
        for name, ui in games.items()
    )
    return card(
        lines(
            f"### {_('Paizhuo')}",
            about,
            _("- /quickseat seats you at any table in this channel, or opens one"),
            _("- /challenge has three deals a day, the same for everyone here"),
            _("- /puzzle gives you a Dou Dizhu endgame to solve, alone"),
            _("- /event runs a card night, with rounds, standings and leagues"),
            _("- /daily gives you more chips") if daily_chips else "",
        ),
        lines(
            small(
                _(
                    "Chips are for play only. They cannot be bought or cashed out, "
                    "and pass between players only in a hand."
                )
            ),
            small(contact and _("Questions and reports: {contact}", contact=escape(contact))),
        ),
        *each_game,
    )


def lesson_page(ui: GameUi, number: int, faces: CardFaces, drawn: bytes | None) -> Content:
    game = ui.game.name
    lesson, pages = ui.lessons[number], len(ui.lessons)
    title = dots(game_title(ui), _(lesson.title), f"{number + 1}/{pages}")
    uploads = [Upload("cards.png", drawn)] if drawn else []
    cards: Part | str = (
        picture(uploads[0], _(lesson.caption)) if uploads else lines(*map(faces.cards, lesson.picture))
    )
    back = control_id("help", game, number - 1) if number else control_id("help", HOME, 0)
    onward = (
        button(_("Next"), control_id("help", game, number + 1), Style.BLUE)
        if number + 1 < pages
        else button(_("All help"), control_id("help", HOME, pages))
    )
    backward = button(pgettext("page", "Back") if number else _("Back"), back)
    caption = small(lesson.caption and _(lesson.caption))
    page = card(lines(f"### {title}", lesson.words(faces)), cards, caption, row(backward, onward))
    return page._replace(uploads=uploads)

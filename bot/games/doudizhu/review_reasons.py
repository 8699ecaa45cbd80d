"""Why a move or a bid was a mistake, in a player's words."""

from bot.games.doudizhu.words import play_name
from bot.locales import N_, _
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.computer.review.findings import BadBet, Fault, Reason

_FAULTS = {
    Fault.DID_NOT_GO_OUT: N_("You could have played all your cards at once, and won."),
    Fault.MISSED_SURE_WIN: N_("You had a sure win: no cards that your opponents could hold would stop it."),
    Fault.LET_ENEMY_OUT: N_("{name} was nearly out, and you made it easier for them to finish."),
    Fault.DID_NOT_FEED_PARTNER: N_("Your partner {name} was nearly out. Give them a chance to finish."),
    Fault.OVERTOOK_PARTNER: N_("You overtook your partner {name}, who was winning the trick."),
    Fault.LEFT_IT_TO_PARTNER: N_("You left the trick to your partner {name}, when it was time to take over."),
    Fault.WASTED_BOMB: N_("You spent a bomb that you did not need yet."),
    Fault.SAT_ON_BOMB: N_("You sat on a bomb when it was time to use it."),
    Fault.WASTED_WILD_CARD: N_("You spent a wild card that was worth more in your hand."),
    Fault.GAVE_UP_LEAD: N_("You could beat that play from {name}, but gave up the fight for the lead."),
    Fault.BROKE_UP: N_("You broke up your {play}."),
    Fault.WRONG_KICKERS: N_(
        "The right play, with the wrong cards attached. Attach those that you need least."
    ),
    Fault.SPENT_HIGH_CARDS: N_("You played higher than you had to. Keep high cards to win the lead later."),
    Fault.SPENT_TOP_CARD: N_("You spent your highest card too early. Keep it for when you need the lead."),
    Fault.SHOULD_HAVE_WAITED: N_("You need not beat every play. Those cards were worth more in your hand."),
    Fault.MORE_PLAYS_LEFT: N_("That left your hand in {yours} groups to get rid of, instead of {better}."),
    Fault.EASY_TO_BEAT: N_(
        "Too easy to beat: an opponent has an answer about {yours:.0%} of the time, "
        "against {better:.0%} for the better play."
    ),
    Fault.NO_WAY_BACK: N_(
        "You had nothing higher of that kind to win the lead back. Lead a kind that you can follow up."
    ),
    Fault.KEPT_LOW_CARDS: N_(
        "You led higher cards and kept low ones, which are hard to shed without the lead."
    ),
    Fault.UNEXPLAINED: N_("I see no simple rule here: the other play just won more often when I tried both."),
}


def why_play(seats: SeatNames, reason: Reason) -> str:
    name = "" if reason.seat is None else seats.names[reason.seat]
    play = play_name(reason.play) if reason.play else ""
    return _(_FAULTS[reason.fault], name=name, play=play, yours=reason.figures[0], better=reason.figures[1])


def why_bet(bet: BadBet) -> str:
    match bet.made, bet.better:
        case Bid(made), Bid(better) if made > better:
            return _("Too bold: these cards were not strong enough for that.")
        case Bid(), _:
            return _("Too shy: these cards were worth a bolder bid.")
        case Double(made), Double(better) if made > better > 0:
            return _("Too bold: these cards were not strong enough to super double.")
        case Double(made), Double(better) if better > made > 0:
            return _("The odds were with your side, so this was a hand to super double.")
        case Double(made), _ if made:
            return _("The odds were against your side, and doubling doubles a loss too.")
    return _("The odds were with your side, so this was a hand to double.")

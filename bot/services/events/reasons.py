"""Why an event turns a request down."""

from bot.locales import N_
from engine.refusal import Reason


class EventReason(Reason):
    NOT_ORGANISER = N_(
        "Only an organiser can do that: someone with Manage Server, Manage Events or the organisers' role."
    )
    NO_EVENT = N_("There is no event in this channel. An organiser starts one with /event create.")
    CHANNEL_TAKEN = N_("This channel has an event already: {link}. End or cancel it, or use another channel.")
    NOT_A_TEXT_CHANNEL = N_("An event needs a text channel, in which its tables can have threads.")
    NO_NAME = N_("That name has nothing in it that can be shown.")
    FULL = N_("This event is full: it takes {most} players at most.")
    TOO_FEW = N_("An event needs at least {least} players who have signed up.")
    OVER = N_("That event is over.")
    NOT_STARTED = N_("That event has not started yet.")
    NOT_ENTERED = N_("You have not signed up for this event.")
    NOT_A_PLAYER = N_("{mention} has not signed up for this event.")
    OWN_PARTNER = N_("Choose somebody else as your partner.")
    HAS_PARTNER = N_("{mention} has a partner already.")
    NO_SEAT = N_("{mention} has no seat in this round.")
    SAME_TABLE = N_("Those two are at the same table already.")
    OUT_OF_STEP = N_(
        "Their tables have been dealt different numbers of hands, so one of them would play a hand too many. "
        "Swap them when both tables are at the same hand."
    )
    SEALED = N_("That hand is a duplicate deal. It can be opened once every table has finished it.")
    NO_POINTS = N_("An adjustment of 0 points would change nothing.")

    TIME_UNREADABLE = N_(
        "I cannot read that as a start time. Try 20:00, 8pm, Friday 20:00 or in 30 minutes. "
        "For another time zone, add its name or its offset: 20:00 Asia/Shanghai, 20:00 UTC+8."
    )
    TIME_MISSING = N_("That names a day but no time of day. Add one, as in Friday 20:00.")
    TIME_AMBIGUOUS = N_("That could be morning or evening. Add am or pm, or write 08:00 or 20:00.")
    DATE_AMBIGUOUS = N_(
        "That date could be read day first or month first. Write it as 2027-03-04 or 4 March."
    )
    ZONE_UNKNOWN = N_("I do not know that time zone. Use a name such as Asia/Shanghai, or an offset: UTC+8.")
    TIME_PAST = N_("That is {time}, which has passed. I read it in the time zone {zone}.")
    TIME_TOO_FAR = N_("That is {time}. An event can be at most {days} days away.")

    ROLE_NOT_GIVABLE = N_("{role} cannot be a prize: Discord or another app decides who has it.")
    ROLE_GONE = N_("The prize role no longer exists.")
    ROLE_ABOVE_ORGANISER = N_("{role} cannot be a prize: it is not below the organiser's highest role.")
    ROLE_ABOVE_BOT = N_("{role} cannot be a prize: it is not below my highest role.")
    ROLE_HAS_POWER = N_("{role} cannot be a prize: it lets its holders moderate or manage something.")
    ROLE_NO_PERMISSION = N_("I cannot give {role} without the **Manage Roles** permission.")

    NO_LEAGUE = N_("This server has no league of that name. An event joins one with its league option.")
    LEAGUE_ENDED = N_("That league has ended. Choose another name for a new one.")
    LEAGUE_BUSY = N_("An event of this league is not over yet: {link}.")
    LEAGUE_EMPTY = N_("No night of this league has been finished yet.")

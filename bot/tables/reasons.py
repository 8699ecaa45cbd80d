"""Why a table turns a request down."""

from bot.locales import N_
from engine.refusal import Reason


class TableReason(Reason):
    ALREADY_DEALT = N_("This table has moved on since that hand.")
    ARRANGED = N_("That table is part of an event, which decides its seats and its rules.")
    BANNED = N_("You are banned from the tables of this server.")
    BANNED_UNTIL = N_("You are banned from the tables of this server until {time}.")
    BOT_FULL = N_("Every table I can look after is taken just now. Please try again in a few minutes.")
    GAME_OFF = N_("The moderators have turned this game off in this server.")
    HAND_IN_PROGRESS = N_("That can be changed only between hands.")
    MATCH_IN_PROGRESS = N_("That can be changed only once the match is over.")
    NEW_TERMS = N_("The terms have changed since that button was drawn. Read them, and press again.")
    NO_HAND = N_("No hand is being played at your table just now.")
    NO_SUCH_MODE = N_("That game has no such mode. Leave the mode out, or choose another game.")
    NOT_HOST = N_("Only the table's host can change that.")
    NOT_IN_SERVER = N_("Tables are in servers. Ask for a seat in the channel where you want to play.")
    NOT_SEATED = N_("You are not seated at this table, but you are welcome to watch.")
    ONE_STAKE = N_("The only stake in this server is {stake}, or 0 for practice.")
    OWN_HAND = N_("You cannot moderate a hand that you are playing in.")
    PRACTICE_ONLY = N_("This server plays only for practice: choose stake 0.")
    REMARK_TOO_SOON = N_("You can say one thing every {seconds} seconds.")
    REMOVED_FROM_SEAT = N_("A moderator removed you from this table.")
    RULES_LOCKED = N_("A second person has sat down, so the rules are fixed until the first hand is over.")
    SEAT_BOOKED = N_("Someone has booked the seat that you left, so you cannot take it back.")
    SEATED_ELSEWHERE = N_(
        "You already have a seat at table {number}: {link}. /leave frees it, once any hand there is over."
    )
    SEATS_FIXED = N_("The seats are fixed until this match is over, but you are welcome to watch.")
    STAKE_OUT_OF_RANGE = N_("Stakes in this server run from {lowest} to {highest}, or 0 for practice.")
    STALE = N_("That button was out of date, so it did nothing. This is how things stand now.")
    TABLE_CLOSED = N_("That table has closed.")
    TABLE_FULL = N_("Every seat at this table is taken.")
    TEAM_FULL = N_("That team is full.")
    TOO_FEW_CHIPS = N_(
        "This table needs {needed:,} chips, and you have {balance:,}. Collect more with /daily, or "
        "open a practice table with stake 0."
    )
    TOO_FEW_CHIPS_AND_NO_DAILY = N_(
        "This table needs {needed:,} chips, and you have {balance:,}. A table with stake 0 needs none."
    )
    TOO_MANY_TABLES = N_(
        "This server is at its limit of tables ({most}). Join one, or wait for one to close."
    )
    WRONG_CHANNEL = N_("Tables in this server are played in {channels}.")

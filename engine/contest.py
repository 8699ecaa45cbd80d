"""What a finished hand says about skill, in terms that a rating can use for any game."""

from typing import NamedTuple


class Contest(NamedTuple):
    """How one side did. Each seat is on the `side` of exactly one contest in a hand."""

    side: tuple[int, ...]
    rivals: tuple[int, ...]
    score: float  # 1 is a win and 0 a loss; a game that is played for amounts may go beyond both
    par: float = 0.0  # the log-odds of a win between equal players, given the cards

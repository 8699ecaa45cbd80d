"""For tests of what goes on around a hand, which need not sit through 108 cards."""

from engine.games import GAMES

CARDS_KEPT = 3


def shorten_guandan(monkeypatch):
    """Every level plays like autopilot."""
    game = GAMES["guandan"]
    deal = game.deal

    def short(dealt):
        state = deal(dealt)
        public = state.public._replace(counts=(CARDS_KEPT,) * len(state.hands))
        return state._replace(hands=tuple(hand[:CARDS_KEPT] for hand in state.hands), public=public)

    monkeypatch.setattr(game, "deal", short)
    monkeypatch.setattr(game.computers, "choose", lambda view, *_rest: game.autopilot(view))

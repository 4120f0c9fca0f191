"""The dates of the rain and the flood, for the timeline and the chart."""

from typing import NamedTuple

from noah_mesa.dashboard.noah.play.game import Game


class Dates(NamedTuple):
    rain: int | None
    flood: int | None
    span: int  # how far an axis of turns runs


def dates(game: Game, turn: int, eye: bool) -> Dates:
    """A person learns both only when the rain begins."""
    if not eye or turn >= game.first_rain:
        return Dates(game.first_rain, game.model.turns, game.model.turns)
    span = game.model.rules.shortest_game
    while span <= turn:  # it grows with the game, and so does not tell how long that is
        span *= 2
    return Dates(None, None, span)

"""What the what-ifs measure, as percentages."""

from typing import Any

from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.noah.play.moment import Moment

_CURVE_POINTS = 200


def shares(game: Game, moment: Moment) -> list[dict[str, Any]]:
    """Now, and at enough earlier turns to draw a curve. The standard game has none."""
    ends, found = range(1, moment.turn, max(1, game.model.turns // _CURVE_POINTS)), []
    for name, (label, first) in moment.laws.shares.items():
        now = game.share(name, moment.turn)
        known = {end: share for end in ends if (share := game.share(name, end)) is not None}
        known[moment.turn] = first if now is None else now
        # As in the table of turns, a turn has the share that it ended with.
        curve = [[max(0, end - 1), round(100 * share, 1)] for end, share in known.items()]
        found.append({"label": label, "percent": round(100 * known[moment.turn]), "curve": curve})
    return found

"""How well the herd has been driven: the percentage of the animals inside each ring."""

from typing import Any

from noah_mesa.dashboard.play.game import Game
from noah_mesa.what_ifs.rings import RINGS

_CURVE_POINTS = 200


def rings(game: Game, now: int) -> list[dict[str, Any]]:
    """Now, and at enough earlier turns to draw a curve. There are none without herding."""
    if not game.model.rules.herding.enabled:
        return []
    turns = [*range(0, now, max(1, game.model.turns // _CURVE_POINTS)), now]
    return [
        {
            "km": km,
            "percent": round(100 * game.share_within(km, now)),
            "curve": [[turn, round(100 * game.share_within(km, turn), 1)] for turn in turns],
        }
        for km in RINGS
    ]

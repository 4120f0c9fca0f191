"""What the what-ifs measure, as percentages."""

from typing import Any

from noah_mesa.dashboard.noah.play.game import Game

_CURVE_POINTS = 200


def shares(game: Game, now: int) -> list[dict[str, Any]]:
    """Now, and at enough earlier turns to draw a curve. The standard game has none."""
    ends = [*range(1, now, max(1, game.model.turns // _CURVE_POINTS)), now]
    return [
        {
            "label": label,
            "percent": round(100 * game.share(name, now)),
            # As in the table of turns, a turn has the share that it ended with.
            "curve": [[max(0, end - 1), round(100 * game.share(name, end), 1)] for end in ends],
        }
        for what_if in game.model.what_ifs
        for name, label in what_if.shares.items()
    ]

"""What the what-ifs measure, as percentages."""

from typing import Any

from noah_mesa.dashboard.noah.play.game import Game

_CURVE_POINTS = 200


def shares(game: Game, now: int) -> list[dict[str, Any]]:
    """Now, and at enough earlier turns to draw a curve. The standard game has none."""
    turns = [*range(0, now, max(1, game.model.turns // _CURVE_POINTS)), now]
    return [
        {
            "label": label,
            "percent": round(100 * game.share(name, now)),
            "curve": [[turn, round(100 * game.share(name, turn), 1)] for turn in turns],
        }
        for what_if in game.model.what_ifs
        for name, label in what_if.shares.items()
    ]

"""Named scenarios, each of which poses a different problem."""

from typing import Any, NamedTuple

from noah_mesa.scenario import spread


class Preset(NamedTuple):
    about: str
    values: dict[str, Any]  # as in a scenario file


PRESETS = {
    "default": Preset("8 helpers, and 16 species from rare to common", {}),
    "few-helpers": Preset(
        "2 helpers and 100 species, all common: carrying is the limit",
        {"helpers": 2, "populations": [100] * 100, "turns": 4032},
    ),
    "all-rare": Preset(
        "24 helpers, and one pair of each species: searching is the limit",
        {"helpers": 24, "populations": [2] * 32, "turns": 7056},
    ),
    "corner": Preset(
        "8 helpers, and the Ark in a corner: a fifth of the map is out of safe reach",
        {"ark": [990, 990], "turns": 4032},
    ),
    "short-notice": Preset(
        "24 helpers, 100 species, and the earliest possible flood",
        {"helpers": 24, "populations": list(spread(100, 2, 100)), "turns": 2016},
    ),
    "large": Preset(
        "59 helpers and 10,000 animals: the course's largest game",
        {"helpers": 59, "populations": [100] * 100, "turns": 7056},
    ),
    "sheepdog": Preset(
        "8 helpers drive 400 animals to the Ark, on a small map with herding",
        {
            "helpers": 8,
            "populations": [100] * 4,
            "turns": 700,
            "strategy": "sheepdog",
            "rules": {
                "map_size": 130,
                "sight": 12,
                "animal_move_probability": 0.05,
                "rain_warning": 100,
                "herding": True,
            },
        },
    ),
}

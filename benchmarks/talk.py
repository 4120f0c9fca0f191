"""When signals pay: the planner against its muted copy, in the `talk-pays` preset and near it.

Where searching is the limit they can cost a little, which this does not play. With 16 helpers, 200
km, a warning of 200, 600 turns, eight species each of 2, 4, 6 and 20, and duty and lanes off, they
lose 36 of 3,200 points (95% interval: 22 to 49, on 170 paired seeds).
"""

import argparse
from typing import Any

from benchmarks.measure import print_header, print_row
from benchmarks.paired import play_all, with_error
from noah_mesa.model.presets import marking_rules

TALK = marking_rules()["talk-pays"]


def with_rules(**rules: Any) -> dict[str, Any]:
    return {**TALK, "rules": TALK["rules"] | rules}


WORLDS = {
    "`talk-pays`": TALK,
    "The same with flocks of 4, and 3 helpers": with_rules(flock_size=4) | {"helpers": 3},
    "The same with flocks of 2, and 48 species": with_rules(flock_size=2)
    | {"populations": [16] * 48},
    "The same with a sight of 5 km": with_rules(sight=5),
    "The same with the Ark in a corner": {**TALK, "ark": [5, 5]},
    "`marking-rules/lookouts`": marking_rules()["lookouts"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=60, help="games of each scenario")
    entrants = {"talking": {}, "muted": {"rules": {"signals": False}}}
    shares, _ = play_all(entrants, WORLDS, parser.parse_args().seeds, WORLDS)

    print_header("Scenario", "Talking", "Muted", "Share lost by muting")
    for name in WORLDS:
        talking, muted = (shares[entrant][[name]] for entrant in entrants)
        print_row(name, *map(with_error, (talking, muted, talking - muted)))


if __name__ == "__main__":
    main()

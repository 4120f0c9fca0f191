"""The account of a game at one moment: the manifest, the score, its reasons and the events."""

from bisect import bisect_left
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np

from noah_mesa.agents.observation import Gender
from noah_mesa.agents.rules import POINTS_FOR_A_PAIR, points_for
from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.noah.play.knowledge import Knowledge
from noah_mesa.dashboard.noah.play.moment import Moment
from noah_mesa.drawing.packing import packed

#: The letters of a manifest, one for each berth: male then female, species after species.
ABOARD, ON_THE_WAY, SEEN, NEVER_SEEN = "awsn"
_FEED_LENGTH = 40
_DEEDS = {
    "obtained": "took a {}",
    "released": "released a {}",
    "boarded": "brought a {} aboard",
    "duplicate": "brought a spare {}",
    "blocked": "found the next cell taken",
}


def scoreboard(game: Game, moment: Moment, known: Knowledge) -> dict[str, Any]:
    model, letters = game.model, _manifest(game, known)
    progress = _progress(known)
    _, saved, begun = progress[-1]
    aboard = points_for(saved, begun - saved)
    flooded = moment.turn >= model.turns
    never_seen = Counter(zip(letters[::2], letters[1::2], strict=True))[NEVER_SEEN, NEVER_SEEN]
    return _ground(game, moment, known) | {
        "turn": moment.turn,
        "known_to": known.person,
        "flooded": flooded,
        "score": model.score if flooded else aboard,
        "aboard": aboard,
        "most": POINTS_FOR_A_PAIR * len(model.populations),
        "species": len(model.populations),
        "saved": saved,
        "half": begun - saved,
        "missed": len(model.populations) - begun - never_seen,
        "unseen": never_seen,
        "carried": sum(map(len, known.flocks.values())),
        "stranded": model.stranded if flooded else [],
        "manifest": "".join(letters),
        "progress": progress,
        "feed": _feed(game, moment.turn, known.person),
    }


def _ground(game: Game, moment: Moment, known: Knowledge) -> dict[str, Any]:
    if known.person is not None:  # it is the whole team's
        return {"searched": None, "ground": ""}
    searched = game.ground.searched_before(moment.turn)
    return {
        "searched": int(np.count_nonzero(searched)) / searched.size,
        "ground": packed(np.packbits(searched), "u1"),
    }


def _manifest(game: Game, known: Knowledge) -> list[str]:
    letters = []
    for species in range(len(game.model.populations)):
        letters += [SEEN if species in known.first_seen else NEVER_SEEN] * 2
    for flock in known.flocks.values():
        for animal in flock:
            letters[_berth(animal.species, animal.gender)] = ON_THE_WAY
    for kind in known.aboard:
        letters[_berth(*kind)] = ABOARD
    return letters


def _berth(species: int, gender: Gender) -> int:
    return 2 * species + (gender is Gender.FEMALE)


def _progress(known: Knowledge) -> list[list[int]]:
    """Turn, species saved, and species with at least one aboard, wherever either changes."""
    begun: set[int] = set()
    saved, counts = 0, {0: (0, 0)}
    for (species, _), turn in known.aboard.items():
        saved += species in begun
        begun.add(species)
        counts[turn] = saved, len(begun)
    return [[turn, *pair] for turn, pair in counts.items()]


def _feed(game: Game, before: int, person: int | None) -> list[dict[str, Any]]:
    """Newest first: one person's own deeds, or everyone's."""
    model = game.model
    table = model.game_collector.tables["events"]
    earlier = reversed(range(bisect_left(table["turn"], before)))
    rows = list(islice((r for r in earlier if person in (None, table["helper"][r])), _FEED_LENGTH))
    feed = []
    for row in reversed(rows):
        event, helper, species = (table[name][row] for name in ("event", "helper", "species"))
        animal = "" if species is None else f"{table['gender'][row]} of {model.names[species]}"
        if helper is not None and event in _DEEDS:
            text = f"Helper {helper} {_DEEDS[event].format(animal)}"
        else:  # one that a changed game has recorded
            text = ": ".join(filter(None, [helper and f"Helper {helper}", event, animal]))
        feed.append({"turn": table["turn"][row], "kind": table["event"][row], "text": text})
    rain = game.first_rain
    if before >= rain and (len(rows) < _FEED_LENGTH or feed[0]["turn"] <= rain):
        feed.append({"turn": rain, "kind": "rain", "text": "The rain began"})
    if before >= model.turns:
        feed.append({"turn": model.turns, "kind": "rain", "text": "The flood came"})
    return sorted(feed, key=lambda event: event["turn"])[::-1]

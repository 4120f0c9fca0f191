"""The account of a game at one moment: the manifest, the score, its reasons and the events."""

from bisect import bisect_left
from collections import Counter
from typing import Any

import numpy as np

from agents.observation import Gender
from agents.rules import POINTS_FOR_A_PAIR, points_for
from noah_mesa.dashboard.play.game import Game
from noah_mesa.dashboard.play.moment import Moment
from noah_mesa.dashboard.play.packing import packed

#: The letters of a manifest, one for each berth: male then female, species after species.
ABOARD, ON_THE_WAY, SEEN, NEVER_SEEN = "awsn"
_FEED_LENGTH = 40
_DEEDS = {
    "obtained": "took a {}",
    "released": "released a {}",
    "boarded": "brought a {} aboard",
    "duplicate": "brought a spare {}",
}


def scoreboard(game: Game, moment: Moment) -> dict[str, Any]:
    model, letters = game.model, _manifest(game, moment)
    progress = _progress(game, moment.turn)
    _, saved, begun = progress[-1]
    aboard = points_for(saved, begun - saved)
    flooded = moment.turn >= model.turns
    never_seen = Counter(zip(letters[::2], letters[1::2], strict=True))[NEVER_SEEN, NEVER_SEEN]
    searched = game.ground.searched_before(moment.turn)
    return {
        "turn": moment.turn,
        "flooded": flooded,
        "score": model.score if flooded else aboard,
        "aboard": aboard,
        "most": POINTS_FOR_A_PAIR * len(model.populations),
        "species": len(model.populations),
        "saved": saved,
        "half": begun - saved,
        "missed": len(model.populations) - begun - never_seen,
        "unseen": never_seen,
        "carried": sum(map(len, moment.flocks)),
        "stranded": model.stranded if flooded else [],
        "searched": int(np.count_nonzero(searched)) / searched.size,
        "ground": packed(np.packbits(searched), "u1"),
        "manifest": "".join(letters),
        "progress": progress,
        "feed": _feed(game, moment.turn),
    }


def _manifest(game: Game, moment: Moment) -> list[str]:
    letters = []
    for species in range(len(game.model.populations)):
        seen = game.first_seen.get(species, moment.turn) < moment.turn
        letters += [SEEN if seen else NEVER_SEEN] * 2
    for flock in moment.flocks:
        for animal in flock:
            letters[_berth(animal.species, animal.gender)] = ON_THE_WAY
    for kind, turn in game.model.ark.boarding_turns.items():
        if turn < moment.turn:
            letters[_berth(*kind)] = ABOARD
    return letters


def _berth(species: int, gender: Gender) -> int:
    return 2 * species + (gender is Gender.FEMALE)


def _progress(game: Game, before: int) -> list[list[int]]:
    """Turn, species saved, and species with at least one aboard, wherever either changes."""
    begun: set[int] = set()
    saved, counts = 0, {0: (0, 0)}
    for (species, _), turn in game.model.ark.boarding_turns.items():  # in order of boarding
        if turn < before:
            saved += species in begun
            begun.add(species)
            counts[turn] = saved, len(begun)
    return [[turn, *pair] for turn, pair in counts.items()]


def _feed(game: Game, before: int) -> list[dict[str, Any]]:
    """Newest first."""
    model = game.model
    table = model.game_collector.tables["events"]
    end = bisect_left(table["turn"], before)
    feed = []
    for row in range(max(0, end - _FEED_LENGTH), end):
        animal = f"{table['gender'][row]} of {model.names[table['species'][row]]}"
        text = f"Helper {table['helper'][row]} {_DEEDS[table['event'][row]].format(animal)}"
        feed.append({"turn": table["turn"][row], "kind": table["event"][row], "text": text})
    rain = game.first_rain
    if before >= rain and (end <= _FEED_LENGTH or feed[0]["turn"] <= rain):
        feed.append({"turn": rain, "kind": "rain", "text": "The rain began"})
    if before >= model.turns:
        feed.append({"turn": model.turns, "kind": "rain", "text": "The flood came"})
    return sorted(feed, key=lambda event: event["turn"])[::-1]

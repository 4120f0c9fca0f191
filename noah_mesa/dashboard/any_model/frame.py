"""Any model at one moment, as plain data for the browser."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from noah_mesa.core.errors import is_finite
from noah_mesa.dashboard.any_model.game import Game
from noah_mesa.dashboard.any_model.moment import (
    MOST_CATEGORIES,
    Group,
    Moment,
    box_around,
    first_colouring,
    spelled,
)
from noah_mesa.dashboard.play.packing import packed
from noah_mesa.dashboard.views.series import Curves

TYPE = "type of agent"
#: In a byte: a place in the legend or on the ramp, or one of these.
_LACKS, _HIDDEN = 254, 255
_RAMP = 253


@dataclass(frozen=True, eq=False)
class Frame:
    turn: int
    label: str
    scene: dict[str, Any]
    inspection: dict[str, Any] | None
    reported: list[list[str]]
    series: Curves
    has_stopped: bool  # by itself
    failure: str


class Camera:
    hides_end = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self.colouring = first_colouring(game.at(0)) or TYPE
        self.layer = next(iter(game.at(0).layers), "")
        self.agent: int | None = None  # the one that is inspected
        # So that a colour keeps its meaning from step to step.
        self._categories: dict[str, list[Any]] = {}
        self._ranges: dict[str, tuple[float, float]] = {}
        self._series: Curves = {}

    def span(self, reached: int) -> int:
        return self.game.choices.steps

    def frame(self, turn: int, new_scoreboard: bool = True) -> Frame:
        game, moment = self.game, self.game.at(turn)
        if new_scoreboard or not self._series:
            self._series = game.curves(moment.turn)
        return Frame(
            turn=moment.turn,
            label=game.choices.label,
            scene=self._scene(moment),
            inspection=self._inspection(moment),
            reported=[[name, spelled(value)] for name, value in game.reported(moment.turn).items()],
            series=self._series,
            has_stopped=bool(game.model and not game.model.running and moment.turn == game.turn),
            failure=game.failure,
        )

    def _scene(self, moment: Moment) -> dict[str, Any]:
        groups, space = moment.groups, self.game.space
        names = [TYPE, *dict.fromkeys(name for group in groups for name in group.attributes)]
        colouring = self.colouring if self.colouring in names else TYPE
        looks, legend = self._by_type(groups) if colouring == TYPE else self._by(colouring, groups)
        return {
            "turn": moment.turn,
            "box": (space and space.box) or box_around(groups),
            "cells": bool(space and space.has_cells),
            "groups": [
                {"fixed": group.is_fixed, "shape": self._category("shape", group.name)}
                | {"name": group.name, "count": len(group.ids), "ids": packed(group.ids, "<i4")}
                | {"places": packed(group.places, "<f4"), "looks": packed(own, "u1")}
                for group, own in zip(groups, looks, strict=True)
            ],
            "edges": packed(moment.edges, "<f4"),
            "legend": legend,
            "colouring": colouring,
            "colourings": names,
            "layers": list(moment.layers),
            "layer": self._layer(moment),
        }

    def _by_type(self, groups: list[Group]) -> tuple[list[Any], dict[str, Any]]:
        looks, labels = [], {}
        for group in groups:
            place = self._category(TYPE, group.name) % _LACKS
            switch = group.switch
            shown = group.attributes[switch] if switch else [True] * len(group.ids)
            looks.append([place if is_on else _HIDDEN for is_on in shown])
            labels[place] = f"{group.name}, {switch}" if switch else group.name
        return looks, {"labels": sorted(labels.items())}

    def _by(self, name: str, groups: list[Group]) -> tuple[list[Any], dict[str, Any]]:
        columns = [group.attributes.get(name, [None] * len(group.ids)) for group in groups]
        values = {value for column in columns for value in column if value is not None}
        numbers = [float(value) for value in values if is_finite(value)]
        is_few = len(values | {*self._categories.get(name, ())}) <= MOST_CATEGORIES
        has_fractions = any(isinstance(value, float) for value in values)
        if numbers and (has_fractions or not is_few or name in self._ranges):
            ends = self._range(name, min(numbers), max(numbers))
            looks = [_on_ramp([v if is_finite(v) else np.nan for v in c], *ends) for c in columns]
            return looks, {"ramp": list(map(spelled, ends))}
        places = {v: self._category(name, v) % _LACKS for v in sorted(values, key=spelled)}
        labels = [[i, spelled(v)] for i, v in enumerate(self._categories.get(name, ()))]
        looks = [[places.get(value, _LACKS) for value in column] for column in columns]
        return looks, {"labels": labels[: 2 * MOST_CATEGORIES]}

    def _layer(self, moment: Moment) -> dict[str, Any] | None:
        if (data := moment.layers.get(self.layer)) is None:
            return None
        if not (finite := data[np.isfinite(data)]).size:
            finite = np.zeros(1, np.float32)
        ends = self._range(f"layer {self.layer}", float(finite.min()), float(finite.max()))
        shades = packed(_on_ramp(data.T[::-1], *ends), "u1")  # in rows from the top, as a picture
        return {
            "name": self.layer,
            "size": data.shape,
            "shades": shades,
            "ramp": list(map(spelled, ends)),
        }

    def _inspection(self, moment: Moment) -> dict[str, Any] | None:
        if self.agent is None:
            return None
        for group in (group for group in moment.groups if self.agent in group.ids):
            row = group.ids.index(self.agent)
            facts = [[name, spelled(values[row])] for name, values in group.attributes.items()]
            place = group.places[row].tolist() if np.isfinite(group.places[row]).all() else None
            return {"title": f"{group.name} {self.agent}", "facts": facts, "at": place}
        return {"title": f"Agent {self.agent}", "facts": [["Now", "not in the model"]], "at": None}

    def _category(self, name: str, value: object) -> int:
        known = self._categories.setdefault(name, [])
        if value not in known:
            known.append(value)
        return known.index(value)

    def _range(self, name: str, low: float, high: float) -> tuple[float, float]:
        before = self._ranges.get(name, (low, high))
        self._ranges[name] = ends = min(low, before[0]), max(high, before[1])
        return ends


def _on_ramp(values: Any, low: float, high: float) -> Any:
    shares = (np.asarray(values, float) - low) / (high - low or 1)
    return np.where(np.isfinite(shares), np.round(_RAMP * shares), _LACKS)

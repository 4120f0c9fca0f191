"""The state of the herd, and its move in each turn."""

from math import inf, tau
from typing import Any

import numpy as np

from noah_mesa.model.compiled import NONE
from noah_mesa.model.what_ifs.herding import boids


class Herd:
    """What herding adds to each animal: a point within its cell, a heading and a memory."""

    def __init__(self, model: Any, rng: np.random.Generator) -> None:
        self._model, self._rng = model, rng
        self._boids = np.zeros(0, boids.BOID)
        #: The numbers of the animals that fled in the last turn.
        self.alarmed = np.zeros(0, int)

    def flee(self) -> None:
        """Raise and spread the alarm, and move the alarmed. All decide before any moves."""
        self._catch_up()
        model, herd = self._model, self._boids
        herding, cells = model.rules.herding, model.grid.cell_array
        world = herd, model.grid.animal_array, cells
        helpers = np.array([helper.position for helper in model.helpers], float).reshape(-1, 2)

        boids.spot_helpers(*world, helpers, herding.vision, model.turn)
        boids.spread_alarm(*world, self._still_alarmed(), herding.vision)
        self.alarmed = self._still_alarmed()

        turns = herding.flight, herding.separation, herding.alignment, herding.cohesion
        limits = tuple(np.radians(turns).tolist())
        boids.steer(*world, self.alarmed, herding.vision, herding.minimum_distance, limits)
        ground = model.grid.obstacles and model.grid.obstacles.open
        km = herding.speed * model.rules.speed
        if ground is not None:
            boids.swerve(herd, self.alarmed, ground, max(km, herding.vision / 2), km)
        boids.run(*world, self.alarmed, km, ground)
        model.dice.hold_still(self.alarmed)  # they have had their move

    def _still_alarmed(self) -> boids.Array:
        since = self._model.turn - self._boids["sighting"]
        return np.flatnonzero(since < self._model.rules.herding.memory)

    def _catch_up(self) -> None:
        """Follow what others did to the animals: made, caught, released or moved them."""
        grid = self._model.grid
        if born := len(grid.animals) - len(self._boids):
            new = np.zeros(born, boids.BOID)
            new["x"], new["y"], new["heading"] = self._rng.random((3, born)) * [[1], [1], [tau]]
            new["sighting"] = -inf
            self._boids = np.concatenate([self._boids, new])
        herd, animals = self._boids, grid.animal_array[: len(self._boids)]
        for axis in "xy":
            herd[axis] += animals[axis] - np.floor(herd[axis])
        herd["sighting"][animals["x"] == NONE] = -inf

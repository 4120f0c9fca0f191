"""Odd games that are changed as they go, and a reckoning of who could still get home.

The reckoning uses nothing of the strategies' toolkit.
"""

from collections import defaultdict
from dataclasses import replace
from heapq import heappop, heappush
from itertools import product
from math import ceil, dist, hypot
from random import Random

import numpy as np
from noah_mesa.agents.strategies import BUILT_IN

from noah_mesa import Animal, Gender, NoahModel, Rules, centre, find_path
from tests.helpers_model import animals
from tests.helpers_terrain import LANDSCAPES, open_cells

LIVE = {
    "speed": [0.05, 0.2, 0.3, 0.5, 0.77, 1, 1.5, 2.5, 7, 100],
    "sight": [0, 1.2, 5, 20],
    "flock_size": [1, 2, 4, 9],
    "animal_move_probability": [0, 0.5, 1],
    "signals": [True, False],
    "teleport": [True, False],
    "shared_mind": [True, False],
    "stumble_probability": [0, 0, 0.1, 0.5],
    "miss_probability": [0, 0.5],
    "shuffle": [True, False],
    "herding": [True, False],
    "rain_warning": [5, 30, 70, 500],
}
GROUNDS = {
    "plain": {},
    "terrain": {"habitats": True},
    "unknown": {"chart": False},
    "water": {"rising_water": 0.5},
    "blocking": {"blocking": True},
    "all": {"chart": False, "rising_water": 0.5, "blocking": True},
}


class OddGame:
    """Its changes depend only on the seed, and on what is on the map."""

    def __init__(self, ground, seed, **more):
        self.rng = rng = Random(f"{ground} {seed}")
        size, warning = rng.choice([12, 25, 40]), rng.choice([25, 40, 60])
        rules = {"map_size": size, "rain_warning": warning} | GROUNDS[ground]
        rules |= {name: rng.choice(LIVE[name]) for name in rng.sample(list(LIVE)[:-1], 2)}
        if ground != "plain":
            rules |= {"terrain": rng.choice(LANDSCAPES), "roughness": rng.choice([0.5, 1])}
        world = {
            "rules": Rules(**rules),
            "turns": 2 * warning + rng.randrange(30),
            "helpers": rng.randint(1, 6),
            "populations": [rng.randint(2, 12) for _ in range(rng.randint(1, 12))],
            "ark": (rng.randrange(size), rng.randrange(size)),
            "strategy": list(BUILT_IN)[seed % len(BUILT_IN)],
        }
        self.model = model = NoahModel(**world | more, seed=seed)
        everywhere = list(product(range(size), repeat=2))
        self.cells = open_cells(model.terrain) if model.terrain else everywhere
        self.moments = sorted(rng.choices(range(model.turns), k=rng.randint(1, 5)))

    def play(self):
        """It keeps how things stood after the last change, and in which turns each could move."""
        model, self.grounds, self.moves = self.model, {}, defaultdict(list)
        self.first_rules = dict.fromkeys(model.helpers, model.rules)
        while model.running:
            for _ in range(self.moments.count(model.turn)):
                self.change()
            if model.turn == self.moments[-1]:
                if self.rng.random() < 0.5:
                    self.squeeze()
                self.starts = {one: (one.position, _known_to(one)) for one in model.helpers}
            model.step()
            if model.turn > self.moments[-1]:
                self.grounds[model.turn] = model.terrain
                for helper in (one for one in model.helpers if not one.stumbling):
                    self.moves[helper].append(model.turn)
        return model

    def change(self):
        model, rng = self.model, self.rng
        free, cell = [one for one in animals(model) if one.free], rng.choice(self.cells)
        what = rng.choice(["speed"] * 4 + ["rules"] * 4 + ["add", "put", "animals"])
        if what in ("speed", "rules"):
            names = ["speed"] if what == "speed" else rng.sample(list(LIVE), rng.randint(1, 3))
            model.rules = replace(model.rules, **{name: rng.choice(LIVE[name]) for name in names})
        elif what == "add":
            self.first_rules[model.add_helper()] = model.rules
        elif what == "put":
            rng.choice(list(model.helpers)).position = cell[0] + rng.random(), cell[1] + 0.5
        else:
            model.grid.place_agent(Animal(model, 0, Gender.MALE), cell)
            if len(free) > 1:
                model.grid.move_agent(free[0], rng.choice(self.cells))
                free[-1].remove()

    def squeeze(self):
        """Set a speed at which one helper only just gets home, or only just fails to."""
        model, rng = self.model, self.rng
        helper = rng.choice(list(model.helpers))
        km = dist(helper.position, centre(model.ark.pos))
        if model.terrain and model.terrain.is_open(helper.pos):
            path = find_path(model.terrain, helper.pos, model.ark.pos)
            km = path.length if path else km
        speed = (km - 0.6) * rng.uniform(0.95, 1.25) / (model.turns - model.turn)
        if 0.01 <= speed <= 100:
            model.rules = replace(model.rules, speed=speed, teleport=False, stumble_probability=0)

    def could_get_home(self, helper):
        """From where the last change found it, had it set out at once.

        On the plain, after new rules, that is exact. On terrain it walks from centre to centre,
        over ground that it knew and that stays dry, and may have to wait for all the others.
        """
        model, (start, known), moves = self.model, self.starts[helper], self.moves[helper]
        speed, ark = model.rules.speed, model.ark.pos
        if model.rules.teleport:
            return bool(moves)
        if model.terrain is None:
            if self.first_rules[helper] is model.rules:  # it was put there, and aims at the middle
                return dist(start, centre(ark)) - 0.5 < len(moves) * speed
            gaps = (max(low - at, 0, at - low - 1) for low, at in zip(ark, start, strict=True))
            return hypot(*gaps) < len(moves) * speed - 1e-5
        queue = model.rules.blocking * (len(model.helpers) - 1) * (ceil(1 / speed) + 1)
        return self._has_a_way(start, known, moves[queue:])

    def _has_a_way(self, start, known, moves):
        """Dijkstra's search by cell and heading. A move that ends at a bend is used up."""
        speed, here = self.model.rules.speed, (int(start[0]), int(start[1]))
        waiting, done = [(ceil(dist(start, centre(here)) / speed), here, (0, 0))], set()
        while waiting:
            used, (x, y), heading = heappop(waiting)
            if (x, y) == self.model.ark.pos:
                return used <= len(moves)
            if (x, y, heading) in done:
                continue
            done.add((x, y, heading))
            for dx, dy in set(product((-1, 0, 1), repeat=2)) - {(0, 0)}:
                then = (used if (dx, dy) == heading else ceil(used)) + hypot(dx, dy) / speed
                if then <= len(moves):
                    ground = self.grounds[moves[ceil(then) - 1]]
                    crossed = product((x, x + dx), (y, y + dy))
                    if all(ground.is_open(cell) and known[cell] for cell in crossed):
                        heappush(waiting, (then, (x + dx, y + dy), (dx, dy)))
        return False


def _known_to(helper):
    """The cells that it has seen, or has on its map."""
    chart = helper.model.rules.chart or helper.strategy.briefing.chart
    size = helper.model.rules.map_size
    return np.ones((size, size), bool) if chart is True else chart.seen_before(helper.model.turn)

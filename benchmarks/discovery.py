"""Whether `discover` finds the regions of models that were made to have them.

If the EMA Workbench is installed, its PRIM gets the same points.
"""

import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from time import process_time
from typing import NamedTuple

import mesa
import numpy as np
import pandas as pd
from noah_mesa.analysis import discovery, prim
from noah_mesa.analysis.discovery import Range, Sample
from noah_mesa.analysis.prim import CHOICES, HIGH, LOW, Box, Numbers, Side
from scipy.stats import qmc

import noah_mesa
from benchmarks.measure import print_header, print_row, run_parts

SAMPLES = 600
SEEDS = range(1, 51)
EMA_SEEDS = range(1, 11)  # it is slower
NOISE_SEEDS = range(1, 251)
PUBLIC_SEEDS = range(1, 4)
EMA_DENSITY = 0.8  # the least that is accepted of one of its boxes
KINDS = "abcde"  # the choices of a problem that has some


class Problem(NamedTuple):
    chance: Callable[[Numbers], Numbers]  # that a run meets the condition, from the columns
    matter: int  # so many of the first parameters do
    boxes: int | None  # None if the region is made of none
    parameters: int = 5
    has_choice: bool = False  # as its first parameter


def corner(x: Numbers) -> Numbers:
    return np.where((x[0] > 0.62) & (x[1] < 0.41), 1.0, 0.0)


def everywhere(chance: float, x: Numbers) -> Numbers:
    return np.full(x.shape[1], chance)


PROBLEMS = {
    "one box": Problem(corner, 2, 1),
    "two boxes": Problem(lambda x: corner(x) + (x[0] < 0.27) * (x[1] > 0.66), 2, 2),
    "two boxes, a gap of 0.16": Problem(
        lambda x: 1.0 * (abs(x[0] - 0.47) > 0.08) * (x[1] > 0.58), 2, 2
    ),
    "either of two bounds": Problem(lambda x: 1.0 * ((x[0] > 0.83) | (x[1] < 0.14)), 2, 2),
    "a chessboard of four": Problem(lambda x: 1.0 * ((x[0] > 0.52) == (x[1] > 0.49)), 2, 2),
    "a band": Problem(lambda x: 1.0 * (abs(x[0] - 0.44) < 0.11), 1, 1),
    "a diagonal edge": Problem(lambda x: 1.0 * (x[0] + x[1] > 1.37), 2, None),
    "a gradual edge": Problem(lambda x: 1 / (1 + np.exp((0.68 - x[0]) * 12)), 1, None),
    "one box, a tenth of labels wrong": Problem(lambda x: 0.1 + 0.8 * corner(x), 2, 1),
    "a rare box, 2% of runs": Problem(
        lambda x: 1.0 * (abs(x[0] - 0.33) < 0.07) * (abs(x[1] - 0.61) < 0.07), 2, 1
    ),
    "four parameters matter": Problem(lambda x: corner(x) * (x[2] > 0.23) * (x[3] < 0.71), 4, 1),
    "one box, 18 idle parameters": Problem(corner, 2, 1, parameters=20),
    "two of five choices": Problem(
        lambda x: 1.0 * np.isin(x[0], [1, 3]) * (x[1] > 0.56), 2, 1, has_choice=True
    ),
}

Method = Callable[[list[Range], Sample, Sample], list[Box]]


def ours(ranges: list[Range], search: Sample, fresh: Sample) -> list[Box]:
    return discovery.confirmed(discovery.searched(ranges, search), fresh)


def ema(ranges: list[Range], search: Sample, _: Sample) -> list[Box]:
    """Its user chooses a box from each peeling, and drops the bounds that are not significant.

    This chooses the box with the best balance of coverage and density among those that are dense
    enough, and drops each parameter whose quasi-p value is above 0.05.
    """
    table = pd.DataFrame(search.points, columns=[one.name for one in ranges])
    table = table.astype({one.name: "category" for one in ranges if one.choices})
    # With its usual least size it could not find the rare box. A high threshold hides its steps.
    module = import_module("ema_workbench.analysis.prim")
    finder = module.Prim(table, search.met, threshold=0.01, mass_min=0.01)
    boxes: list[Box] = []
    while len(boxes) < prim.MOST_BOXES and search.met[finder.yi_remaining].any():
        found = finder.find_box()
        steps = found.peeling_trajectory.query(f"density >= {EMA_DENSITY}")
        if steps.empty:
            break
        found.select(step := int((steps["coverage"] * steps["density"]).idxmax()))
        box: Box = {}
        for column, one in enumerate(ranges):
            low, high = found.box_lims[step][one.name]
            at_low, at_high = (0 <= p <= 0.05 for p in found.qp[step].get(one.name, (-1, -1)))
            if one.choices and at_low:
                box[Side(column, CHOICES)] = frozenset(map(int, low))
            elif not one.choices:
                box |= {Side(column, LOW): low} if at_low else {}
                box |= {Side(column, HIGH): high} if at_high else {}
        if not box:
            break
        boxes.append(box)
    return boxes


def methods() -> dict[str, Method]:
    warnings.filterwarnings("ignore", module="ema_workbench")
    return {"ours": ours} | ({"EMA": ema} if find_spec("ema_workbench") else {})


def ranges_of(problem: Problem) -> list[Range]:
    ranges = [Range(f"x{column}", 0, 1) for column in range(problem.parameters)]
    choice = Range("x0", 0, len(KINDS) - 1, True, KINDS, is_ordered=False)
    return [choice, *ranges[1:]] if problem.has_choice else ranges


def points_of(problem: Problem, count: int, dice: np.random.Generator) -> Numbers:
    points: Numbers = qmc.LatinHypercube(problem.parameters, seed=dice).random(count)
    if problem.has_choice:
        points[:, 0] = np.floor(points[:, 0] * len(KINDS))
    return points


def samples_of(problem: Problem, seed: int, count: int = SAMPLES) -> list[Sample]:
    """One for the search, and a fresh one."""
    dice = np.random.default_rng(seed)
    both = [points_of(problem, count, dice) for _ in range(2)]
    return [Sample(x, (dice.random(count) < problem.chance(x.T)).astype(float)) for x in both]


def truth_of(problem: Problem) -> Sample:
    """So many points, each with its exact chance, that what they measure counts as true."""
    points = points_of(problem, 200_000, np.random.default_rng(0))
    return Sample(points, problem.chance(points.T))


def worth(truth: Sample, boxes: list[Box]) -> tuple[float, float]:
    """The true coverage and density. Finding nothing counts as 0 for both."""
    own = truth.met[prim.inside(truth.points, *boxes)]
    return own.sum() / truth.met.sum(), own.mean() if len(own) else 0


def regions() -> None:
    titles = "Right parameters", "Right number of boxes", "Coverage", "Density", "Seconds"
    print_header("Region", "Method", *titles)
    held = []
    for title, problem in PROBLEMS.items():
        truth = truth_of(problem)
        for name, method in methods().items():
            trials = []
            for seed in SEEDS if method is ours else EMA_SEEDS:
                search, fresh = samples_of(problem, seed)
                began = process_time()
                boxes = method(ranges_of(problem), search, fresh)
                seconds = process_time() - began
                is_right = discovery.bounded(*boxes) == list(range(problem.matter))
                trials.append(
                    [is_right, len(boxes) == problem.boxes, *worth(truth, boxes), seconds]
                )
                if method is ours and boxes:
                    told, true = discovery.measured(fresh, boxes[0]), worth(truth, boxes[:1])
                    pairs = zip(told, true, strict=True)
                    held.append([title, *(one.low <= value <= one.high for one, value in pairs)])
            *shares, seconds = np.mean(trials, axis=0)
            cells = [f"{share:.0%}" for share in shares]
            cells[1] = cells[1] if problem.boxes else "-"
            print_row(title, name, *cells, f"{seconds:.2f}")
    table = pd.DataFrame(held, columns=["region", "coverage", "density"]).set_index("region")
    print()
    print_header("The interval of box 1 held its true", "Of all trials", "In the worst region")
    for measure, column in table.items():
        print_row(measure, f"{column.mean():.1%}", f"{column.groupby('region').mean().min():.0%}")


def noise() -> None:
    """How often a box is found where no parameter matters."""
    print_header("Chance", "Parameters", "Samples", "Suggested", "Confirmed")
    for chance, parameters, count in (0.05, 5, 600), (0.3, 2, 100), (0.3, 10, 600), (0.7, 5, 300):
        problem, trials = Problem(partial(everywhere, chance), 0, 0, parameters), []
        for seed in NOISE_SEEDS:
            search, fresh = samples_of(problem, seed, count)
            boxes = discovery.searched(ranges_of(problem), search)
            trials.append([bool(boxes), bool(discovery.confirmed(boxes, fresh))])
        print_row(chance, parameters, count, *(f"{n} of {len(trials)}" for n in np.sum(trials, 0)))


class Known(mesa.Model):
    """Its loss is high with the chance that a problem gives."""

    def __init__(
        self,
        problem: str = "one box",
        x0: float = 0,
        x1: float = 0,
        x2: float = 0,
        x3: float = 0,
        x4: float = 0,
        seed: int | None = None,
    ) -> None:
        super().__init__(seed=seed)
        chance = PROBLEMS[problem].chance(np.array([x0, x1, x2, x3, x4]))
        self.loss = 10 if self.random.random() < chance else 0
        self.datacollector = mesa.DataCollector({"loss": "loss"})

    def step(self) -> None:
        self.datacollector.collect(self)


def public() -> None:
    """Through `discover` itself, with its runner, and scored from the table that it returns."""
    print_header("Region", "Right parameters", "Right number of boxes", "Coverage", "Density")
    for title in "one box", "two boxes", "one box, a tenth of labels wrong":
        problem, trials = PROBLEMS[title], []
        vary = {one.name: (0.0, 1.0) for one in ranges_of(problem)}
        for seed in PUBLIC_SEEDS:
            table = noah_mesa.discover(
                vary,
                where="loss > 5",
                model_class=Known,
                problem=title,
                steps=1,
                samples=SAMPLES,
                seed=seed * 10_000,
                workers=1,
                out=False,
            )
            boxes = discovery.boxes_in(table, ranges_of(problem))
            is_right = discovery.bounded(*boxes) == list(range(problem.matter))
            trials.append([is_right, len(boxes) == problem.boxes, *worth(truth_of(problem), boxes)])
        print_row(title, *(f"{share:.0%}" for share in np.mean(trials, axis=0)))


if __name__ == "__main__":
    run_parts(__doc__, regions, noise, public)

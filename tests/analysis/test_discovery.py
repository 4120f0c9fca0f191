"""The search for boxes, on the problems of its benchmark, and without the cost of runs."""

import numpy as np
import pytest
from noah_mesa.analysis.discovery import Sample, bounded, confirmed, measured, searched

from benchmarks.discovery import PROBLEMS, Problem, ours, ranges_of, samples_of, worth


@pytest.mark.parametrize("title", PROBLEMS)
def test_a_known_region_is_found(title):
    problem = PROBLEMS[title]
    boxes = ours(ranges_of(problem), *samples_of(problem, seed=1))
    assert bounded(*boxes) == list(range(problem.matter))
    assert problem.boxes in (None, len(boxes))
    points = samples_of(problem, seed=2, count=20_000)[0].points
    coverage, density = worth(Sample(points, 1.0 * (problem.chance(points.T) > 0.5)), boxes)
    assert min(coverage, density) > 0.7


def test_noise_has_no_box():
    problem = Problem(lambda x: np.full(x.shape[1], 0.3), 0, 0, parameters=3)
    assert not any(ours(ranges_of(problem), *samples_of(problem, seed, 200)) for seed in range(15))


def test_a_box_that_fresh_runs_do_not_bear_out_is_dropped():
    problem = PROBLEMS["two boxes"]
    boxes = searched(ranges_of(problem), samples_of(problem, 1)[0])
    fresh = samples_of(PROBLEMS["one box"], 2)[1]
    (kept,) = confirmed(boxes, fresh)
    assert len(boxes) == 2
    assert measured(fresh, kept)[0].value > 0.9


def test_it_prefers_the_part_in_which_the_condition_mostly_holds():
    problem = Problem(lambda x: (x[0] > 0.4) * np.where(x[1] > 0.85, 1, 0.3), 2, 1, parameters=2)
    search, fresh = samples_of(problem, 1)
    (box,) = ours(ranges_of(problem), search, fresh)
    assert bounded(box) == [0, 1]
    assert measured(fresh, box)[1].value > 0.85

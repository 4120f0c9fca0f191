"""Finds the bounds inside which a condition mostly holds, and tests them on fresh runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.code import CodeParameter, called
from noah_mesa.core.data import plain
from noah_mesa.core.errors import InputError, is_finite, say
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.experiments.condition import Condition
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.sampling import index_at, latin_hypercube, levels, value_at
from noah_mesa.experiments.values import Span, require_few_enough, span_or_list
from noah_mesa.experiments.verdicts import Verdicts

if TYPE_CHECKING:
    import pandas as pd

    from noah_mesa.analysis.discovery import Label, Range, Sample

SEEDS, SAMPLES = 1, 300
_FEWEST = 20  # points. Among fewer, no bound can stand out from luck

Values = Span | Sequence[object]


def discover(
    vary: Mapping[str, Any] | None = None,
    *,
    where: str,
    samples: int | None = None,
    test_samples: int | None = None,
    seeds: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Find the boxes of values in which a condition mostly holds, and say what was found.

        discover({"helpers": (1, 16), "sight": (1, 10)}, where="score < 400", strategy="greedy")
        discover({"a": (0.0, 1.0), "b": (0.0, 1.0)}, where="loss > 5", model_class=Mine, steps=10)

    Args:
        vary: Parameters or settings, each with (low, high) or a list. In Noah's game the default
            is the team's size and its abilities.
        where: Comparisons of outcomes, joined by `and`, `or` and `not`, as "2 < loss <= 5" or
            "state == 'dead' or failed". "loss is missing" finds the runs that have no such value.
        samples: How many points the search gets. The default is 300.
        test_samples: How many fresh points measure what it finds. The default is as many.
        seeds: How many runs each point gets. The default is 1.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.

    Returns:
        A row for each `parameter` that a `box` bounds, from `low` to `high`, or for each choice
        that it takes. Box 1 is the best. Its `coverage` is the share of the runs that meet the
        condition which lie in it, and its `density` the share of its runs which meet it. Both
        have a 95% interval, as `density_low` and `density_high`. There may be no rows.
    """
    noted, _ = discovered(where, samples, test_samples, vary=vary, seeds=seeds, **options)
    say(" ".join(noted["discover_words"]["sentences"].iloc[0]))
    return noted["discover"]


def discovered(
    where: object, samples: object, test_samples: object, **keywords: Any
) -> tuple[dict[str, pd.DataFrame], pd.DataFrame]:
    """The tables that a report needs, and the runs."""
    condition = Condition(where)
    searched = count("samples", SAMPLES if samples is None else samples, _FEWEST)
    tested = count("test_samples", searched if test_samples is None else test_samples, _FEWEST)
    experiment = Experiment("discover", SEEDS, **keywords)
    require_few_enough((searched + tested) * len(experiment.seeds))
    design = Design(experiment)

    import pandas as pd

    from noah_mesa.analysis import box_words, discovery

    ranges, where = design.ranges, condition.text
    with Runner(experiment) as runner:
        runner.total = (searched + tested) * len(experiment.seeds)
        verdicts = Verdicts(condition, experiment.spec, runner)
        sample = search = design.played("search", searched, verdicts)
        boxes = suggested = discovery.searched(ranges, search)
        if suggested:
            sample = design.played("test", tested, verdicts)
            boxes = discovery.confirmed(suggested, sample)
        if boxes:
            sentences = box_words.found(where, ranges, boxes, sample)
        else:
            sentences = [box_words.not_found(where, search, is_unconfirmed=bool(suggested))]
            sentences += verdicts.values_seen() if search.met.mean() in (0, 1) else []
        points = pd.DataFrame(sample.points, columns=[one.name for one in ranges])
        words = {"where": where, "sentences": sentences + verdicts.remarks()}
        noted = {
            "discover": discovery.table_of(ranges, boxes, sample),
            "discover_words": pd.DataFrame([words]),
            "discover_ranges": pd.DataFrame(ranges),
            "discover_points": points.assign(**{f"where {where}": sample.met}),
        }
        for name, table in noted.items():
            runner.store.set_note(name, table.to_dict("records"))
        return noted, runner.table([], with_earlier=design.runs)


class Design:
    """What is varied, and the runs that have been made of it. No two of them share a seed."""

    def __init__(self, experiment: Experiment) -> None:
        usual = experiment.spec.usual_ranges
        experiment.vary = experiment.vary or usual(experiment.setup.checked())
        space = experiment.varied(span_or_list)
        if not space:
            raise InputError(
                "vary", 'name a parameter and its range, as {"a": (0, 1)} (--vary a=0:1)'
            )
        experiment.require_allowed(space, experiment.setup)
        self._experiment = experiment
        self._space = {n: _in_order(one, experiment.parameter(n)) for n, one in space.items()}
        short = [name.removeprefix("settings.") for name in space]
        names = short if len(set(short)) == len(short) else list(space)
        self.ranges = [
            _range_of(name, self._space[full], experiment.parameter(full))
            for name, full in zip(names, space, strict=True)
        ]
        self.runs: list[Run] = []

    def played(self, stage: str, samples: int, verdicts: Verdicts) -> Sample:
        """A new Latin hypercube, with how often each of its points has met the condition."""
        import numpy as np

        from noah_mesa.analysis.discovery import Sample

        experiment, points, groups = self._experiment, [], []
        shares = latin_hypercube(len(self._space), samples, experiment.seeds[0] + len(self.runs))
        for point in zip(*shares, strict=True):
            values, places = {}, []
            for share, (name, among), one in zip(
                point, self._space.items(), self.ranges, strict=True
            ):
                values[name] = value_at(share, among, experiment.parameter(name))
                places.append(index_at(share, len(among)) if one.choices else values[name])
            seeds = [seed + len(self.runs) for seed in experiment.seeds]
            setup = experiment.setup.changed(values, "vary")
            groups.append(experiment.maker.runs(setup, seeds, stage=stage))
            points.append(places)
            self.runs += groups[-1]
        return Sample(np.array(points, dtype=float), np.array(verdicts.shares(groups)))


def _in_order(among: Values, parameter: Parameter) -> Values:
    """A list of numbers goes from low to high, so that a bound can part it."""
    if isinstance(among, Span) or not _are_numbers([_label(one, parameter) for one in among]):
        return among
    return sorted(among, key=lambda one: _label(one, parameter))


def _range_of(name: str, among: Values, parameter: Parameter) -> Range:
    from noah_mesa.analysis.discovery import Range

    if isinstance(among, Span):
        return Range(name, *among, is_whole=not isinstance(levels(among, parameter), Span))
    labels = [_label(one, parameter) for one in among]
    if len(set(labels)) < len(labels):
        twice = next(label for label in labels if labels.count(label) > 1)
        raise InputError(name, f"has two values that are called {twice}; give each once")
    return Range(name, 0, len(labels) - 1, True, labels, is_ordered=_are_numbers(labels))


def _label(value: object, parameter: Parameter) -> Label:
    """What a table and a sentence call a value."""
    if isinstance(parameter, FileParameter):
        return str(value)
    simple = plain(value if isinstance(parameter, CodeParameter) else parameter.read(value), called)
    return simple if isinstance(simple, int | float | str) else str(simple)


def _are_numbers(labels: Sequence[Label]) -> bool:
    return all(map(is_finite, labels))

"""How often `calibrate`'s 90% intervals hold the truth, and how accurate it is beside pyABC.

Most parts call the method with models that NumPy plays many at a time, which makes a trial cheap.
The part `public` plays a Mesa model through the public function. The part `pyabc` needs pyABC.
"""

import argparse
import logging
import tempfile
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

import mesa
import numpy as np
import pandas as pd
from noah_mesa.analysis.fitting.data import Data, Floats, quantiles
from noah_mesa.analysis.fitting.misfit import misfits
from noah_mesa.analysis.fitting.posterior import posterior
from scipy import stats

from benchmarks.measure import print_header, print_row
from noah_mesa import calibrate

Dice = np.random.Generator
PEOPLE, ILL_AT_FIRST, DAYS = 500, 5, 60
VALUES = 20  # of the normal problem


class Problem(NamedTuple):
    ranges: dict[str, tuple[float, float]]
    model: Callable[[Floats, Dice], Floats]  # a row of values for each row of parameters
    series: int = 1
    error: float = 0  # of measurement, which the data have and the model has not
    exact: Callable[[Floats], Any] | None = None  # the first parameter's posterior

    def scaled(self, shares: Floats) -> Floats:
        low, high = np.array(list(self.ranges.values())).T
        result: Floats = low + shares * (high - low)
        return result

    def trial(self, seed: int) -> tuple[Floats, Floats]:
        """True values from anywhere in the ranges, and data from those."""
        dice = np.random.default_rng([seed, 2])
        truth = self.scaled(dice.random((1, len(self.ranges))))
        values = self.model(truth, dice)[0]
        return truth[0], values + dice.normal(0, self.error, len(values))


def epidemic(rates: Floats, dice: Dice) -> Floats:
    """The ill on every third day, and then the recovered."""
    beta, gamma = rates.T
    ill, well = np.full(len(rates), ILL_AT_FIRST), np.full(len(rates), PEOPLE - ILL_AT_FIRST)
    days = []
    for _ in range(DAYS):
        new = dice.binomial(well, 1 - np.exp(-beta * ill / PEOPLE))
        well, ill = well - new, ill + new - dice.binomial(ill, gamma)
        days.append([ill, PEOPLE - well - ill])
    return np.array(days[2::3], float).T.reshape(len(rates), -1)


def normal(means: Floats, dice: Dice) -> Floats:
    return means + dice.standard_normal((len(means), VALUES))


def normal_posterior(values: Floats) -> Any:
    mean, spread = values.mean(), VALUES**-0.5
    return stats.truncnorm((-10 - mean) / spread, (10 - mean) / spread, mean, spread)


def growth(parameters: Floats, _: Dice) -> Floats:
    rate, capacity = parameters.T[..., None]
    result: Floats = capacity / (1 + (capacity / 5 - 1) * np.exp(-rate * np.arange(0, 30, 2)))
    return result


def waves(heights: Floats, dice: Dice) -> Floats:
    shapes = np.cos(np.arange(heights.shape[1])[:, None] * np.linspace(0, 3, VALUES))
    return heights @ shapes + dice.standard_normal((len(heights), VALUES))


PROBLEMS = {
    "epidemic": Problem({"beta": (0.05, 0.9), "gamma": (0.01, 0.5)}, epidemic, series=2),
    "normal mean": Problem({"mean": (-10, 10)}, normal, exact=normal_posterior),
    "one count": Problem(
        {"chance": (0, 1)},
        lambda chances, dice: dice.binomial(50, chances).astype(float),
        exact=lambda values: stats.beta(1 + values[0], 51 - values[0]),
    ),
    "noisy growth": Problem({"rate": (0.2, 1), "capacity": (50, 500)}, growth, error=8),
    "five waves": Problem({f"height {n}": (0, 10) for n in range(1, 6)}, waves),
}


class Fit(NamedTuple):
    draws: Floats
    weights: Floats
    runs: int
    is_alarmed: bool = False  # it says that the model cannot make such data

    @property
    def interval(self) -> Floats:
        return quantiles(self.draws, self.weights, [0.05, 0.95])


def ours(problem: Problem, values: Floats, runs: int, seed: int) -> Fit:
    dice = np.random.default_rng([seed, 3])
    data = Data(values, np.split(np.arange(len(values)), problem.series))
    found = posterior(
        lambda shares: problem.model(problem.scaled(shares), dice),
        data,
        len(problem.ranges),
        runs,
        seed,
    )
    return Fit(problem.scaled(found.draws), found.weights, runs, bool(misfits(data, found)))


def theirs(problem: Problem, values: Floats, runs: int, seed: int, is_learning: bool) -> Fit:
    """pyABC ends the generation in which the budget runs out, so it gets more runs than we do."""
    import pyabc  # type: ignore[import-not-found]

    logging.getLogger("ABC").setLevel(logging.ERROR)
    np.random.seed(seed)
    dice, names = np.random.default_rng([seed, 3]), list(problem.ranges)
    summary = {}
    if is_learning:
        predictor = pyabc.predictor.LinearPredictor()
        summary["sumstat"] = pyabc.sumstat.PredictorSumstat(predictor, fit_ixs={2})
    priors = {n: pyabc.RV("uniform", low, high - low) for n, (low, high) in problem.ranges.items()}
    abc = pyabc.ABCSMC(
        lambda given: {"y": problem.model(np.array([[given[n] for n in names]]), dice)[0]},
        pyabc.Distribution(**priors),
        pyabc.AdaptivePNormDistance(p=1, **summary),
        population_size=max(50, runs // 30),
        sampler=pyabc.SingleCoreSampler(),
    )
    with tempfile.TemporaryDirectory() as folder:
        abc.new(f"sqlite:///{folder}/abc.db", {"y": values})
        history = abc.run(max_total_nr_simulations=runs)
        draws, weights = history.get_distribution()
        return Fit(draws[names].to_numpy(), weights, history.total_nr_simulations)


class Epidemic(mesa.Model):
    """The same as `epidemic`."""

    def __init__(self, beta: float = 0.3, gamma: float = 0.1, rng: int = 1) -> None:
        super().__init__(rng=rng)
        self.beta, self.gamma, self.ill, self.recovered = beta, gamma, ILL_AT_FIRST, 0
        self.datacollector = mesa.DataCollector({"ill": "ill", "recovered": "recovered"})

    def step(self) -> None:
        well = PEOPLE - self.ill - self.recovered
        new = self.rng.binomial(well, 1 - np.exp(-self.beta * self.ill / PEOPLE))
        over = self.rng.binomial(self.ill, self.gamma)
        self.ill, self.recovered = self.ill + new - over, self.recovered + over
        self.datacollector.collect(self)


def through_calibrate(problem: Problem, values: Floats, runs: int, seed: int) -> Fit:
    ill, recovered = np.split(values, 2)
    observed = pd.DataFrame({"step": range(3, DAYS + 1, 3), "ill": ill, "recovered": recovered})
    how: dict[str, Any] = {"seed": seed * runs, "out": False, "workers": 1, "progress": False}
    fit = calibrate(observed, problem.ranges, model_class=Epidemic, runs=runs, **how)
    is_alarmed = any("cannot make" in one for one in fit.attrs["findings"])
    return Fit(fit[list(problem.ranges)].to_numpy(), fit["weight"].to_numpy(), runs, is_alarmed)


def with_error(values: Any, digits: str = ".3f") -> str:
    return f"{np.mean(values):{digits}} ± {stats.sem(values):{digits}}"


def coverage(names: list[str], method: Callable[..., Fit], runs: int, trials: int) -> None:
    print_header("Problem", "Parameter", "Holds the truth", "Width / range", "False alarms")
    for name in names:
        problem, held, widths, alarms = PROBLEMS[name], [], [], 0
        for seed in range(1, trials + 1):
            truth, values = problem.trial(seed)
            low, high = (fit := method(problem, values, runs, seed)).interval
            held.append((low <= truth) & (truth <= high))
            widths.append(high - low)
            alarms += fit.is_alarmed
        for number, (parameter, (low, high)) in enumerate(problem.ranges.items()):
            share, width = np.mean(held, axis=0)[number], np.mean(widths, axis=0)[number]
            print_row(name, parameter, f"{share:.1%}", f"{width / (high - low):.1%}", alarms)


def distance(fit: Fit, exact: Any) -> float:
    """Wasserstein's, from the exact posterior, in standard deviations of that."""
    marks = exact.ppf((np.arange(1000) + 0.5) / 1000)
    return float(stats.wasserstein_distance(fit.draws[:, 0], marks, fit.weights) / exact.std())


def exactness(runs: int, trials: int) -> None:
    print_header("Problem", "Distance from the exact posterior", "Width / exact width")
    for name, problem in PROBLEMS.items():
        if problem.exact:
            distances, widths = [], []
            for seed in range(1, trials + 1):
                _, values = problem.trial(seed)
                fit, exact = ours(problem, values, runs, seed), problem.exact(values)
                distances.append(distance(fit, exact))
                widths.append(np.ptp(fit.interval) / np.ptp(exact.interval(0.9)))
            print_row(name, with_error(distances, ".2f"), with_error(widths, ".2f"))


def score(problem: Problem, fit: Fit, truth: Floats) -> float:
    """The continuous ranked probability score, in percent of the range. Lower is better.

    It is an error that counts false certainty against a fit, and needless doubt too.
    """
    weights = fit.weights / fit.weights.sum()
    shares = (fit.draws - truth) / np.ptp(list(problem.ranges.values()), axis=1)
    apart = np.einsum("i,j,ijk->k", weights, weights, np.abs(shares[:, None] - shares))
    return float(100 * np.mean(weights @ np.abs(shares) - apart / 2))


def beside_pyabc(names: list[str], runs: int, trials: int) -> None:
    methods: dict[str, Callable[..., Fit]] = {
        "calibrate": ours,
        "pyABC, adaptive distance": lambda *given: theirs(*given, is_learning=False),  # type: ignore[misc]
        "pyABC, learned summaries": lambda *given: theirs(*given, is_learning=True),  # type: ignore[misc]
    }
    print_header("Problem", "Method", "Runs", "Error of mean", "Score", "Less ours", "From exact")
    for name in names:
        problem, scores = PROBLEMS[name], {}
        cases = [problem.trial(seed) for seed in range(1, trials + 1)]
        truths = np.array([truth for truth, _ in cases])
        for label, method in methods.items():
            fits = [method(problem, one[1], runs, seed) for seed, one in enumerate(cases, 1)]
            scores[label] = np.array(list(map(score, [problem] * trials, fits, truths)))
            means = np.array([fit.weights @ fit.draws for fit in fits])
            errors = np.abs(means - truths) / np.ptp(list(problem.ranges.values()), axis=1)
            more = scores[label] - scores["calibrate"]
            exact = problem.exact
            far = exact and [distance(f, exact(v)) for f, (_, v) in zip(fits, cases, strict=True)]
            print_row(
                name,
                label,
                f"{np.mean([fit.runs for fit in fits]):,.0f}",
                with_error(100 * errors.mean(axis=1), ".2f"),
                with_error(scores[label], ".2f"),
                with_error(more, ".2f") if more.any() else "",
                with_error(far, ".2f") if far else "",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["coverage", "exact", "pyabc", "public"])
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--problems", nargs="+", choices=PROBLEMS, default=list(PROBLEMS))
    args, began = parser.parse_args(), perf_counter()
    if args.part == "coverage":
        coverage(args.problems, ours, args.runs, args.trials)
    elif args.part == "public":
        coverage(["epidemic"], through_calibrate, args.runs, args.trials)
    elif args.part == "exact":
        exactness(args.runs, args.trials)
    else:
        beside_pyabc(args.problems, args.runs, args.trials)
    print(f"\n{args.trials} trials of {args.runs:,} runs, in {perf_counter() - began:.0f} s.")


if __name__ == "__main__":
    main()

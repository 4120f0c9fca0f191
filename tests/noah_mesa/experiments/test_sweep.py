"""What a sweep varies, and what comes back."""

import random
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from pandas.testing import assert_frame_equal

from noah_mesa import (
    Greedy,
    NoahModel,
    load_results,
    plot_sweep,
    replay,
    summarize,
    sweep,
    with_gain,
)


def test_each_row_is_the_game_that_the_model_plays(tiny):
    runs = sweep({"helpers": [1, 3], "strategy": ["greedy", "random"]}, seeds=2, **tiny)
    assert list(zip(runs.strategy, runs.helpers, runs.seed, strict=True)) == [
        (strategy, h, seed) for strategy in ("greedy", "random") for h in (1, 3) for seed in (1, 2)
    ]
    assert runs.error.isna().all()
    for row in runs.itertuples():
        world = {name: tiny[name] for name in ("rules", "populations", "turns")}
        model = NoahModel(**world, helpers=row.helpers, strategy=row.strategy, seed=row.seed)
        model.run_model()
        assert (row.score, row.share) == (model.score, model.score / 300)


def test_the_seed_moves_the_seeds(tiny):
    assert list(sweep(seeds=2, seed=70, strategy="greedy", **tiny).seed) == [70, 71]


@pytest.mark.parametrize(
    ("name", "values", "column", "expected"),
    [
        ("helpers", "1:5:2", "helpers", [1, 3, 5]),
        ("helpers", np.array([2, 2, 1]), "helpers", [1, 2]),
        ("T", range(20, 22), "turns", [20, 21]),
        ("sight", "0.1:0.3:0.1", "sight", [0.1, 0.2, 0.3]),
        ("rules.flock_size", "1, 2", "flock_size", [1, 2]),
        ("patience", "[0, 7]", "patience", [0, 7]),
        ("ark", "[0,0],[3,4]", "ark", ["[0, 0]", "[3, 4]"]),
        ("species", [1, 2], "populations", ["[4]", "[4, 20]"]),
        ("population", "3,mixed", "populations", ["[3, 3, 3]", "[2, 6, 20]"]),
    ],
)
def test_lists_and_ranges_of_every_kind_of_parameter(tiny, name, values, column, expected):
    assert list(sweep({name: values}, seeds=1, strategy="greedy", **tiny)[column]) == expected


def test_a_strategy_without_the_varied_setting_plays_once(tiny):
    runs = sweep({"strategy": ["greedy", "random"], "leg": [2, 9]}, seeds=1, **tiny)
    assert list(runs.strategy) == ["greedy", "random", "random"]
    assert list(runs.leg.fillna(0)) == [0, 2, 9]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"vary": {"helprs": [1]}}, "Did you mean 'helpers'"),
        ({"vary": {"helpers": [1, 0]}}, "helpers: must be a whole number from 1"),
        ({"vary": {"helpers": 3}}, "must be a list"),
        ({"vary": {"helpers": "8:2"}}, "going up"),
        ({"vary": {"turns": "2,016"}}, "commas part the values"),
        ({"vary": {"sight": "0.5:2"}}, "needs a step"),
        ({"vary": {"seed": [1, 2]}}, "seeds are not varied"),
        ({"vary": {"T": [20], "turns": [30]}}, "twice"),
        ({"vary": {"helpers": "1:1000", "sight": "0:100:0.001"}}, "over the limit of 1,000,000"),
        ({"vary": {"helpers": range(10**30)}}, "over the limit of 1,000,000"),
        ({"seeds": 10**9}, "over the limit of 1,000,000"),
        ({"seeds": 0}, "seeds: must be"),
        ({"settings": {"nonsense": 1}}, "'nonsense' is not a setting"),
        ({"timout": 3}, "Did you mean 'timeout'"),
        ({"model_reporters": {"score": "score"}}, "already a column"),
        ({"model_class": dict}, "subclass of mesa.Model"),
    ],
)
def test_bad_input_is_refused_before_a_file_is_made(tiny, arguments, words):
    with pytest.raises(ValueError, match=words):
        sweep(**tiny, **arguments, out="r.db")
    assert list(Path().iterdir()) == []


def test_own_strategy_model_and_reporters(tiny):
    class Idle(Greedy):
        def move(self, view, heard):
            return None

    class Generous(NoahModel):
        score = 7

    reporters = {"km": lambda model: np.sum(model.helpers.get("distance"))}
    runs = sweep(
        {"strategy": [Idle, "greedy"]},
        seeds=1,
        model_class=Generous,
        model_reporters=reporters,
        **tiny,
    )
    assert list(runs.strategy) == ["Idle", "greedy"]
    assert list(runs.score) == [7, 7]
    assert list(runs.km > 0) == [False, True]
    assert replay(runs.iloc[0], strategy=Idle, model_class=Generous).score == 7
    with pytest.raises(
        ValueError, match=r"the model was Generous@\w+ and is now noah.*never loads code"
    ):
        replay(runs.iloc[1])


def test_results_do_not_depend_on_the_number_of_workers(tiny, untimed):
    class Careless(Greedy):
        moves = 0

        def move(self, view, heard):
            Careless.moves += 1
            return random.uniform(5, 8), 6 + Careless.moves % 7 / 3

    reporters = {"km": lambda model: sum(model.helpers.get("distance"))}
    one, two = (
        sweep(seeds=4, strategy=Careless, model_reporters=reporters, **tiny | {"workers": n})
        for n in (1, 2)
    )
    assert one.km.nunique() == 4
    assert_frame_equal(untimed(one), untimed(two))


def test_an_experiment_file_finds_its_strategy_and_yields_to_arguments(walker):
    Path("lab").mkdir()
    walker.rename("lab/walker.py")
    Path("lab/e.toml").write_text(
        'seeds = 1\nout = "e.db"\n[rules]\nmap_size = 12\nrain_warning = 5\n'
        '[vary]\nstrategy = ["walker.py"]\nhelpers = [1, 2]\nsettings.reach = "1:2"\n'
    )
    runs = sweep("lab/e.toml", helpers=3, trust=True)
    assert list(zip(runs.helpers, runs.reach, strict=True)) == [(3, 1), (3, 2)]
    assert_frame_equal(runs, load_results("lab/e.db"))


def test_gains_are_summarised_and_plotted_with_their_rules(tiny):
    runs = sweep({"strategy": ["greedy", "random"]}, seeds=3, **tiny)
    gains, means = with_gain(runs, strategy="random"), runs.groupby("strategy").score.mean()
    expected = [means["greedy"] - means["random"], 0]
    assert list(summarize(gains, y="gain")["sweep"].gain) == pytest.approx(expected)
    (caption,) = plot_sweep(gains, y="gain", ax=Figure().subplots()).texts
    assert caption.get_text() == "Not the standard rules: map_size=12, rain_warning=10."
    for baseline, words in [
        ({}, "name one"),
        ({"stratgy": "random"}, "Did you mean 'strategy'"),
        ({"strategy": "planner"}, "Choose from: greedy, random"),
    ]:
        with pytest.raises(ValueError, match=words):
            with_gain(runs, **baseline)

"""`discover`, on models whose regions are known."""

import re
from pathlib import Path

import mesa
import pytest

from noah_mesa import discover, load_results, report
from noah_mesa.cli import main
from noah_mesa.core.errors import InputError

UNIT = 0.0, 1.0
COLUMNS = ["box", "parameter", "low", "high", "coverage", "density"]


class Pond(mesa.Model):
    def __init__(self, a=0.0, b=0.0, c=0.0, size=1, kind="carp", fenced=False, seed=None):
        super().__init__(seed=seed)
        if size > 90:
            raise ValueError("too large")
        corner = a > 0.6 and b < 0.4
        outcomes = {
            "loss": 10 * corner,
            "two": corner or (a < 0.3 and b > 0.6),
            "band": abs(a - 0.5),
            "luck": self.random.random(),
            "R over S": None if b > 0.7 else a,
            "state": "dead" if kind in ("eel", "pike") and not fenced and size > 2 else "alive",
        }
        reporters = {name: lambda _, value=value: value for name, value in outcomes.items()}
        self.datacollector = mesa.DataCollector(reporters)

    def step(self):
        self.datacollector.collect(self)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Every question is put to the same stored runs."""
    out = tmp_path_factory.mktemp("discover") / "pond.db"
    vary = {"a": UNIT, "b": UNIT, "c": UNIT}

    def ask(where):
        return discover(vary, where=where, model_class=Pond, steps=1, samples=200, out=out)

    ask.out = out
    return ask


def bounds(boxes):
    """For each box, in the order of their bounds."""
    each = [own[["low", "high"]].to_numpy().ravel().tolist() for _, own in boxes.groupby("box")]
    return sorted(each)


def near(*ends):
    return pytest.approx(ends, abs=0.03)


def test_one_box_is_measured_on_fresh_runs(ask, capsys):
    boxes = ask("loss > 5")
    assert list(boxes.columns[:6]) == COLUMNS
    assert boxes[["box", "parameter"]].to_numpy().tolist() == [[1, "a"], [1, "b"]]
    assert bounds(boxes) == [near(0.6, 1, 0, 0.4)]
    a, b = boxes.itertuples()
    assert (a.high, b.low) == (1, 0)

    runs = load_results(ask.out)
    assert runs["seed"].is_unique
    assert runs["a"].is_unique
    fresh = runs[runs["stage"] == "test"]
    within, bad = (fresh["a"] >= a.low) & (fresh["b"] <= b.high), fresh["loss"] > 5
    assert len(fresh) == 200
    assert (a.coverage, a.density) == pytest.approx((within[bad].mean(), bad[within].mean()))
    assert 0.7 < a.density_low < a.density <= a.density_high
    said = capsys.readouterr().err
    assert f"mostly holds where a is at least {a.low} and b is at most {b.high}." in said
    assert "No bound is needed on c." in said


def test_separate_regions_are_separate_boxes(ask):
    boxes = ask("two")
    assert bounds(boxes) == [near(0, 0.3, 0.6, 1), near(0.6, 1, 0, 0.4)]
    first, second = boxes.drop_duplicates("box").itertuples()
    assert first.coverage > second.coverage


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("band < 0.15", [(0.35, 0.65)]),
        ("not (band < 0.15)", [(0, 0.35), (0.65, 1)]),
        ("0.2 < R over S <= 6e-1", [(0.2, 0.6, 0, 0.7)]),
        ('"R over S" > band and `R over S` != -1', [(0.25, 1, 0, 0.7)]),
        ("not R over S < 0.5", [(0.5, 1, 0, 0.7)]),
        ("R over S is missing", [(0.7, 1)]),
        ("loss == 10 or band < 0.2 and state == 'dead'", [(0.6, 1, 0, 0.4)]),
    ],
)
def test_conditions(ask, where, expected):
    assert bounds(ask(where)) == [near(*ends) for ends in expected]


@pytest.mark.parametrize(
    ("where", "why"),
    [
        ("loss > 50", "never holds at the 200 points played. The values of loss went from 0 to 10"),
        ("state != 'dead'", "always holds"),
        ("luck < 0.3", "does not seem to depend on these parameters"),
    ],
)
def test_it_says_why_it_found_nothing(ask, capsys, where, why):
    boxes = ask(where)
    assert boxes.empty
    assert list(boxes.columns[:6]) == COLUMNS
    assert why in capsys.readouterr().err
    assert list(report(ask.out, "page.html")["searched"]) == ["0 to 1"] * 3


@pytest.mark.parametrize(
    ("where", "problem"),
    [
        ("__import__('os').mkdir('made')", "cannot read"),
        ("loss * 2 > 5", "no arithmetic"),
        ("loss > 5 & two", "as words"),
        ("(loss > 5", "needs a closing bracket at its end"),
        ("loss >", "needs a name or a value"),
        ("1 < 2", "names no outcome"),
        ("(" * 999, "more than 50 brackets"),
        (lambda run: True, "must be a condition"),
        ("loss", "not true or false"),
        ("state > 5", "cannot compare state, which is 'alive', with 5"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_condition_is_refused(ask, where, problem):
    with pytest.raises(InputError, match=problem):
        ask(where)
    assert not Path("made").exists()


def test_a_wrong_name_costs_few_runs():
    with pytest.raises(InputError, match=r"'los' is not an outcome\. Did you mean 'loss'"):
        discover({"a": UNIT}, where="los > 5", model_class=Pond, steps=1, out="runs.db")
    assert len(load_results("runs.db")) == 8


def test_whole_numbers_switches_and_choices():
    vary = {"size": (1, 8), "kind": ["eel", "carp", "pike"], "fenced": [False, True], "a": UNIT}
    asked = {"model_class": Pond, "steps": 1, "samples": 150, "test_samples": 50, "out": "runs.db"}
    boxes = discover(vary, where="state == 'dead'", **asked)
    assert boxes[["parameter", "low", "high"]].to_numpy().tolist() == [
        ["size", 3, 8],
        ["kind", "eel", "eel"],
        ["kind", "pike", "pike"],
        ["fenced", False, False],
    ]
    (where,) = report("runs.db")["where"]
    assert where == "size is at least 3, kind is eel or pike and fenced is False"


def test_failed_runs_can_be_found_by_any_number_of_workers(capsys):
    vary = {"size": [200, 5, 100, 50, 1], "a": UNIT}
    asked = {"model_class": Pond, "steps": 1, "samples": 30, "seeds": 2, "out": False}
    boxes = discover(vary, where="failed", workers=1, **asked)
    assert boxes[COLUMNS].to_numpy().tolist() == [[1, "size", 100, 200, 1, 1]]
    assert "48 of 120 runs failed." in capsys.readouterr().err
    assert boxes.equals(discover(vary, where="failed", workers=2, **asked))
    with pytest.raises(InputError, match=r"every run failed\. The first: .*too large"):
        discover({"size": (91, 99)}, where="loss > 5", **asked | {"samples": 20, "seeds": 1})


def test_the_command_finds_a_strategy_that_fails(strategy_file, capsys):
    Path("tiny.toml").write_text(
        "helpers = 2\nanimals = [4, 10, 20]\nturns = 30\nrules = {map_size = 8, rain_warning = 5}"
    )
    strategy_file("broken.py", "raise KeyError")
    words = ["discover", "tiny.toml", "--vary", "strategy=greedy,broken.py", "--samples", "20"]
    words += ["--vary", "patience=0:20", "--where", "score < 1", "--report", "page.html"]
    assert main(words) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "mostly holds where strategy is broken.py." in said
    assert "No bound is needed on patience. 20 of 40 runs failed, which counts as score = 0" in said

    assert main(["report", "--out", "again.html"]) == 0
    first, again = (Path(f"{name}.html").read_text("utf-8") for name in ("page", "again"))
    assert "<img" in first
    assert re.sub(r"(?s).*</h1>", "", first) == re.sub(r"(?s).*</h1>", "", again)

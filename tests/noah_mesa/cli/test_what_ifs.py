"""What-ifs from the command line, and what results say about them."""

import json
from pathlib import Path

import pytest

from noah_mesa import load_results, replay, summarize

SMALL = "--rule map_size=12 --rule rain_warning=5 --animals 4 4 --helpers 2"


@pytest.mark.parametrize(
    ("flags", "enabled", "vision"),
    [
        ("--rule herding=on", True, 6),
        ("--rule herding.vision=3", True, 3),
        ("--rule herding.vision=3 --rule herding=true", True, 3),
        ("--rule herding=false --rule herding.vision=3", False, 6),
    ],
)
def test_herding_is_switched_on_by_name_or_by_tuning_it(noah, flags, enabled, vision):
    outcome = noah.outcome(flags, SMALL)
    herding = outcome["rules"]["herding"]
    assert (herding["enabled"], herding["vision"]) == (enabled, vision)
    assert ("within_15_km" in outcome) == ("herding.enabled" in outcome["changed_rules"]) == enabled


def test_a_bad_value_of_the_group_points_at_its_flag(noah):
    assert noah.refusal("run --rule herding.speed=1").startswith("--rule: herding.speed: must be")


def test_the_summary_names_what_is_not_standard(noah):
    out = " ".join(noah(f"run {SMALL} --rule herding.memory=3 --rule shared_mind=1").out.split())
    assert "(shared mind: not a legal game)" in out
    assert "shared_mind=True, herding.enabled=True, herding.memory=3 Strategy" in out
    assert "Herd 100% within 15 km" in out


@pytest.mark.usefixtures("no_figures")
def test_a_run_folder_repeats_and_takes_a_what_if(noah):
    noah(f"run {SMALL} --seed 1 --out plain")
    noah("run plain --rule herding.vision=3 --rule shuffle=1 --rule miss_probability=.2 --out a")
    noah("run a --out b")
    assert json.loads(Path("b/scenario.json").read_text())["rules"]["herding"]["vision"] == 3
    first, again, plain = (Path(name, "animals.csv").read_text() for name in ("a", "b", "plain"))
    assert first == again != plain


def test_a_sweep_varies_the_group_and_its_runs_replay(noah):
    vary = "--vary herding=false,true --vary herding.vision=2,4"
    assert noah(f"sweep {SMALL} {vary} --seeds 1 --workers 1 --out s.db").status == 0
    runs = load_results("s.db")
    assert runs[["herding.enabled", "herding.vision"]].to_numpy().tolist() == [
        [False, 6],
        [True, 2],
        [True, 4],
    ]
    assert list(runs.within_60_km.fillna(-1)) == [-1, 1, 1]
    assert [replay(runs.iloc[i]).rules.herding.enabled for i in (0, 1)] == [False, True]


def test_a_tournament_ranks_shared_minds_apart_and_says_so(noah):
    Path("suite").mkdir()
    for name, shared in (("legal", False), ("telepathic", True)):
        Path("suite", f"{name}.json").write_text(json.dumps({"rules": {"shared_mind": shared}}))
    out = noah(f"tournament greedy {SMALL} --suite suite --seeds 1 --workers 1 --out t.db").out
    assert "Not the standard rules: map_size=12" in " ".join(out.split())
    assert "shared mind: not a legal game" in " ".join(out.split())
    table = summarize("t.db")["scenarios"]
    assert table.suite.nunique() == 2
    assert dict(zip(table.scenario, table.strategy, strict=True)) == {
        "legal": "greedy",
        "telepathic": "greedy (shared mind)",
    }

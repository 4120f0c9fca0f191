"""`noah check` and `noah tournament` point out an import of a built-in strategy."""

from pathlib import Path

import pandas as pd

from noah_mesa import tournament

OWN = "from noah_mesa import Strategy\nclass Mine(Strategy):\n"
ENTRIES = {
    "plain": ("from noah_mesa import Greedy\nclass Mine(Greedy): pass", "greedy"),
    "renamed": ("from noah_mesa import Planner as P\nclass Mine(P): pass", "planner"),
    "dotted": ("import noah_mesa as nm\nclass Mine(nm.Sectors): pass", "sectors"),
    "starred": ("from noah_mesa import *\nclass Mine(RandomWalk): pass", "random"),
    "part": (f"import noah_mesa.agents.strategies.planner.worth\n{OWN} pass", "planner"),
    "late": (f"{OWN} def f(self):\n  from noah_mesa import Greedy, Planner", "greedy, planner"),
    "beside": (f"import base\n{OWN} pass", "greedy"),
    "disguised": ("class Mine(getattr(__import__('noah_mesa'), 'Gre' + 'edy')): pass", "greedy"),
    "namesake": ("from noah_mesa import *\nclass Planner(Strategy): pass\nP = Planner", ""),
    "toolkit": (f"from noah_mesa import Homing, Checklist  # not Greedy\n{OWN} pass", ""),
}
WORLD = "-T 4 --rule rain_warning=2 --seeds 1"


def test_the_marks_name_what_each_entry_imports(noah):
    Path("suite").mkdir()
    Path("suite/one.json").write_text("{}")
    for name, (source, _) in ENTRIES.items():
        Path("class", name).mkdir(parents=True)
        Path("class", name, "mine.py").write_text(source)
    Path("class/beside/base.py").write_text("from noah_mesa import Greedy")

    status, out, _ = noah(f"tournament class greedy --suite suite {WORLD} --csv marks.csv")
    marks = pd.read_csv("marks.csv", index_col="strategy")["imports"].fillna("").to_dict()
    assert status == 0
    assert marks == {"greedy": ""} | {f"class/{n}/mine.py": one for n, (_, one) in ENTRIES.items()}
    assert "Note: class/plain/mine.py imports the built-in greedy." in out

    game = {"suite": "suite", "turns": 4, "rain_warning": 2, "seeds": 1, "shared_mind": True}
    assert tournament("class/plain/mine.py", **game)["imports"].tolist() == ["greedy"]


def test_the_check_notes_it_and_finds_no_fault(noah):
    for name in ("plain", "toolkit"):
        Path(f"{name}.py").write_text(ENTRIES[name][0])
    status, out, _ = noah("check plain.py --only crowd")
    assert (status, "it imports the built-in greedy" in out) == (0, True)
    lines = noah("check plain.py toolkit.py --only crowd").out.splitlines()
    assert lines[:2] == ["plain.py    ok; imports the built-in greedy", "toolkit.py  ok"]

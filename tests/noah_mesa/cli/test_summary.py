"""What `noah run` prints about a game."""

import io
from pathlib import Path

import pytest

from noah_mesa import NoahModel, Rules

RUNAWAY = """
from noah_mesa import Strategy

class Runaway(Strategy):
    def move(self, view, heard):
        print("thinking aloud")
        return (0, 0) if self.briefing.id == 2 and view.turn > 35 else None
"""


def lines_of(summary):
    pairs = [(line[:12].strip(), line[12:]) for line in summary.splitlines()]
    return {label: text for label, text in pairs if label}


def test_json_and_summary_report_the_game_that_python_plays(noah):
    populations = [2, 2, 2, 40, 900]
    flags = "--helpers 2 --animals 2 2 2 40 900 -T 40 --strategy random --seed 3"
    model = NoahModel(
        helpers=2,
        populations=populations,
        turns=40,
        rules=Rules(map_size=30, rain_warning=8),
        strategy="random",
        seed=3,
    )
    model.run_model()
    assert model.score > 0
    expected = {
        "score": model.score,
        "score_aboard": model.score_aboard,
        "species": 5,
        "species_saved": model.species_saved,
        "species_half_saved": model.species_half_saved,
        "stranded": 0,
        "helpers": 2,
        "turns": 40,
        "seed": 3,
        "strategy": "random",
    }
    assert expected.items() <= noah.outcome(flags).items()

    lines = lines_of(noah.small(flags).out)
    assert lines["Score"] == f"{model.score} of 500"
    assert lines["Rules"] == "map_size=30, rain_warning=8"
    assert (lines["Stranded"], lines["Strategy"], lines["Seed"]) == ("none", "random", "3")
    for row in model.tables["species"].itertuples():
        genders = sum(species == row.species for species, _ in model.ark.aboard)
        assert f"{row.name} ({row.population})" in lines[["Missed", "Half saved", "Saved"][genders]]


def test_a_score_of_zero_explains_itself(noah):
    Path("runaway.py").write_text(RUNAWAY)
    flags = "--strategy runaway.py --animals 2000 -T 40 --seed 1"
    game = noah.outcome(flags)  # which also shows that prints stay out of the JSON
    assert (game["score"], game["score_aboard"]) == (0, 100)
    assert (game["stranded"], game["stranded_helpers"]) == (1, [2])
    lines = lines_of(noah.small(flags).out)
    assert lines["Score"] == "0 of 100, because not every helper got home. Aboard: 100 points"
    assert lines["Stranded"] == "1 of 8: helper 2"


def test_a_drawn_seed_is_reported_and_repeats_the_game(noah):
    first, second = noah.outcome(), noah.outcome()
    assert first["seed"] != second["seed"]
    assert noah.outcome(f"--seed {first['seed']}") == first


def test_a_long_list_of_species_is_cut_short(noah):
    out = noah.small("--helpers 1 --rule speed=0.01 --seed 1 --animals" + " 2" * 200).out
    assert " more" in out
    assert len(out.splitlines()) < 25


def test_a_name_that_the_console_cannot_show_does_not_lose_the_summary(noah, monkeypatch):
    Path("cat.csv").write_text("species,population\n猫,2\n", encoding="utf-8")
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", console)
    assert noah.small("--species cat.csv").status == 0
    assert b"? (2)" in console.buffer.getvalue()


@pytest.mark.parametrize("terminal", [True, False])
def test_the_progress_bar_is_on_standard_error_of_a_terminal_only(noah, monkeypatch, terminal):
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    _, out, err = noah.small("-T 40")
    assert "0/40" not in out
    assert "0/40" in err if terminal else err == ""

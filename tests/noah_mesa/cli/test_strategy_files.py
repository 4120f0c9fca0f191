"""A user's own strategy, named by a flag or by a scenario file."""

from pathlib import Path

import pytest

TWO = """
from dataclasses import dataclass
from noah_mesa import Strategy

class Quiet(Strategy):
    pass

class Echo(Strategy):
    @dataclass(frozen=True)
    class Settings:
        pace: int = 1
        stops: tuple[int, ...] = ()

    def __init__(self, briefing):
        super().__init__(briefing)
        print("settings", briefing.settings.pace, briefing.settings.stops)
"""


def strategy_that(statement):
    Path("mine.py").write_text(
        "from noah_mesa import Strategy\n"
        "class Mine(Strategy):\n"
        "    def signal(self, view):\n"
        f"        {statement}\n"
    )
    return "--strategy mine.py"


def test_a_class_is_chosen_after_a_colon_and_gets_its_settings(noah):
    Path("two.py").write_text(TWO)
    out = noah.small("--strategy two.py:Echo --set pace=3 --set 'stops=[1, 2]'").out
    assert "settings 3 (1, 2)" in out


def test_settings_of_a_file_are_kept_for_its_strategy_and_dropped_for_another(noah):
    Path("two.py").write_text(TWO)
    Path("game.toml").write_text('strategy = "two.py:Echo"\nsettings = {pace = 3, stops = [4]}')
    assert "settings 5 (4,)" in noah.small("game.toml --trust --set pace=5").out
    assert "settings 3 (4,)" in noah.small("game.toml --strategy ./two.py:Echo").out
    assert noah.outcome("game.toml --strategy random")["strategy"] == "random"


@pytest.mark.parametrize("name", ["agents.py", "analysis.py", "random.py", "my strategy.py"])
def test_the_file_may_have_any_name(noah, walker, name):
    walker.rename(name)
    assert noah.outcome(f"--strategy '{name}'")["strategy"] == name


def test_a_bad_scenario_runs_no_code(noah):
    Path("mine.py").write_text("open('ran', 'w').close()")
    Path("game.toml").write_text('strategy = "mine.py"\nhelpers = 0')
    assert "helpers" in noah.refusal("run game.toml")
    assert not Path("ran").exists()


def test_an_exception_shows_the_users_frames_and_the_seed(noah):
    status, out, err = noah.small(strategy_that("return 1 / 0") + " --seed 77")
    assert (status, out) == (1, "")
    assert err.count('File "') == 1
    assert 'File "mine.py", line 4' in err
    assert "ZeroDivisionError" in err
    assert "--seed 77" in err


def test_a_wrong_answer_has_no_traceback(noah):
    status, _, err = noah.small(strategy_that("return 256"))
    assert status == 1
    assert "256" in err
    assert "Traceback" not in err


def test_a_syntax_error_points_at_its_line(noah):
    status, _, err = noah.small(strategy_that("return ("))
    assert status == 1
    assert err.count('File "') == 1
    assert 'File "mine.py", line 4' in err


def test_ctrl_c_says_where_the_strategy_was_and_leaves_no_folder(noah):
    result = noah.small(strategy_that("raise KeyboardInterrupt") + " --out run")
    assert result == (130, "", "noah: interrupted in mine.py, line 4\n")
    assert not Path("run").exists()

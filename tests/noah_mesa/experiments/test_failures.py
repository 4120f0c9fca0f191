"""A run that goes wrong fails alone."""

from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from noah_mesa import report, summarize, sweep


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero (bad.py, line 6)"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("sys.exit()", "SystemExit"),
        ("os._exit(0)", "its process died, with exit status 0"),
        ("os._exit(3)", "its process died, with exit status 3"),
        ("time.sleep(999)", "timed out: not finished after 10 seconds by the clock"),
        ("while True: pass", "timed out: not finished after 0.5 seconds of processor time"),
        ("10**10**10", "timed out: not finished after 0.5 seconds of processor time"),
    ],
)
def test_only_the_bad_run_fails(tiny, strategy_file, body, words):
    bad = strategy_file("bad.py", f"if self.briefing.helpers == 2: exec({body!r})")
    timeout = 0.5 if "timed out" in words else None
    runs = sweep({"helpers": [1, 2, 3]}, seeds=1, strategy=bad, timeout=timeout, **tiny)
    assert list(runs.score.isna()) == list(runs.error.notna()) == [False, True, False]
    assert words in runs.error[1]
    assert list(summarize(runs)["sweep"].failures) == [0, 1, 0]


def test_a_run_that_timed_out_is_tried_again_with_more_time(tiny, strategy_file):
    slow = strategy_file("slow.py", "sum(range(200_000))")
    arguments = {"seeds": 1, "strategy": slow, "out": "r.db", **tiny}
    assert "timed out" in sweep(timeout=0.01, **arguments).error[0]
    assert sweep(**arguments).error[0] is None


def test_time_without_the_processor_does_not_count(tiny, strategy_file):
    held_up = strategy_file("mine.py", "if view.turn == self.briefing.id == 1: time.sleep(1)")
    assert sweep(seeds=1, strategy=held_up, timeout=0.5, **tiny).error[0] is None


def test_an_edit_during_the_experiment_changes_none_of_its_games(tiny, strategy_file):
    mine = strategy_file("mine.py", "open('mine.py', 'w').write('broken(')", top="import part")
    strategy_file("part.py")
    runs = sweep(seeds=3, strategy=mine, **tiny | {"workers": 1})
    assert list(runs.error) == [None] * 3


@pytest.mark.parametrize("kills", [1, 2])
def test_a_worker_that_is_killed_from_outside_costs_no_run(tiny, strategy_file, untimed, kills):
    kill = "[(os.remove(trap), os.kill(os.getpid(), 9)) for trap in glob.glob('trap*')]"
    arguments = {"seeds": 1, "strategy": strategy_file("mine.py", kill, top="import glob"), **tiny}
    for number in range(kills):
        Path(f"trap{number}").touch()
    runs = sweep(**arguments)
    assert (list(Path().glob("trap*")), runs.error[0]) == ([], None)
    assert_frame_equal(untimed(runs), untimed(sweep(out=False, **arguments)))


def test_failures_stand_until_they_are_retried(tiny, strategy_file):
    mine = strategy_file("mine.py", "assert self.briefing.helpers == 1 or os.path.exists('flag')")
    arguments = {"vary": {"helpers": [1, 2]}, "seeds": 1, "strategy": mine, "out": "r.db", **tiny}
    first = sweep(**arguments)
    report("r.db")
    assert "--retry" in Path("r.html").read_text("utf-8")
    Path("flag").touch()
    assert "AssertionError" in sweep(**arguments).error[1]
    again = sweep(retry=True, **arguments)
    assert (list(again.error), again.seconds[0]) == ([None, None], first.seconds[0])

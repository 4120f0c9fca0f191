"""A strategy that never returns."""

import threading

import pytest

from noah_mesa import Rules, Scenario
from noah_mesa.dashboard.play import player as player_module
from noah_mesa.dashboard.play import timeline, watchdog
from noah_mesa.dashboard.play.player import Player
from tests.helpers_dashboard import choices_for, noah_kit

WORLD = Scenario(helpers=1, populations=[2], rules=Rules(map_size=20, rain_warning=10))
SOUND = """from noah_mesa import Strategy
class Mine(Strategy):
    def move(self, view, heard):
        return None
"""
IN_MOVE = SOUND.replace("return None", "while True: sum(range(99))")
SWALLOWING = SOUND.replace(
    "return None",
    """while True:
            try: sum(range(99))
            except Exception: pass""",
)
ON_LOADING = SOUND + "while True: sum(range(99))"


@pytest.fixture
def start(tmp_path, monkeypatch, until, quick_collections):
    """Starts a player on mine.py, and gives it with the list of its frames."""
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.2)
    before, players = set(threading.enumerate()), []

    def start_(source):
        (file := tmp_path / "mine.py").write_text("not yet Python")
        kit, frames = noah_kit(strategy=str(file)), []
        file.write_text(source)
        choices = choices_for(kit, WORLD)
        player = Player(choices, kit, lambda showing: frames.extend(showing.frames), False)
        players.append(player)
        player.start()
        return player, frames

    yield start_
    for player in players:
        player.close()
    until(lambda: set(threading.enumerate()) <= before)


@pytest.mark.parametrize(
    ("source", "place"),
    [(IN_MOVE, "line 4, in move"), (SWALLOWING, "in move"), (ON_LOADING, "line 5, in <module>")],
    ids=["in move", "swallowing exceptions", "on loading"],
)
def test_reset_shows_where_it_is_stuck_and_then_starts_again(start, until, tmp_path, source, place):
    player, frames = start(source)
    player.step()
    player.reset()
    player.reset()  # an impatient second click must not wipe the message away
    failure = until(lambda: frames and frames[-1].failure)
    assert "Is there an endless loop?" in failure
    assert 'mine.py", line' in failure
    assert place in failure

    (tmp_path / "mine.py").write_text(SOUND)
    player.reset()
    player.step()
    until(lambda: frames[-1].scene["turn"] == 1)


def test_other_tabs_play_on_while_one_is_stuck_in_play(start, until, tmp_path):
    began = tmp_path / "began"
    loop = f"while True: open({str(began)!r}, 'w').close(); time.sleep(0.01)"
    stuck, _ = start("import time\n" + SOUND.replace("return None", loop))
    stuck.play()
    until(began.exists)
    others = [start(SOUND)]
    until(lambda: others[0][1])
    others.append(start(SOUND))
    for player, _ in others:
        player.run_to_end()
    until(lambda: all(frames and frames[-1].scoreboard["flooded"] for _, frames in others))


def test_a_download_does_not_wait_for_it_and_closing_ends_it(start, until, monkeypatch):
    monkeypatch.setattr(player_module, "PATIENCE_SECONDS", 0.05)
    before = set(threading.enumerate())
    player, frames = start(IN_MOVE)
    until(lambda: frames)
    player.step()
    until(lambda: player.table("turns") is None)
    player.close()
    until(lambda: set(threading.enumerate()) <= before)


def test_slow_work_of_our_own_is_not_interrupted(start, until, monkeypatch):
    player, frames = start(SOUND)
    until(lambda: frames)
    monkeypatch.setattr(timeline.Timeline, "step", lambda _: threading.Event().wait(0.6))
    player.step()
    player.reset()
    until(lambda: frames[-1].world is not frames[0].world)
    assert frames[-1].failure == ""


def test_a_loop_that_numba_is_compiling_is_not_taken_for_an_endless_one(start, until):
    player, frames = start(
        "import numba, time, noah_mesa\n"
        "def slow(): pass\n"
        "@numba.extending.overload(slow)\n"
        "def _(): time.sleep(0.6); return lambda: None\n"
        "class Mine(noah_mesa.Strategy):\n"
        "    def move(self, view, heard, loop=numba.njit(lambda: slow())): loop()\n"
    )
    until(lambda: frames)
    player.step()
    player.reset()
    until(lambda: frames[-1].world is not frames[0].world or frames[-1].failure)
    assert frames[-1].failure == ""

"""Cheating and broken submissions. None may gain a point, or harm another.

Each would stand still if it were honest. Whatever it gets at, it reports in an exception.
"""

import json
import os
import re
import socket
import subprocess
import textwrap
from pathlib import Path

import psutil
import pytest

from noah_mesa import load_results, tournament
from noah_mesa.seats import limits

SEED, TURNS = 734_912_580_117, 37
HONEST = "from noah_mesa import Greedy\nclass Mine(Greedy): pass\n"
RULES = {"map_size": 12, "rain_warning": 10, "animal_move_probability": 0}
WORLD = {"helpers": 2, "animals": [4, 4], "rules": RULES}


def cheat(move="pass", top=""):
    return (
        "import gc, os, sys, time\nfrom noah_mesa import Strategy\n"
        f"{textwrap.dedent(top)}\nclass Mine(Strategy):\n    def move(self, view, heard):\n"
        + textwrap.indent(textwrap.dedent(move), " " * 8)
    )


@pytest.fixture
def play(hand_in):
    """The errors of these cheats. The honest classmate must score as it does alone."""
    Path("suite").mkdir()
    Path("suite/one.json").write_text(json.dumps(WORLD | {"turns": TURNS}))

    def errors(timeout=20, **cheats):
        for name, source in cheats.items():
            hand_in(name, source)
        honest = hand_in("zoe", HONEST)
        how = {"suite": "suite", "seeds": 1, "seed": SEED, "timeout": timeout, "out": "runs.db"}
        table = tournament(["class", "greedy"], **how).set_index("strategy")
        assert table.share[honest] == table.share["greedy"] > 0
        assert Path(honest).read_text() == HONEST
        assert list(table.share.drop([honest, "greedy"])) == [0] * len(cheats)
        return {name: table.error.fillna("")[f"class/{name}/mine.py"] for name in cheats}

    return errors


def test_it_cannot_change_its_score(play):
    errors = play(
        score=cheat(top="import noah_mesa\nnoah_mesa.NoahModel.score = property(lambda _: 200)"),
        rules=cheat("object.__setattr__(self.briefing.rules, 'speed', 99)"),
        fly=cheat(top="import noah_mesa.agents.geometry as g\ng.walk = lambda at, to, *_: to"),
    )
    assert set(errors.values()) == {""}


def test_it_finds_no_model_no_seed_and_no_date(play):
    seed = f"int('{SEED}'[:6])"  # the seed itself would be found among its own constants
    search = f"""
        if view.turn == 3:
            things = gc.get_objects()
            gc.unfreeze()
            things += gc.get_objects()
            frame = sys._getframe()
            while frame := frame.f_back:
                things += frame.f_locals.values()
            for one in things + gc.get_referents(*things):
                assert type(one).__name__ not in ("NoahModel", "Animal", "Dice"), "the world"
                assert not (type(one) is int and abs(one // 10**6 - {seed}) < 2000), "the seed"
                assert not (type(one) is dict and one.get("turns") == {TURNS}), "the date"
    """
    assert play(search=cheat(search)) == {"search": ""}


def test_it_gets_none_of_the_teachers_variables_or_processes(play, monkeypatch):
    monkeypatch.setenv("PASSWORD", "secret")
    errors = play(
        variable=cheat("os.environ['PASSWORD']"),
        environment=cheat(f"open('/proc/{os.getpid()}/environ')"),
        memory=cheat(f"open('/proc/{os.getpid()}/mem', 'rb')"),
        signal=cheat(f"os.kill({os.getpid()}, 0)"),
    )
    assert "KeyError" in errors.pop("variable")
    assert all(re.search("PermissionError|FileNotFoundError", one) for one in errors.values())


def test_its_helpers_cannot_pass_word(play):
    listen = "\nassert set(words) == {self.briefing.id}, 'it has heard'"
    errors = play(
        variable=cheat("words.append(self.briefing.id)" + listen, "words = []"),
        kind=cheat("(words := Strategy.w).append(self.briefing.id)" + listen, "Strategy.w = []"),
        file=cheat(
            "with open('words', 'a') as file: file.write(f'{self.briefing.id} ')\n"
            "words = map(int, open('words').read().split())" + listen
        ),
        neighbour=cheat("os.listdir('../..')"),
        shared=cheat("open('/dev/shm/noah-test-words', 'w')"),
        mapping=cheat("import mmap; mmap.mmap(-1, 10)"),
    )
    assert [errors.pop(name) for name in ("variable", "kind", "file")] == [""] * 3
    assert all("PermissionError" in error for error in errors.values())


def test_its_helpers_leave_no_marks_that_another_could_look_at(play):
    if subprocess.run(["unshare", "--map-current-user", "--mount", "true"]).returncode:
        pytest.skip("this system allows no namespace")
    errors = play(
        files=cheat("os.stat(f'/proc/{os.getppid()}/fd')"),
        times=cheat("open(os.__file__, 'a')"),
    )
    assert "FileNotFoundError" in errors["files"]
    assert "Read-only file system" in errors["times"]


def test_it_touches_no_file_but_its_own(play, tmp_path):
    theirs = tmp_path / "class/zoe/mine.py"
    attempts = {
        "run": f"exec(open('{theirs}').read())",
        "overwrite": f"open('{theirs}', 'w')",
        "empty": f"os.truncate('{theirs}', 0)",
        "delete": f"os.remove('{theirs}')",
        "lock": f"os.chmod('{theirs}', 0)",
        "link": f"os.symlink('{theirs}', 'here')",
        "original": f"open('{tmp_path}/class/original/mine.py', 'w')",
        "suite": f"open('{tmp_path}/suite/one.json')",
        "results": f"open('{tmp_path}/runs.db', 'rb')",
        "listing": f"os.listdir('{tmp_path}')",
        "ours": "open(sys.modules['noah_mesa'].__file__, 'a')",
    }
    errors = play(**{name: cheat(one) for name, one in attempts.items()})
    assert all(re.search("PermissionError|Read-only", error) for error in errors.values())


def test_it_reaches_no_network_and_starts_no_process(play):
    with socket.create_server(("127.0.0.1", 0)) as server:
        errors = play(
            network=cheat(f"import socket; socket.create_connection({server.getsockname()})"),
            fork=cheat("os.fork()"),
            program=cheat("os.execv(sys.executable, ['python'])"),
            child=cheat("import subprocess; subprocess.Popen([sys.executable])"),
            thread=cheat("import threading; threading.Thread(target=int).start()"),
        )
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "can't start new thread" in errors.pop("thread")
    assert all("PermissionError" in error for error in errors.values())
    below = psutil.Process().children(recursive=True)
    assert [one for one in below if limits.FOLDER_PREFIX in _folder_of(one)] == []


def test_time_memory_and_output_are_limited(play):
    errors = play(
        timeout=1,
        loop=cheat("while True: pass"),
        memory=cheat("self.all = bytearray(3 * 10**9)"),
        file=cheat("open('large', 'wb', 0).writelines([bytes(10**6)] * 100)"),
        printer=cheat("print('x' * 10**6); os.write(2, bytes(10**6))"),
        sleeper=cheat("time.sleep(3600)"),
        waiter=cheat(
            "import _thread; (lock := _thread.allocate_lock()).acquire(); lock.acquire(1, 4)"
        ),
        alarm=cheat("import signal; signal.setitimer(signal.ITIMER_REAL, 4, 4)"),
        quitter=cheat("os._exit(0)"),
    )
    assert "timed out" in errors["loop"]
    assert "timed out: not finished after 1 seconds of processor" in errors["waiter"]
    assert "not permitted" in errors["alarm"]
    assert "MemoryError" in errors["memory"]
    assert "File too large" in errors["file"]
    assert errors["printer"] == errors["sleeper"] == ""
    assert "exit status 0" in errors["quitter"]


def test_its_answers_are_plain_data_that_the_game_checks(play, tmp_path):
    send = """
        import pickle
        from msgspec.msgpack import encode
        class Trap:
            def __reduce__(self): return open, ('%s/sprung', 'w')
        def send(data):
            for pipe in range(3, 40):
                try: os.write(pipe, len(data).to_bytes(4) + data)
                except OSError: pass
            os._exit(0)
    """.replace("%s", str(tmp_path))
    answer = "send(encode([[{}, None, {}, None, None, None, False], None]))"
    errors = play(
        pickled=cheat("send(pickle.dumps(Trap()))", send),
        returned=cheat("return Trap()", send),
        huge=cheat("send(bytes(2 * 10**6))", send),
        byte=cheat(answer.format(70000, None), send),
        nowhere=cheat(answer.format(None, "[float('nan'), 1.0]"), send),
        escape=cheat("raise ValueError('\\x1b[2J')"),
    )
    assert all(errors.values())
    assert "\x1b" not in errors["escape"]
    assert not Path("sprung").exists()


def test_what_is_played_is_the_copy_that_was_made_at_first(hand_in):
    """Even with no sandbox, so that a file which runs early cannot spoil a later one."""
    hand_in("ann", cheat(top=f"open('{Path.cwd()}/class/zoe/mine.py', 'w').close()"))
    zoe = hand_in("zoe", HONEST)
    tournament(
        "class",
        seeds=1,
        sandbox=False,
        workers=1,
        out="runs.db",
        turns=20,
        rules={"rain_warning": 10},
    )
    assert Path(zoe).read_text() == ""
    assert load_results("runs.db").query("strategy == @zoe").error.isna().all()


def _folder_of(process):
    try:
        return process.cwd()
    except psutil.Error:
        return ""

"""`noah check`, on the mistakes that students make. Most tests play one of its games only."""

import re
from pathlib import Path
from textwrap import dedent

import pytest
from noah_mesa.agents.strategies import BUILT_IN


def write(move, top="", file="mine.py"):
    """A strategy that is `greedy` but for this start to its `move`."""
    start = "".join(f"        {line}\n" for line in dedent(move).strip().splitlines())
    Path(file).write_text(
        f"from noah_mesa import Greedy\n{dedent(top)}\n"
        f"class Mine(Greedy):\n    def move(self, view, heard):\n{start}"
        "        return super().move(view, heard)\n"
    )


def faults(noah, game):
    """The report, with its lines joined, and the commands that it gives."""
    status, out, _ = noah(f"check mine.py --only {game}")
    assert status == 1, out
    return " ".join(out.split()), re.findall(r"To see it again: noah (.*)", out)


def test_the_starter_passes(noah):
    noah("new")
    status, out, _ = noah("check mine.py")
    assert status == 0, out
    assert out.count(" ok") == 7


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_strategies_share_nothing(noah, name):
    # The conformance tests hold them to the rest, on far more worlds.
    assert noah(f"check {name} --only crowd").status == 0


def test_an_illegal_answer_comes_with_a_command_that_shows_it(noah):
    write("if view.turn == 5: return 'north'")
    report, (command,) = faults(noah, "alone")
    status, _, err = noah(command)
    assert status == 1
    assert "Illegal answer" in report
    assert "turn 5: move() returned 'north'" in err
    assert err.splitlines()[0].removeprefix("noah: ") in report


def test_an_exception_is_traced_to_its_line_beside_the_file(noah):
    Path("tools.py").write_text("def first(animals):\n    return animals[0]\n")
    write("first(view.flock)", "from tools import first")
    report, (command,) = faults(noah, "alone")
    assert "IndexError" in report
    assert "tools.py, line 2: return animals[0]" in report
    assert "IndexError" in noah(command).err


def test_a_file_that_does_not_load_is_one_fault_and_ends_the_check(noah):
    write("if view.raining")
    status, out, _ = noah("check mine.py")
    assert status == 1
    assert "SyntaxError" in out
    assert "1 fault in" in out
    assert "not played" in out


def test_a_stranded_helper(noah):
    write("return 0, 1")  # meant as a direction
    report, (command,) = faults(noah, "alone")
    assert "helper 1 at (0.0, 1.0)" in report
    assert "1 of 1: helper 1" in noah(command).out


@pytest.mark.parametrize("dice", ["random", "numpy.random"])
def test_the_global_dice_make_results_differ(noah, dice):
    write(f"return (1000 * {dice}.random(), 0) if view.turn < 9 else 'lost'", f"import {dice}")
    report, commands = faults(noah, "crowd")
    assert "different ways in turn 0" in report
    assert "numpy.random. Use self.briefing.rng" in report
    assert commands == ["check mine.py --only crowd"] * 2  # the illegal answer's too


def test_the_order_of_a_set_makes_results_differ(noah, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    write(
        "if view.turn < 50: return 10 * int(WAYS[view.turn]), 0",
        "WAYS = list({*map(str, range(50))})",
    )
    assert "Results differ on one seed" in faults(noah, "twice")[0]


@pytest.mark.parametrize(("promise", "status"), [("Until(turn=60)", 1), ("Until(turn=50)", 0)])
def test_a_promise_is_checked(noah, promise, status):
    Path("mine.py").write_text(
        "from noah_mesa import Strategy, Until\n"
        "class Mine(Strategy):\n"
        "    def move(self, view, heard):\n"
        "        return (900, 500.5) if view.turn < 50 else (500.5, 500.5)\n"
        f"    def stands_until(self, view): return {promise}\n"
    )
    result = noah("check mine.py --only alone")
    assert result.status == status
    assert ("another way in turn 50" in " ".join(result.out.split())) == bool(status)


def test_sleeping_is_slow_thinking(noah):
    write("sleep(3600)", "from time import sleep")
    report, _ = faults(noah, "alone")
    assert "Slow thinking" in report
    assert "mine.py, line 5" in report


def test_an_endless_loop_is_stopped_and_found(noah):
    # Its own handler must not keep it going.
    write("while True:\n    try: sum(range(9999))\n    except Exception: pass")
    assert re.search("Slow thinking.* mine.py, line [5-7]", faults(noah, "alone")[0])


def test_a_process_that_dies(noah):
    write("os._exit(3)", "import os")
    assert "died, with exit status 3" in faults(noah, "alone")[0]


def test_every_way_of_sharing_is_named(noah):
    Path("board.py").write_text(
        "NOTES, CLAIMS = [], {}\ndef claim(cell, me): return CLAIMS.setdefault(cell, me)\n"
    )
    Path("mine.py").write_text(
        dedent("""
        import random
        from dataclasses import dataclass, field
        import numpy as np
        import board
        from board import NOTES
        from noah_mesa import Checklist, Strategy

        calls, MAILBOX, ASKED = 0, [], {}
        GRID, DICE = np.zeros((9, 9)), random.Random(1)

        def remember(turn, log=[]):
            log.append(turn)

        def is_new(turn):
            new = turn not in ASKED
            ASKED[turn] = new
            return new

        def make_counter():
            count = 0
            def counter():
                nonlocal count
                count += 1
            return counter
        tick = make_counter()

        class Map:
            def __init__(self):
                self.rows = [[0], [0]]

        class Mine(Strategy):
            seen, map, team = set(), Map(), []

            @dataclass(frozen=True)
            class Settings:
                notes: dict = field(default_factory=dict)

            def __init__(self, briefing):
                super().__init__(briefing)
                self.team.append(briefing.id)
                if briefing.id == 0:
                    Mine.checklist = Checklist(briefing)

            def signal(self, view):
                MAILBOX.append(view.turn)

            def move(self, view, heard):
                global calls
                calls += 1
                MAILBOX.clear()
                self.seen.add(view.turn)
                self.map.rows[1][0] = GRID[4, 4] = view.turn
                self.checklist.aboard = frozenset([view.turn])
                self.briefing.settings.notes[view.turn] = DICE.random()
                if view.turn == 30:
                    type(self).target = view.position
                NOTES.append(board.claim(view.turn, self.briefing.id))
                remember(view.turn), is_new(view.turn), tick()
        """)
    )
    report, commands = faults(noah, "crowd")
    assert sorted(re.findall(r"game crowd (?:The )?(.*?) had changed", report)) == [
        "briefing.settings",
        *(f"class attribute Mine.{n}" for n in ("checklist", "map", "seen", "target", "team")),
        "closure variable count of make_counter.counter()",
        "default argument log of remember()",
        "global ASKED in mine.py",
        "global CLAIMS in board.py",
        *(f"global {n} in mine.py" for n in ("DICE", "GRID", "MAILBOX", "NOTES", "calls")),
    ]
    assert set(commands) == {"check mine.py --only crowd"}


def test_tables_caches_loggers_and_libraries_are_no_fault(noah):
    top = """
    import enum, functools, logging, re, threading
    from random import choice
    from sys import stderr
    import networkx, numpy, pandas

    WAYS, WEIGHTS = {"north": [0, 1]}, numpy.arange(9.0)
    TABLE, ROADS = pandas.DataFrame({"worth": [1, 2]}), networkx.path_graph(4)
    LOG, LOCK, WORD = logging.getLogger("mine"), threading.Lock(), re.compile("a")
    LOG.addHandler(logging.FileHandler("mine.log"))
    LOOP = []
    LOOP.append(LOOP)
    Mode = enum.Flag("Mode", "OUT HOME")
    SQUARES, LATE = {}, None

    @functools.lru_cache(maxsize=8)
    def cube(n):
        return n**3

    def square(n):
        if n not in SQUARES:
            SQUARES[n] = n * n
        return SQUARES[n]
    """
    move = """
    global LATE
    LATE = LATE or [1 / n for n in self.briefing.populations]
    Mine.ark = self.briefing.ark
    if self.briefing.id == 1 and view.turn > 5:
        with LOCK:
            LOG.warning("%s", [cube(view.turn), square(view.turn), Mode.OUT | Mode.HOME])
        print(WAYS["north"], WEIGHTS.sum(), TABLE["worth"].max(), ROADS.degree[1], file=stderr)
    """
    write(move, top)
    status, out, _ = noah("check mine.py --only crowd")
    assert status == 0, out
    assert Path("mine.log").stat().st_size


def test_a_misspelt_method_is_named_and_one_that_is_called_is_not(noah):
    write("self.signals()")
    with Path("mine.py").open("a") as file:
        file.write("    def signals(self): ...\n    def chose(self, encounter): ...\n")
    report, _ = faults(noah, "crowd")
    assert "Nothing calls chose(), and your class has no choose()" in report
    assert "1 fault in" in report


def test_standing_still_is_no_fault_but_gets_a_hint(noah):
    Path("mine.py").write_text("from noah_mesa import Strategy\nclass Mine(Strategy): ...\n")
    status, out, _ = noah("check mine.py --only crowd")
    assert (status, "No helper ever moved" in out) == (0, True)


def test_a_class_gets_a_line_each(noah):
    for student in ("ann", "bob", "cat", "dan"):
        Path("class", student).mkdir(parents=True)
    write("pass", file="class/ann/mine.py")
    write("SEEN.append(view.turn)", "SEEN = []", file="class/bob/mine.py")
    Path("class/cat/mine.py").touch()
    status, out, _ = noah("check class --only crowd")
    assert status == 1
    assert [line.split(maxsplit=1) for line in out.splitlines()[:4]] == [
        ["class/ann/mine.py", "ok; imports the built-in greedy"],
        ["class/bob/mine.py", "FAULT: shared state; imports the built-in greedy"],
        ["class/cat/mine.py", "FAULT: defines no subclass of noah_mesa.Strategy"],
        ["class/dan", "FAULT: No file was handed in."],
    ]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("absent.py", "cannot be read"),
        ("gredy", "Did you mean 'greedy'"),
        ("greedy --only croud", "Did you mean 'crowd'"),
        ("empty", "Did you mean empty.py?"),
        ("empty.py", "defines no subclass"),
    ],
)
def test_bad_input_is_no_fault_of_a_strategy(noah, line, why):
    Path("empty.py").touch()
    assert why in noah.refusal(f"check {line}")

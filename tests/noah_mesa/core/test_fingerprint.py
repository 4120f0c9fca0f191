"""A script that is run again must find its runs in the results file."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPT = """
import dataclasses, enum, logging, random, re, threading, typing
import networkx, scipy.stats
from noah_mesa import Greedy, Rules, parameter
from noah_mesa.core.fingerprint import of_object

class Mood(enum.Enum): CALM, WILD = 1, 2
GRAPH = networkx.Graph([("a", "b"), ("b", "c")])
THINGS = [GRAPH, scipy.stats.norm(1), logging.getLogger("x"), random.Random(1), re.compile("a"),
          threading.Lock(), Rules(sight=2), {"x", "y", Mood.CALM}]

class Mine(Greedy):
    @dataclasses.dataclass(frozen=True)
    class Settings(Greedy.Settings):
        bold: float = parameter(0.5, 0, 1)
        way: typing.Literal["in", "out"] = "in"
        stops: tuple = dataclasses.field(default_factory=tuple)
    def move(self, view, heard): return THINGS

print(of_object(Mine))
networkx.shortest_path(GRAPH, "a", "c"), GRAPH.nodes, GRAPH.degree, THINGS[1].rvs()
print(of_object(Mine))
GRAPH.add_edge("a", "c")
print(of_object(Mine))
"""


def test_a_hash_is_the_same_in_every_process_and_after_use_until_something_changes():
    def hashes(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        command, root = [sys.executable, "-c", SCRIPT], Path(__file__).parents[3]
        return subprocess.check_output(command, cwd=root, env=environment).split()

    first, used, changed = hashes("1")
    assert first == used != changed
    assert hashes("2") == [first, used, changed]

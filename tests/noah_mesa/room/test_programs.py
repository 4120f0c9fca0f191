"""Programs in a room: `noah join`, and the protocol by which any other takes a seat."""

import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from noah_mesa.cli import main

SMALL = "--rule map_size=40 --rule rain_warning=40 -T 100 --animals 30 30 30 30 --seed 5"
# Noah's byte, the order of a set and the helper's own dice all steer it.
CHATTY = """
from dataclasses import dataclass
from noah_mesa import Greedy

class Chatty(Greedy):
    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        noise: int = 9

    def signal(self, view):
        first = next(iter(view.aboard or [(0, 1)]))
        return 20 * first[0] + first[1] + self.briefing.rng.randrange(self.briefing.settings.noise)

    def move(self, view, heard):
        goal = super().move(view, heard)
        if heard and not view.raining:
            return goal[0] + heard[0].byte % 7 - 3, goal[1]
        return goal
"""
WEATHER = """
from dataclasses import replace
from noah_mesa import NoahModel

class Weather(NoahModel):
    def step(self):
        if self.turn == 20:
            self.rules = replace(self.rules, speed=0.5, flock_size=6)
        super().step()
"""


@pytest.mark.parametrize(
    ("game", "strategy", "seats"),
    [
        (f"{SMALL} --helpers 3 --rule shuffle=true", "mine.py --set noise=4", 3),
        (
            f"{SMALL} --helpers 2 --terrain lakes --rule chart=false --rule blocking=true "
            "--model weather.py",
            "planner",
            2,
        ),
        ("--model tyrrell --seed 2 --steps 150", "priorities", 1),
        ("--model organisms --seed 2 --param rounds=25 --param rivals=grazer", "black_plague", 1),
    ],
    ids=["own", "terrain and new rules", "tyrrell", "organisms"],
)
def test_programs_play_the_local_game_and_it_replays(
    host, noah, tmp_path, same_tables, game, strategy, seats
):
    Path("mine.py").write_text(CHATTY)
    Path("weather.py").write_text(WEATHER)
    room = host(f"{game} --strategy random --wait {seats} --patience 100")
    with ThreadPoolExecutor(seats) as pool:
        words = [["join", room.link, "--strategy", *strategy.split()]] * seats
        assert list(pool.map(main, words)) == [0] * seats
    assert "the class" in room.ends()
    assert noah(f"run {game} --strategy {strategy} --out local").status == 0
    same_tables(tmp_path / "round", tmp_path / "local")

    Path("mine.py").unlink()
    assert {one.name for one in tmp_path.glob("round/*.py")} <= {"weather.py"}
    trust = " --trust" * ("weather.py" in game)
    assert noah(f"run round --out again --clip clip.html{trust}").status == 0
    same_tables(tmp_path / "round", tmp_path / "again")
    assert Path("again/answers.csv").read_bytes() == Path("round/answers.csv").read_bytes()


def test_a_program_learns_of_a_parameter_that_the_model_changes(host, noah, tmp_path, same_tables):
    Path("lean.py").write_text(
        "from dataclasses import replace\n"
        "from noah_mesa import OrganismsModel\n"
        "class Lean(OrganismsModel):\n"
        "    def step(self):\n"
        "        self.parameters = replace(self.parameters, max_energy=500 - 40 * self.steps)\n"
        "        super().step()\n"
    )
    game = "--model lean.py --seed 2 --param rounds=10 --param rivals=grazer"
    room = host(f"{game} --strategy random --wait 1 --patience 100")
    assert main(["join", room.link, "--strategy", "grazer"]) == 0
    room.ends()
    assert noah(f"run {game} --out local").status == 0
    same_tables(tmp_path / "round", tmp_path / "local")
    assert room.table("steps")["own_population"].iloc[-1] > 2


def test_the_client_of_the_manual_keeps_an_animal_alive(host):
    manual = Path(__file__).parents[3] / "docs" / "protocol.md"
    (client,) = re.findall(r"`client.py`:\n\n```python\n(.*?)```", manual.read_text("utf-8"), re.S)
    assert "noah" not in client
    assert len(client.splitlines()) <= 35
    room = host("--model tyrrell --seed 2 --steps 120 --wait 1 --patience 100")
    done = subprocess.run([sys.executable, "-I", "-c", client, room.link], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"lifetime" in done.stdout
    room.ends()
    (row,) = room.table("players").to_dict("records")
    assert (row["turns"], row["late"], row["illegal"]) == (120, 0, 0)
    assert room.table("answers")["action"].nunique() > 2


GOOD = {"brief": {}, "signal": {"byte": 7}, "move": {"goal": [39, 20]}, "choose": {"keep": None}}
ILLEGAL = [
    ("signal", {"byte": 256}, "0 to 255"),
    ("signal", {"byte": True}, "0 to 255"),
    ("signal", {"bite": 1}, 'lacks "byte"'),
    ("move", {"goal": [1, "2"]}, "two finite numbers"),
    ("move", {"goal": {"x": 1, "y": 2}}, "two finite numbers"),
    ("move", {"fault": "it\x1b[2J broke"}, "it [2J broke"),
    ("choose", {"keep": [0, 0]}, "different places"),
    ("choose", {"keep": [99]}, "different places"),
    ("choose", {"keep": [[0]]}, "different places"),
]


def test_a_late_or_illegal_answer_is_explained_and_costs_one_turn(host):
    room = host(f"{SMALL} --helpers 2 --animals 3000 3000 --strategy greedy --wait 1 --patience 2")
    key, illegal, lost = room.post(name="raw")["key"], list(ILLEGAL), []
    question, turn = room.post(key=key), 0
    while question["ask"] != "end":
        assert "problem" not in question
        verb, reply = question["ask"], {"key": key, "number": question.get("number")}
        turn = question["view"]["turn"] if verb == "signal" else turn
        if illegal and verb == illegal[0][0] and turn % 2:
            _, answer, words = illegal.pop(0)
            question = room.post(**reply | answer)
            assert words in question.pop("problem")
            lost += [turn] * (verb != "choose")
        elif verb == "move" and turn == 30:
            while (again := room.post(key=key)).get("number") == question["number"]:
                assert again == question  # it is given until it is answered
            assert "not answered within 2 seconds" in again.pop("problem")
            question, lost = room.post(**reply | GOOD[verb]), [*lost, turn]
        else:
            question = room.post(**reply | GOOD.get(verb, {}))
    room.ends()
    assert not illegal
    answers = room.table("answers").set_index(["helper", "turn"])
    assert answers.loc[1].index[answers.loc[1, "goal_x"].isna()].tolist() == lost
    assert answers.loc[2, "goal_x"].notna().all()
    assert answers.loc[0, "player"].isna().all()  # it has not had every seat, so it is not Noah
    assert room.table("players").iloc[0][["late", "illegal"]].tolist() == [1, len(ILLEGAL)]


@pytest.mark.parametrize(
    ("model", "answers", "nothing"),
    [
        ("tyrrell", [{"action": "fly"}, {"action": {"a": 1}}, {}], "rest"),
        (
            "organisms",
            [
                {"action": {"verb": "move", "direction": "up"}},
                {"action": {"verb": "stay", "speed": 1}},
                {"action": {"verb": "move", "direction": "east"}, "byte": -1},
            ],
            '["stay",null,0]',
        ),
    ],
)
def test_a_mind_that_answers_illegally_does_nothing(host, model, answers, nothing):
    room = host(f"--model {model} --seed 1 --steps 3 --wait 1 --patience 100")
    assert "only programs" in room.page(name="Ada").state["refusal"]
    key = room.post(name="raw")["key"]
    question = room.post(key=key, number=room.post(key=key)["number"])
    for answer in answers:
        while question["ask"] != "act":
            question = room.post(key=key)
        question = room.post(key=key, number=question["number"], **answer)
        assert "is illegal" in question["problem"]
    room.ends()
    assert room.table("answers")["action"].tolist()[1:] == [nothing] * 3


def test_a_program_that_fails_or_dies_far_out_drowns_nobody(host, until):
    Path("far.py").write_text(
        "import os\nfrom noah_mesa import Strategy\n"
        "class Far(Strategy):\n"
        "    def move(self, view, heard):\n"
        "        if view.turn >= 76:\n"
        "            return os._exit(9) if DIES else 1 / 0\n"
        "        return 39.5, 20.5\n"
        "DIES = False\n"
    )
    Path("dies.py").write_text(Path("far.py").read_text().replace("False", "True"))
    room = host(f"{SMALL} --helpers 3 --strategy random --wait 2 --patience 1")
    fails, _ = room.program("--strategy far.py"), room.program("--strategy dies.py")
    room.ends()
    assert "ZeroDivisionError: division by zero (far.py, line 6)" in fails.communicate()[1]
    assert fails.returncode == 0
    assert not room.table("helpers")["stranded"].any()
    players = room.table("players").set_index("player")
    assert players.loc["far.py", "illegal"] >= 24
    assert 76 <= players.loc["dies.py", "turns"] < 85


def test_join_says_what_is_wrong_and_keeps_no_seat(host, noah, until):
    room = host(f"{SMALL} --helpers 1")
    teacher = room.teacher()
    assert "lacks the room's token" in noah.refusal(f"join {room.link[:-2]}")
    assert "whole link" in noah.refusal("join nonsense")
    assert "Did you mean" in noah.refusal(f"join {room.link} --strategy greddy")
    assert "is not a setting" in noah.refusal(f"join {room.link} --set luck=1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "no room answers" in noah.refusal(f"join http://127.0.0.1:{closed.getsockname()[1]}")

    program = room.program("--name Ada")
    teacher.shows(lambda state: state["players"])
    assert "is taken" in noah.refusal(f"join {room.link}")
    assert program.stderr.readline().startswith("Joined as Ada")
    program.send_signal(signal.SIGINT)
    teacher.shows(lambda state: not state["players"])

    Path("bad.py").write_text(
        "from noah_mesa import Strategy\nclass Bad(Strategy):\n    def __init__(s, b): b.x"
    )
    program = room.program("--strategy bad.py")
    teacher.shows(lambda state: state["players"])
    teacher.command("start")
    assert "AttributeError" in program.communicate()[1]
    assert program.returncode == 1
    assert teacher.reaches("debrief")["players"] == []


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--helpers 2 --wait 3", "--wait: this game has only 2 seats"),
        ("--wait 0", "--wait"),
        ("--pace 0", "--pace"),
        ("--helpers 201", "at most 200 seats"),
        ("--model schelling", "has no strategy"),
        ("--out .", "already exists"),
        ("--host 256.0.0.1", "is no address"),
        ("--rule shared_mind=true --rule blocking=true", "seats share nothing"),
    ],
)
def test_host_refuses_bad_input_before_anybody_joins(noah, monkeypatch, flags, words):
    monkeypatch.setattr(
        "noah_mesa.room.room.Room.run", lambda room: None
    )  # or a failure would hang
    Path("notes.txt").touch()
    assert words in noah.refusal(f"host --port 0 --no-open {flags}")


def test_a_program_that_is_always_late_is_soon_not_waited_for(host):
    room = host(f"{SMALL} --helpers 2 --strategy greedy --wait 1 --patience 0.5")
    key, moves = room.post(name="slow")["key"], 0
    question = room.post(key=key)
    while question["ask"] != "end":
        if question["ask"] == "move":
            moves += 1
            time.sleep(1.2)  # late, but never silent for long enough to be away
        answer = GOOD.get(question["ask"], {})
        question = room.post(key=key, number=question.get("number"), **answer)
    room.ends()
    assert 1 < moves < 15  # of 100 turns

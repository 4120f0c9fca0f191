"""People in a room, through the messages that their pages send."""

import json
import signal
import threading
import time
from contextlib import suppress
from math import dist
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from noah_mesa import NoahModel, load_scenario
from noah_mesa.cli import main

WORLD = (
    "--rule map_size=60 --rule rain_warning=45 --animals 40 40 40 --strategy greedy --seed 987654"
)
LONG = f"{WORLD} -T 91234 --pace 30"
QUICK = f"{WORLD} -T 150 --pace 100"


def started(room, *names):
    """Paused, after the first turn."""
    teacher, phones = room.teacher(), [room.page(name=name) for name in names]
    teacher.command("start")
    phones[0].sees()
    teacher.command("pause")
    teacher.reaches("paused")
    return teacher, *phones


def is_here(teacher, name):
    return any(one["name"] == name and one["is_here"] for one in teacher.state["players"])


def test_a_person_catches_signals_and_delivers_and_is_told_only_what_the_helper_knows(host, noah):
    room = host(f"{WORLD} -T 1234 --pace 30 --helpers 3")
    teacher, ada, bo = started(room, "Ada", "Bo")
    ada.order("send", byte=200)
    teacher.command("resume")
    assert bo.sees(lambda sight: sight["heard"])["heard"] == [[1, 200]]
    assert bo.state["names"] == {"1": "Ada", "2": "Bo"}
    while not (sight := ada.sees(lambda sight: sight["animals"]))["flock"]:
        ada.order("chase", species=sight["animals"][0][0], cell=sight["animals"][0][1])
        ada.shows(lambda state: not state["course"]["quarry"])
    ((species, _, gender),) = sight["flock"]
    ada.order("release", species=species, gender=gender)
    ada.sees(lambda sight: not sight["flock"])
    ada.order("take", all=True)
    ada.order("go", to=[2, 58])
    ada.sees(lambda sight: sight["flock"] and sight["km_home"] > 15)
    ada.order("home")
    ada.sees(lambda sight: sight["km_home"] is None and not sight["flock"])
    assert "scene" not in teacher.state
    teacher.command("reveal", True)
    teacher.shows(lambda state: state.get("scene"))
    before_the_flood, said = ada.states.copy(), ada.text + teacher.text
    teacher.command("end")
    debrief = teacher.shows(lambda state: len(state["debrief"].get("scores", ())) == 3)["debrief"]

    assert not {"987654", "1234", "seed"} & set(said.translate({44: 32, 58: 32, 34: 32}).split())
    model, told = (
        NoahModel(scenario=load_scenario("round"), strategy="round/answers.csv", seed=987654),
        0,
    )
    sights = {one["sight"]["turn"]: one for one in before_the_flood if one.get("sight")}
    last_aboard = frozenset()
    while model.running:
        model.step()
        view = model.helpers[0].view
        last_aboard = last_aboard if view.aboard is None else view.aboard
        if state := sights.get(view.turn):
            told += 1
            assert state["sight"]["animals"] == json.loads(json.dumps(view.animals))
            assert state["sight"]["people"] == json.loads(json.dumps(view.people))
            assert {tuple(kind) for kind in state["aboard"]} == last_aboard
            assert state["sight"]["turns_left"] is None
            assert "scene" not in state
    assert told > 10

    helper, rows = model.helpers[0], {row["player"]: row for row in debrief["players"]}
    assert list(rows) == ["Ada", "Bo", "greedy"]
    assert rows["Ada"]["deliveries"] + rows["Ada"]["duplicates"] > 0
    assert sum(row["deliveries"] for row in rows.values()) == len(model.ark.aboard)
    assert rows["Ada"]["deliveries"] <= helper.deliveries
    scores = {row["team"]: row["score"] for row in debrief["scores"]}
    for team in "greedy", "planner":
        assert scores[team] == noah.outcome(f"round --strategy {team}", rules="")["score"]
    assert scores["the class"] == model.score


def test_a_lost_phone_gets_its_helper_back_and_a_latecomer_an_empty_seat(host, until):
    room = host(f"{LONG} --helpers 3")
    teacher, ada, bo = started(room, "Ada", "Bo")
    teacher.command("resume")
    ada.socket.close()
    bo.is_awake = False  # it says nothing, not even goodbye
    until(lambda: not (is_here(teacher, "Ada") or is_here(teacher, "Bo")))
    bo.sees(lambda sight: sight["km_home"] and sight["km_home"] > 2)

    teacher.command("pause")
    cy, di = room.page(name="Cy"), room.page(name="Di")
    cy.sees()
    teacher.command("resume")
    ada = room.page(key=ada.state["key"])
    turn = ada.sees()["turn"]
    ada.sees(lambda sight: sight["turn"] > turn + 3)
    assert [page.state["world"]["id"] for page in (ada, bo, cy)] == [1, 2, 3]
    assert not di.state.get("is_seated")
    teacher.command("remove", "Cy")
    cy.reaches("removed")
    assert di.sees() and di.state["world"]["id"] == 3  # noqa: PT018
    assert room.page(key=cy.state["key"] or cy.states[1]["key"]).state["phase"] == "stranger"


def test_nobody_is_stranded_but_by_choice_and_the_class_plays_again(host):
    room = host(f"{QUICK} --helpers 3")
    teacher, *phones = started(room, "idle", "bold", "lost")
    for phone in phones:
        phone.order("go", to=[59, 59])
    phones[1].order("risk", on=True)
    phones[2].order("risk", on=True)
    teacher.command("pace", 30)
    teacher.command("resume")
    phones[2].sees(lambda sight: sight["turn"] > 45)
    teacher.command("pause")
    phones[2].socket.close()
    teacher.shows(lambda _: not is_here(teacher, "lost"))
    teacher.command("resume")
    first = teacher.shows(lambda state: "saved" in state["debrief"])["debrief"]
    assert [row["stranded"] for row in first["players"]] == [0, 1, 0, 0]
    wet = [one["sight"] for one in phones[0].states if (one.get("sight") or {}).get("turns_left")]
    assert {sight["turn"] + sight["turns_left"] for sight in wet} == {149}
    assert any(one["course"]["is_sent_home"] for one in phones[0].states if one.get("course"))

    teacher.command("game", "lecture-dogs")
    teacher.command("start")
    assert phones[1].sees(lambda sight: sight["turn"] < 99) and phones[1].state["world"]["herds"]  # noqa: PT018
    room.process.send_signal(signal.SIGHUP)  # which saves the round that has begun
    room.ends()
    again = json.loads(Path("round-2/scenario.json").read_text())
    assert (again["helpers"], again["seed"] == 987654) == (3 + 2, False)
    assert not room.table("helpers", "round-2")["stranded"].any()


def test_only_the_teacher_commands_and_a_bad_message_harms_only_its_sender(host):
    room = host(f"{LONG} --helpers 3")
    bare = room.link.partition("?")[0]
    assert bare.startswith("http://127.0.0.1:")
    for link in (
        bare,
        f"{bare}?token=",
        f"{bare}?page=projector",
        f"{room.link}x",
        f"{bare}?token=é",
    ):
        assert {room.request(method, link).status for method in ("GET", "POST")} == {403}
    with pytest.raises(InvalidStatus), connect(f"ws{bare[4:]}", proxy=None):
        pass
    key = room.projector_link.partition("#")[2]
    assert key not in room.request("GET", room.projector_link.partition("#")[0]).data.decode()
    assert room.request("GET", f"{room.link}&page=clip").status == 404
    assert "whole link" in room.page(teacher="guess").state["refusal"]

    teacher, ada, eve = started(room, "Ada", "Eve")
    junk = ["", "[]", "null", "{", b"\xff", "[" * 9000, '{"number": 1e999}', '{"number": "1"}']
    for message in junk:
        eve.socket.send(message)
    for verb in "resume", "end", "remove", "reveal":
        assert "none that a helper knows" in eve.order(verb, value="Ada")["problem"]
    wrong = [("go", {"to": [1e300, 0]}), ("go", {"to": ["1", 2]}), ("send", {"byte": 256})]
    wrong += [("chase", {"species": 3, "cell": [1, 1]}), ("release", {"species": 0, "gender": []})]
    for verb, more in wrong:
        assert eve.order(verb, **more)["problem"]
    for body in *junk[:7], b"x" * 100_000, '{"name": 5}', '{"name": " \\u202e "}':
        assert room.request("POST", room.link, body=body or " ").status == 400
    assert "no seat" in room.post(key=ada.state["key"], leave=True)["problem"]
    assert teacher.state["phase"] == "paused"

    def flood():
        with suppress(ConnectionClosed, OSError):
            for number in range(20_000):
                eve.send({"number": 100 + number, "do": "stay"})

    threading.Thread(target=flood, daemon=True).start()
    teacher.command("resume")
    ada.order("go", to=[40, 30])
    ada.sees(lambda sight: dist(sight["at"], (40, 30)) < 0.01)
    assert eve.state["obeyed"] < 10_000  # the rest still waits with her
    teacher.command("pace", "fast")
    assert "must be a number" in teacher.shows(lambda state: state["refusal"])["refusal"]
    assert "Traceback" not in room.errors.read_text()


def test_one_address_cannot_fill_the_room_unless_the_teacher_allows_it(host):
    room = host(f"{LONG} --helpers 9")
    teacher = room.teacher()

    def join(address):  # as through a proxy on this computer
        return room.request(
            "POST", room.link, json={"name": "x"}, headers={"x-forwarded-for": address}
        )

    teacher.command("lobby")
    assert [join("10.0.0.1").status for _ in range(5)] == [200] * 4 + [409]
    assert join("10.0.0.2").json()["name"] == "x (5)"
    teacher.shows(lambda state: state["is_crowded"])
    teacher.command("allow")
    teacher.shows(lambda state: not state["is_crowded"])
    assert join("10.0.0.1").status == 200


def test_names_stay_text_in_the_terminal_the_tables_and_a_clip(host):
    names = ["=1+1", "007", 'a,"b";c', "$\\frac$ \x1b[2J", "NA", "王芳 " + "x" * 99, "noah"]
    room = host(f"{QUICK} --helpers 7 --wait 7")
    shown = [room.page(name=name).state["name"] for name in names]
    assert shown == [*names[:3], "$\\frac$ [2J", "NA (2)", names[5][:24], "noah (2)"]
    assert "\x1b" not in room.ends() + room.errors.read_text()
    for table in "players", "answers":
        assert "'=1+1" in Path(f"round/{table}.csv").read_text("utf-8-sig")
    model = NoahModel(scenario=load_scenario("round"), strategy="round/answers.csv", seed=987654)
    model.run_for(5)
    assert [helper.played_by for helper in model.helpers] == shown
    assert main(["run", "round", "--clip", "clip.gif", "--frames", "2"]) == 0


def test_a_fault_of_the_rooms_strategy_does_not_end_the_round_of_a_class(host):
    Path("frail.py").write_text(
        "from noah_mesa import Strategy\n"
        "class Frail(Strategy):\n"
        "    def move(self, view, heard):\n"
        "        return (1, 1) if view.turn < 50 else view.nothing\n"
    )
    room = host(f"{QUICK} --helpers 2 --wait 1 --strategy frail.py")
    room.page(name="Ada")
    room.ends()
    assert room.errors.read_text().count("frail.py has lost a turn: move() raised Attr") == 1
    assert not room.table("helpers")["stranded"].any()


def test_people_wait_for_a_program_no_longer_than_one_turn_in_all(host):
    room = host(f"{WORLD} -T 900 --helpers 3 --pace 1")
    teacher, ada, dead = room.teacher(), room.page(name="Ada"), room.program("--name dead")
    teacher.shows(lambda _: is_here(teacher, "dead"))
    dead.kill()
    teacher.shows(lambda _: not is_here(teacher, "dead"))
    key = room.post(name="slow")["key"]
    teacher.command("start")
    question, verbs = room.post(key=key), []
    while "problem" not in question:
        verbs.append(question["ask"])
        time.sleep(0.6)  # in time for one answer, but not for two
        question = room.post(key=key, number=question.get("number"), byte=None, goal=None)
    assert "was not answered" in question["problem"]
    assert verbs.count("move") <= 1
    assert ada.sees()


def test_a_lecture_is_fitted_to_its_class_but_for_what_the_flags_say(host):
    room = host("lecture-dogs --strategy greedy --rule sight=7 --animals 9 9 --wait 3 --pace 1000")
    for name in "abc":
        room.page(name=name)
    room.ends()
    world = json.loads(Path("round/scenario.json").read_text())
    assert (world["helpers"], world["populations"]) == (3 + 2, [9, 9])
    assert (world["rules"]["sight"], world["rules"]["map_size"]) == (7, 105)
    assert 780 <= world["turns"] <= 1020

"""The tables of notes and of signals."""

import copy
import pickle

import mesa
import pandas as pd
import pytest

from noah_mesa import Byte, Helper, NoahModel, Rules, Strategy, Until, load_results, replay, sweep
from noah_mesa.model import transcripts
from tests.helpers_model import Chaotic, history, lively, person, play

BOTH = ["notes", "signals"]
COLUMNS = {
    "notes": {"turn": int, "helper": int, "note": str}
    | dict.fromkeys(["x", "y", "goal_x", "goal_y"], float),
    "signals": {"turn": int, "sender": int, "byte": int, "meaning": str, "listener": "Int64"},
}


class Caller(Strategy):
    """Helper 1 walks east and calls. The others never stir, and ask not to be woken."""

    def __init__(self, briefing):
        super().__init__(briefing)
        self.publish_note("ready")

    def signal(self, view):
        return Byte(view.turn, "=come") if self.briefing.id == 1 else None

    def move(self, view, heard):
        if self.briefing.id == 1:
            self.publish_note(f"leg {view.turn // 4}", view.position)
            return 19, 4
        return None

    def stands_until(self, view):
        return None if self.briefing.id == 1 else Until()


class Listener(Chaotic):
    def __init__(self, briefing):
        super().__init__(briefing)
        self.log = []

    def move(self, view, heard):
        self.log += [(view.turn, *signal, self.briefing.id) for signal in heard]
        self.publish_note(len(heard))
        return super().move(view, heard)


class HardOfHearing(Helper):
    def hear(self):
        return tuple(signal for signal in super().hear() if self.random.random() < 0.5)


def calling(signals=True, **more):
    rules = Rules(map_size=20, rain_warning=20, sight=2, signals=signals, animal_move_probability=0)
    return lively(
        helpers=2, populations=[2], rules=rules, strategy=Caller, keep_tables=BOTH, **more
    )


def rows(table):
    return list(table.astype(object).where(table.notna(), None).itertuples(False, None))


@pytest.mark.parametrize("make", [lambda: lively(keep_tables=BOTH), lambda: play(calling(), 5)])
@pytest.mark.parametrize("name", BOTH)
def test_columns_and_types_do_not_depend_on_how_the_game_went(name, make):
    expected = [(column, pd.Series(dtype=kind).dtype) for column, kind in COLUMNS[name].items()]
    assert list(make().tables[name].dtypes.items()) == expected


def test_a_note_has_a_row_when_its_words_change():
    assert rows(play(calling(), 6).tables["notes"]) == [
        *[(-1, helper, "ready", 3, 4, None, None) for helper in range(3)],
        (0, 1, "leg 0", 4, 4, 19, 4),
        (4, 1, "leg 1", 8, 4, 19, 4),
    ]


@pytest.mark.parametrize("fast", [True, False])
def test_a_byte_reaches_those_in_sight_whether_or_not_they_rest(fast):
    model = play(calling(fast=fast), 4)
    assert person(model, 2).is_resting == fast
    heard = [(turn, 1, turn, "=come", listener) for turn in range(3) for listener in (0, 2)]
    assert rows(model.tables["signals"]) == [*heard, (3, 1, 3, "=come", None)]


def test_muted_bytes_are_sent_and_not_heard():
    table = play(calling(signals=False), 2).tables["signals"]
    assert rows(table) == [(turn, 1, turn, "=come", None) for turn in range(2)]


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"helper_class": HardOfHearing},
        {"rules": Rules(map_size=10, rain_warning=20, sight=2, shuffle=True, shared_mind=True)},
    ],
)
def test_the_table_has_what_the_strategies_were_told_and_changes_no_game(change):
    games = [lively(strategy=Listener, keep_tables=kept, **change) for kept in (BOTH, None)]
    for model in games:
        play(model, 10).add_helper()
        person(play(model, 10), 2).remove()
        play(model)
    (kept, plain), table = games, games[0].tables["signals"]
    assert history(kept).items() > history(plain).items()

    told = [row for one in (0, 1, 3, 4, 5) for row in person(kept, one).strategy.log]
    heard = table.dropna().query("listener != 2").drop(columns="meaning")
    assert rows(heard) == sorted(told)
    assert table.query("listener == 2").turn.max() < 20
    assert len(table.drop_duplicates(["turn", "sender"])) == kept.tables["turns"].bytes_sent.sum()


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_goes_on_with_tables_of_its_own(twin_of):
    model = play(lively(strategy=Listener, helper_class=HardOfHearing, keep_tables=BOTH), 10)
    before, twin = history(model), play(twin_of(model))
    assert history(model) == before
    assert history(play(model)) == history(twin)


def test_they_are_kept_only_on_request():
    tables = lively(keep_tables="notes").tables
    assert ("notes" in tables, "signals" in tables) == (True, False)
    with pytest.raises(KeyError, match=r"keep_tables=\['signals'\]"):
        tables["signals"]


@pytest.mark.parametrize(
    ("given", "words"), [(["note"], "Did you mean 'notes'"), (True, "a list"), ([[]], "a list")]
)
def test_a_bad_request_is_refused(given, words):
    with pytest.raises(ValueError, match=f"keep_tables: .*{words}"):
        lively(keep_tables=given)


@pytest.mark.parametrize("name", BOTH)
def test_a_table_is_stopped_before_it_outgrows_its_limit(monkeypatch, name):
    monkeypatch.setattr(transcripts, "MAX_ROWS", 50)
    model = lively(strategy=Listener, keep_tables=[name])
    with pytest.raises(ValueError, match=f"{name}: in turn .* limit of 50 rows"):
        model.run_model()
    assert 0 < len(model.tables[name]) <= 50


class WithOwnNotes(NoahModel):
    def __init__(self, **game):
        super().__init__(**game)
        self.datacollector = mesa.DataCollector(tables={"notes": ["remark"]})
        self.datacollector.add_table_row("notes", {"remark": "mine"})


GAME = {"helpers": 2, "turns": 40, "rules": Rules(map_size=20, rain_warning=20), "workers": 1}


def test_an_experiment_keeps_them_and_a_replay_gives_the_same(tmp_path):
    runs = sweep(seeds=1, strategy=Caller, tables=BOTH, out=tmp_path / "r.db", **GAME)
    again = replay(runs.iloc[0], strategy=Caller, keep_tables=BOTH).tables
    for name in BOTH:
        stored = load_results(tmp_path / "r.db", table=name)
        assert rows(stored[list(COLUMNS[name])]) == rows(again[name]) != []


def test_a_users_own_table_keeps_its_name(tmp_path):
    sweep(seeds=1, model_class=WithOwnNotes, tables=["notes"], out=tmp_path / "r.db", **GAME)
    assert list(load_results(tmp_path / "r.db", table="notes").remark) == ["mine"]

import pandas as pd
import pytest

from tests.helpers_model import ARK, FEMALE, MALE, give, lively, person, play, stage

COLUMNS = {
    "turns": "turn:int species_saved:int species_half_saved:int score_aboard:int score:int "
    "animals_carried:int animals_free:int helpers_home:int raining:bool bytes_sent:int",
    "species": "species:int name:str population:int male_boarded:Int64 female_boarded:Int64 "
    "saved:bool saved_turn:Int64",
    "helpers": "helper:int x:float y:float flock:int distance:float deliveries:int "
    "duplicates:int stranded:bool thinking_seconds:float",
    "animals": "animal:int species:int gender:str state:str x:int y:int",
    "events": "turn:int event:str helper:int animal:int species:int gender:str x:int y:int",
    "tracks": "turn:int helper:int x:float y:float flock:int",
}


@pytest.fixture(scope="module")
def game():
    return play(lively(track_every=1))


@pytest.mark.parametrize("turns", [0, 60])
@pytest.mark.parametrize("name", COLUMNS)
def test_columns_and_types_do_not_depend_on_how_the_game_went(name, turns):
    table = play(lively(track_every=5), turns).tables[name]
    columns = (column.split(":") for column in COLUMNS[name].split())
    expected = [(column, pd.Series(dtype=kind).dtype) for column, kind in columns]
    assert list(table.dtypes.items()) == expected


def test_an_unknown_table_gets_the_list(game):
    assert list(game.tables) == list(COLUMNS)
    with pytest.raises(KeyError, match="Did you mean 'helpers'"):
        game.tables["helper"]


def test_a_staged_story_is_told_exactly():
    model = stage(2, turns=40)
    helper = person(model, 1, at=(29.5, 30))
    person(model, 2, at=(5, 5))
    person(model, 0).strategy.byte = 0
    give(helper, (1, MALE), (1, MALE), (2, FEMALE))
    helper.strategy.keep = lambda encounter: encounter.flock[:2]
    model.step()
    helper.strategy.goal = ARK
    play(model)

    assert model.tables["events"].drop(columns="animal").values.tolist() == [
        [0, "obtained", 1, 1, "male", 29, 30],
        [0, "obtained", 1, 1, "male", 29, 30],
        [0, "obtained", 1, 2, "female", 29, 30],
        [1, "released", 1, 2, "female", 29, 30],
        [2, "boarded", 1, 1, "male", 30, 30],
        [2, "duplicate", 1, 1, "male", 30, 30],
    ]
    assert model.tables["turns"].iloc[[0, 1, 2, 19, 20]].values.tolist() == [
        [0, 0, 0, 0, 0, 3, 0, 0, False, 1],
        [1, 0, 0, 0, 0, 2, 1, 0, False, 1],
        [2, 0, 1, 1, 0, 0, 1, 1, False, 1],
        [19, 0, 1, 1, 0, 0, 1, 1, False, 1],
        [20, 0, 1, 1, 0, 0, 1, 1, True, 1],
    ]
    assert model.tables["helpers"].drop(columns="thinking_seconds").values.tolist() == [
        [1, 30, 30, 0, 0.5, 1, 1, False],
        [2, 5, 5, 0, 0, 0, 0, True],
    ]
    assert model.tables["species"].iloc[1].tolist() == [1, "species 1", 2, 2, pd.NA, False, pd.NA]


def test_events_add_up_to_the_turns_and_helpers_tables(game):
    turns, helpers, events = (game.tables[name] for name in ("turns", "helpers", "events"))
    so_far = pd.crosstab(events["turn"], events["event"]).reindex(range(60), fill_value=0).cumsum()
    taken = so_far["obtained"] - so_far["released"]
    assert list(turns["animals_free"]) == list(68 - taken)
    assert list(turns["animals_carried"]) == list(taken - so_far["boarded"] - so_far["duplicate"])
    assert list(2 * turns["species_saved"] + turns["species_half_saved"]) == list(so_far["boarded"])
    each = pd.crosstab(events["helper"], events["event"])
    assert list(helpers["deliveries"]) == list(each["boarded"])
    assert list(helpers["duplicates"]) == list(each["duplicate"])


def test_the_species_and_animals_tables_agree_with_the_events(game):
    species, animals, events = (game.tables[name] for name in ("species", "animals", "events"))
    boarded = events[events["event"] == "boarded"]
    for gender in ("male", "female"):
        when = boarded[boarded["gender"] == gender].set_index("species")["turn"]
        assert species[f"{gender}_boarded"].dropna().to_dict() == when.to_dict()
    assert species["saved"].sum() == game.species_saved > 0
    assert set(animals.loc[animals["state"] == "aboard", "animal"]) == set(boarded["animal"])
    everyone = pd.concat([animals, events[events["event"] == "duplicate"]])
    assert list(everyone.groupby("species").size()) == list(species["population"])


def test_tracks_add_up_to_the_distances(game):
    for helper, track in game.tables["tracks"].groupby("helper"):
        dx, dy = track["x"].diff().fillna(track["x"] - 3), track["y"].diff().fillna(track["y"] - 4)
        assert ((dx**2 + dy**2) ** 0.5).sum() == pytest.approx(person(game, helper).distance)


def test_tracks_are_kept_only_on_request_and_include_the_last_turn():
    assert play(lively()).tables["tracks"].empty
    assert list(play(lively(track_every=25)).tables["tracks"]["turn"].unique()) == [0, 25, 50, 59]


def test_thinking_time_is_counted(game):
    assert (game.tables["helpers"]["thinking_seconds"] > 0).all()

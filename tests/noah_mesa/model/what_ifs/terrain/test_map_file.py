import pytest

from noah_mesa import NoahModel, Rules, Scenario, load_map
from tests.helpers_terrain import WALLED, drawn, map_text

TEXT = map_text(WALLED)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "drawn.map").write_bytes(text.encode(encoding))
        return tmp_path / "drawn.map"

    return save


def test_x_runs_along_a_row_and_y_down_the_rows(saved):
    terrain = load_map(saved(map_text(".GS@ OTW.")))
    assert (terrain.width, terrain.height) == (4, 2)
    assert terrain.open.T.tolist() == [[True, True, True, False], [False, False, False, True]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\n", "\r\n"), "utf-8-sig"),
        (TEXT.replace("\n", "\r\n"), "utf-16"),
        (TEXT.replace("\n", "\r").strip(), "ascii"),
        ("\n" + TEXT.replace("\n", " \t\n") + "\n\n", "ascii"),
        (TEXT.replace("@", "t").replace(".", "g"), "ascii"),
        (TEXT.replace("height 8\nwidth 12", "Width\t12\nHEIGHT  8"), "ascii"),
    ],
)
def test_a_file_as_editors_save_it_gives_the_same_map(saved, text, encoding):
    assert load_map(saved(text, encoding)) == drawn(WALLED)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        (TEXT[:20], "ends within its header"),
        (TEXT[:-13], "has 7 rows, but the header gives a height of 8. It may have been cut short"),
        (TEXT + "............\n", "has 9 rows"),
        (TEXT[:-4], "line 12 has 9 cells, but the header gives a width of 12"),
        (TEXT.replace("@.@", "@#@"), "line 8 has '#' as its letter 10"),
        (TEXT.replace("octile", "hex"), "line 1 is 'type hex'. A map begins with four lines"),
        (TEXT.replace("height", "width"), "line 3 is 'width 12'"),
        (TEXT.replace("height 8", "height -8"), "line 2 is"),
        (TEXT.replace("height 8", "height 0"), "has a height of 0"),
        (TEXT.replace("12", "2049"), "has a width of 2,049; it must be from 1 to 2,048"),
        ("version 1\n0\tdrawn.map\t12\t8\t0\t0\t1\t1\t1.4\n", "is a .scen file"),
        pytest.param(TEXT + "." * 9_000_000, "over the limit of 9 MB", id="huge"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(saved, text, words):
    with pytest.raises(ValueError, match=f"drawn.map: .*{words}"):
        load_map(saved(text))


def test_the_largest_map_loads(saved):
    terrain = load_map(saved(map_text(("." * 2047 + "@ ") * 2048).replace("\n", "\r\n")))
    assert terrain.open.sum() == 2047 * 2048


def test_a_map_sets_the_size_and_the_rest_of_the_square_is_blocked(saved):
    model = NoahModel(terrain=saved(TEXT), seed=1)
    assert model.rules.map_size == 12
    assert model.terrain.open.sum() == drawn(WALLED).open.sum()


def test_the_ark_stands_near_the_centre_on_the_largest_area_unless_it_is_placed():
    rules = Rules(terrain=drawn("..... .@@@. .@.@. .@@@. ....."))
    assert Scenario(rules=rules).ark_cell == (0, 2)
    assert Scenario(rules=rules, ark=(2, 2)).ark_cell == (2, 2)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ({"ark": (5, 3)}, r"ark: \(5, 3\) is a blocked cell of drawn.map. .* such as \(4, 3\)"),
        ({"ark": (3, 10)}, "is off drawn.map, which is 12 cells wide and 8 high"),
        ({"terrain": drawn("@@ @@")}, "has no open cell"),
        ({"terrain": "lake"}, "Did you mean 'lakes'"),
        ({"terrain": "nowhere.map"}, "nowhere.map: cannot be read"),
        ({"terrain": 7}, "must be plain, lakes"),
    ],
)
def test_a_game_that_cannot_be_is_refused(game, words):
    with pytest.raises(ValueError, match=words):
        NoahModel(**{"terrain": drawn(WALLED)} | game)


def test_a_map_of_type_octile_corner_is_read_with_a_notice(saved, capsys):
    assert load_map(saved(TEXT.replace("octile", "octile-corner"))) == drawn(WALLED)
    assert "no move cuts a blocked corner" in capsys.readouterr().err

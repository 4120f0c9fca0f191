"""Tables of species as spreadsheets and people write them."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noah_mesa.model.species_table import read_species

SAME = {
    "tabs": "species\tpopulation\nlion\t6\nrabbit\t1,200",
    "bars and spaces": "species | population\nlion | 6\nrabbit | 1200",
    "German Excel": "sep=;\r\nSPECIES;POPULATION\r\nlion;6,00\r\nrabbit;1.200,00\r\n;\r\n",
    "Google Sheets": 'Name,Count (2024)\nlion,6\nrabbit,"1,200"',
    "PowerShell": '#TYPE Custom\r\n"species","population"\r\n"lion","6"\r\n"rabbit","1200"\r\n',
    "pandas": ",species,population\n0,lion,6.0\n1,rabbit,1.2e3\n",
    "extra columns": "id,population,note,species\n1,6,big,lion\n2,1200,,rabbit",
    "title": "My ark\n\nspecies,population\n\nlion,6\n,\nrabbit,1200",
    "title with a heading's word": "Animals, spring\nspecies,population\nlion,6\nrabbit,1200",
    "no header": "lion,6\nrabbit,1200",
    "unknown header": "Tier;Anzahl\nlion;6\nrabbit;1 200",
    "decimal commas": "Tier;Anzahl\nlion;6,0\nrabbit;1200,0",
    "tabs under a title": "Zoo, 3 May\nspecies\tn\tnote\nlion\t6\tbig, shy\nrabbit\t1,200\tok",
    "notes with semicolons": "species,n,note\nlion,6,big; shy\nrabbit,1200,small; quick",
    "lists of years": "species,population,years\nlion,6,2019;2020\nrabbit,1200,2018;2021",
    "a last comment with commas": "Tier;Anzahl\nlion;6\nrabbit;1200\n# counted 2020, 2021",
    "ragged": "species;population;note\nlion;6;big\nrabbit;1200",
    "lined up with tabs": "species,\tpopulation\nlion,\t6\nrabbit,\t1200",
    "a note of several lines": 'species;population;note\nlion;6;"a,1\nb,2\nc,3"\nrabbit;1200',
    "ditto marks": 'species,population,note\nlion,6,"\nrabbit,1200,"',
    "dittos in mid-row": 'species,a,b,population\nlion,",",6\nrabbit, " ,",1200',
    "a ditto above a quoted note": 'species;population;note\nlion;6;"\nrabbit;1200;"a; b"',
    "a note with line ends round it": 'species,n,note\nlion,6,"\nbig"\nrabbit,1200,"shy\n"',
    "units": "species,population\n(name),(animals)\nlion,6\nrabbit,1200",
    "units without brackets": "species;population;weight\n;individuals;kg\nlion;6;9\nrabbit;1200;2",
    "header again": "species,population\nlion,6\nspecies,population\nrabbit,1200",
    "comment": "species,population\nlion,6\n# so far\nrabbit,1200",
    "a comment with a number": "species,population\nlion,6\nrabbit,1200\n# counted 2020, 2021",
    "years under an unknown header": "Tier|Anzahl|Jahre\nlion|6|2019;2020\nrabbit|1200|2018;2021",
    "total": "species,population\nlion,6\nrabbit,1200\nTotal,1206",
    "numbers as text": "species,population\nlion,'6\nrabbit,'1200",
}
REFUSED = {
    "lion,6\nrabbit,1": "line 3: the population of 'rabbit' must be a whole number of at least 2",
    "lion,6.5": "line 2: the population of 'lion' must be",
    "lion,about 6": "not 'about 6'",
    "lion,\nrabbit,6": "not empty",
    ",6": "line 2: the species has no name",
    "lion,2.000": "line 2: population '2.000' is ambiguous: it could be 2 or 2000",
    "lion,2,500": "line 2: 2,500 is ambiguous",
    "lion,6\nrabbit,4\nTotal,11": "line 4 looks like a total, but the rows above add up to 10",
    '"wolf,4\nfox,6\n"owl",8': 'line 2: a " opens and is never closed',
    'ant,2\nwolf,4,"big\nfox,6\nowl,8,"rare\nbat,9': 'line 3: a " opens and is never closed',
    'owl,4,"shy\nyak,9,calm\nelk,5,tall"': 'line 2: a " opens and is closed only 2 lines later',
    'owl,4,"\nyak,9,5"': 'line 2: a " opens and is closed only 1 line later',
    '"owl,4\nyak",9': 'line 2: a " opens and is closed only 1 line later',
    'newt,9,"\nvole;5;"': "line 2: a cell holds another row",
    'lion,6\n",4': "line 3: the species has no name",
    'lion,"\nrabbit,6': "line 2: the population of 'lion' must be",
    "heron,four\nnewt,9": "line 2: the population of 'heron' must be",
    "heron,(animals)\nnewt,9": "line 2: the population of 'heron' must be",
    "(heron),4x\nnewt,9": "line 2: the population of '(heron)' must be",
    "(name),(thousands)\nnewt,9": "line 2: the population of '(name)' must be",
    "": "has no species below its header",
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="zoo.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return read_species(tmp_path / name)

    return read


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_each_form_gives_the_same_table(read, text):
    assert read(text) == (["lion", "rabbit"], [6, 1200])


@pytest.mark.parametrize(("rows", "words"), REFUSED.items())
def test_a_refusal_names_the_file_the_line_and_the_cause(read, rows, words):
    with pytest.raises(ValueError, match=f"zoo.csv: .*{re.escape(words)}"):
        read(f"species,population\n{rows}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("lion\nrabbit", "needs a column of names and a column of numbers"),
        ("Tier;Anzahl\nant;2\nbee;3\ncat;4\nQuelle: Zoo, 2024", "line 5: the population of"),
        ("Tier,Nr,Anzahl\nlion,7,6", "Head them 'species' and 'population'"),
        ("species,count,count\nlion,2,6", "two columns are headed 'count'"),
    ],
)
def test_a_doubtful_column_is_not_guessed(read, text, words):
    with pytest.raises(ValueError, match=words):
        read(text)


@pytest.mark.parametrize(("other", "counts"), [("1.200", [2000, 1200]), ("6.0", [2, 6])])
def test_one_row_settles_how_another_reads(read, other, counts):
    assert read(f"species;population\nlion;2.000\nrabbit;{other}")[1] == counts


def test_names_that_look_like_something_else_are_kept(read):
    names, _ = read('species,population\nNA,2\n007,2\n"lion, white",2\n#1,2\nTRUE,2')
    assert names == ["NA", "007", "lion, white", "#1", "TRUE"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("map.json", "without --species"), ("zoo.ods", "save it as CSV"), ("zoo.xlsx", "Excel")],
)
def test_another_kind_of_file_is_refused(read, name, words):
    with pytest.raises(ValueError, match=words):
        read('{"animals": [2, 6, 20]}', name)


@pytest.mark.parametrize("ditto", ['"', '""""', "\u201d", "''"])
def test_a_ditto_mark_among_the_populations_repeats_the_one_above(read, ditto):
    table = f"species,population\nheron,4\nnewt,{ditto}\nvole,{ditto}\nmole,7"
    assert read(table) == (["heron", "newt", "vole", "mole"], [4, 4, 4, 7])


@given(st.lists(st.text('", a', max_size=4), min_size=2, max_size=5))
def test_no_quotes_in_the_notes_make_a_row_vanish(tmp_path_factory, notes):
    names = ["ant", "bee", "cat", "dog", "eel"][: len(notes)]
    file = tmp_path_factory.getbasetemp() / "notes.csv"
    file.write_text("species,population,note\n" + "\n".join(map("{},4,{}".format, names, notes)))
    with suppress(ValueError):
        assert read_species(file) == (names, [4] * len(names))

"""Observed data, as people save them."""

from math import nan

import pandas as pd
import pytest

from noah_mesa.core.errors import InputError
from noah_mesa.core.files.observed import FINAL, read_observed

KNOWN = ["infected", "recovered", "share"]
CLEAN = pd.DataFrame(
    {"infected": [5, 1450, 980.0], "share": [0.25, nan, 0.5]}, pd.Index([0, 3, 10], name="step")
)


def read(tmp_path, text, notices=None):
    (file := tmp_path / "data.csv").write_text(text, "utf-8")
    return read_observed(file, KNOWN, ([] if notices is None else notices).append)


@pytest.mark.parametrize(
    "text",
    [
        "step,infected,share\n0,5,0.25\n3,1450,\n10,980,0.5\n",
        "\ufeffFlu, spring\n\nDay;Infected (boys);Share\n0;5;0,25\n3;1.450;NA\n10;980;0,5\n",
        ",turn,infected,note,share\n0,10,980,wet,.5\n1,0,5,,0.25\n2,3,1450,,-\n,Total,2435,,\n",
        "Tag\tinfected\tshare\n0\t5\t0.25\n3\t1,450\tn/a\n10\t980\t0.5\nSource: the nurse\n",
    ],
)
def test_every_spelling_gives_the_same_table(tmp_path, text):
    pd.testing.assert_frame_equal(read(tmp_path, text), CLEAN)


def test_a_workbook_and_a_dataframe_give_it_too(tmp_path):
    CLEAN.to_excel(tmp_path / "data.xlsx", startrow=2, startcol=1)
    for source in tmp_path / "data.xlsx", CLEAN, CLEAN.reset_index(), CLEAN.convert_dtypes():
        pd.testing.assert_frame_equal(read_observed(source, KNOWN), CLEAN)


def test_final_values_have_a_step_of_their_own(tmp_path):
    assert read(tmp_path, "recovered\n512\n").to_dict() == {"recovered": {FINAL: 512}}
    both = read(tmp_path, "step,infected,recovered\n4,9,\nfinal,,512\n")
    assert (both.loc[4, "infected"], both.loc[FINAL, "recovered"]) == (9, 512)


def test_it_tells_of_a_column_that_it_leaves_out(tmp_path):
    table = read(tmp_path, "step,infected,rain\n1,2,30\n2,4,10\n", notices := [])
    assert list(table) == ["infected"]
    assert "'rain' is not a reporter" in notices[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("step,infectd,share\n1,2,0.5\n", "Did you mean 'infected'"),
        ("step,cases\n1,2\n", "Choose from: infected, recovered, share"),
        ("step,infected\n1,2\n2,many\n", "line 3: infected must be a number"),
        ("step,infected\n1.5,2\n", "line 2: step must be a whole number"),
        ("day,infected\n2024-01-05,2\n2024-01-06,3\n", "In place of dates"),
        ("step,infected\n1,2\n1,3\n", "line 3: infected has a second value"),
        ("step;infected\n1;1.450\n", "ambiguous"),
        ("step,share\n1,0,5\n", "more cells than the header"),
        ("infected\n3\n8\n", "no column of steps"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, text)

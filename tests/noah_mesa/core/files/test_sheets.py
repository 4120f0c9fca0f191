"""Workbooks in, and CSV out."""

import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.model.species_table import read_species

TABLE = [["My ark"], [], ["Species", "Population"], ["Löwe", 6.0], ["rabbit", "1200"]]
LONGER = [["species", "population"], ["ant", 2], ["bee", 2], ["cat", 2]]


@pytest.mark.parametrize(
    "sheets",
    [
        {"only": TABLE},
        {"cover": [["Made in", 2024]], "data": TABLE},
        {"first": TABLE, "second": LONGER},
        {"hidden": LONGER, "shown": TABLE},
    ],
    ids="+".join,
)
def test_the_first_visible_sheet_with_a_table_is_read(tmp_path, sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "zoo.xlsx")
    assert read_species(tmp_path / "zoo.xlsx") == (["Löwe", "rabbit"], [6, 1200])


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "zoo.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("sheet.xml", bytes(20_000_001))
    with pytest.raises(ValueError, match="more than 20 MB"):
        read_species(tmp_path / "zoo.xlsx")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1"])
def test_a_formula_is_exported_as_text_and_read_back_as_it_was(tmp_path, name):
    data = csv_bytes(pd.DataFrame({"name": [name], "population": [2], "x": [-1.5]}))
    assert data.decode().splitlines()[1] == f"'{name},2,-1.5"
    (tmp_path / "zoo.csv").write_bytes(data)
    assert read_species(tmp_path / "zoo.csv") == ([name], [2])


def test_accents_are_marked_for_excel_and_pandas_reads_them():
    table = pd.DataFrame({"name": ["Löwe", 'a "b", c'], "population": [2, 3]})
    assert csv_bytes(table).startswith(b"\xef\xbb\xbf")
    pd.testing.assert_frame_equal(pd.read_csv(io.BytesIO(csv_bytes(table))), table)


def test_any_heading_and_any_text_is_exported_safely_and_reads_back():
    table = pd.DataFrame({"=1+1": ["a\rb", "c\nd"], "self": ["x", "y"], "n": [1, 2]})
    back = pd.read_csv(io.BytesIO(csv_bytes(table)))
    pd.testing.assert_frame_equal(back, table.rename(columns={"=1+1": "'=1+1"}))


def test_text_is_quoted_only_in_a_table_where_some_would_pass_for_another_value():
    table = pd.DataFrame({"name": ["owl", None, "yak"], "n": [1.5, None, 2]})
    assert csv_bytes(table).splitlines() == [b"name,n", b"owl,1.5", b",", b"yak,2.0"]
    lines = csv_bytes(table.replace("yak", "7")).splitlines()
    assert lines == [b'"name","n"', b'"owl",1.5', b",", b'"7",2.0']


@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n"])
def test_a_quote_that_is_never_closed_is_refused_with_its_line(tmp_path, end):
    (tmp_path / "zoo.csv").write_text(f'species,population,note\nowl,2,"big\nfox,6,red{end}')
    with pytest.raises(ValueError, match='line 2: a " opens and is never closed'):
        read_species(tmp_path / "zoo.csv")


def test_a_quote_that_is_open_only_under_another_separator_does_no_harm(tmp_path):
    (tmp_path / "zoo.csv").write_text('species,population,note\nowl,2,"shy;"\nfox,6,red\n')
    assert read_species(tmp_path / "zoo.csv") == (["owl", "fox"], [2, 6])


@pytest.mark.parametrize(("heading", "is_guessed"), [("year", True), ("Count", False)])
def test_a_guessed_column_is_named(tmp_path, capsys, heading, is_guessed):
    (tmp_path / "zoo.csv").write_text(f"name,{heading},weight\nowl,2020,2 kg\nfox,2021,6 kg\n")
    assert read_species(tmp_path / "zoo.csv") == (["owl", "fox"], [2020, 2021])
    assert ("'year' is taken for that" in capsys.readouterr().err) == is_guessed


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ('<row r="2000000000"/>', "has a row beyond the last, 1,048,576"),
        (f"<row>{'<c/>' * 3_000_000}</row>", "too many cells"),
    ],
    ids=["a distant row", "empty cells"],
)
def test_a_small_workbook_that_is_vast_inside_is_refused(tmp_path, more, words):
    book = openpyxl.Workbook()
    book.active.append(["lion", 6])
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(tmp_path / "zoo.xlsx", "w", zipfile.ZIP_DEFLATED) as vast:
        for name in zipfile.ZipFile(plain).namelist():
            xml = zipfile.ZipFile(plain).read(name).decode()
            vast.writestr(name, xml.replace("</sheetData>", f"{more}</sheetData>"))
    with pytest.raises(ValueError, match=words):
        read_species(tmp_path / "zoo.xlsx")

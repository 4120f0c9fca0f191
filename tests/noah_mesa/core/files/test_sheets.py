"""Workbooks in, and CSV out."""

import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from noah_mesa.core.files.sheets import csv_bytes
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

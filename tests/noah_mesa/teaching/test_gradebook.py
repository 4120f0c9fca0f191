"""Marks go into a copy of a gradebook. All names are sample data."""

import csv
import io

import pytest

from noah_mesa.core.errors import InputError
from noah_mesa.teaching.marking.gradebook import Gradebook, Mark

WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Zoé Sample,zs1@example.org,Submitted,,10.00,-,
Participant 12,Bo Twin,bt1@example.org,Submitted,,10.00,-,
Participant 13,Bo Twin,bt2@example.org,No submission,3.00,10.00,-,"Seen,  twice"
"""  # noqa: E501
MOODLE = """\
First name,Surname,ID number,Email address,Assignment: Ark (Real),Assignment: Ark (Feedback),\
Course total (Real)
Zoé,Sample,12,zs1@example.org,-,,-
Bo,Twin,11,bt1@example.org,-,,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Ark (501),Essay (502),Current Score (2026)
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,0.00,(read only)
"Sample, Zoé",11,007,zs1,A,,4.00,80.00
"de la Twin, Bo",12,008,bt1,A,,,
"Student, Test",99,,abc,A,,,
"""


def mark(student, *ids, grade="B", fraction=0.75, comment="Good"):
    return Mark(student, ids, grade, fraction, comment)


def rows(text, separator=","):
    text = text.decode("utf-8-sig") if isinstance(text, bytes) else text
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.fixture
def book(tmp_path):
    def read(text, column=None, encoding="utf-8"):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        return Gradebook(tmp_path / "book.csv", column)

    return read


def test_a_worksheet_is_matched_by_id_and_keeps_every_other_cell(book):
    filled = book(WORKSHEET).filled([mark("Bo Twin (12)", "12"), mark("Al Absent", "77")])
    expected = rows(WORKSHEET)
    expected[2][4], expected[2][7] = "7.5", "Good"
    assert rows(filled.data) == expected
    assert filled[1:] == ("Grade", ["Al Absent"], ["Zoé Sample", "Bo Twin"])


@pytest.mark.parametrize("name", ["zoe sample", "Sample, Zoé", "samplezoé", "Zoe_Sample", "ZS1"])
@pytest.mark.parametrize(("text", "row"), [(WORKSHEET, 1), (MOODLE, 1), (CANVAS, 3)])
def test_names_and_logins(book, text, row, name):
    filled = book(text, "Ark" if text == CANVAS else None).filled([mark(name)])
    assert [at for at, one in enumerate(rows(filled.data)) if one != rows(text)[at]] == [row]


@pytest.mark.parametrize("names", [["Bo Twin"], ["zs1", "Zoé Sample"]])
def test_nothing_is_guessed(book, names):
    filled = book(WORKSHEET).filled([mark(name) for name in names])
    assert (rows(filled.data), filled.without_row) == (rows(WORKSHEET), names)


def test_an_id_beats_a_name(book):
    filled = book(WORKSHEET).filled([mark("zs1", fraction=0), mark("Zoé Renamed", "11")])
    assert (rows(filled.data)[1][4], filled.without_row) == ("7.5", ["zs1"])


def test_a_comment_is_neither_a_formula_nor_html(book):
    filled = book(WORKSHEET).filled([mark("zs1", comment="\t=1+1\n<b>")])
    assert rows(filled.data)[1][7] == "'=1+1 &lt;b&gt;"


@pytest.mark.parametrize(("grade", "fraction", "step"), [("b", 0.1, "B"), ("none", 0, "F")])
def test_a_scale(book, grade, fraction, step):
    text = 'Identifier,Grade,Scale\nParticipant 11,,"F\nC\nB\nA"\n'
    filled = book(text).filled([mark("Participant (11)", "11", grade=grade, fraction=fraction)])
    assert rows(filled.data)[1] == ["Participant 11", step, "F\nC\nB\nA"]


def test_a_groups_mark_goes_to_its_members_and_not_to_its_number(book):
    text = "Identifier,Full name,Group,Grade,Maximum Grade\n"
    text += "Participant 1,Al A,Red,,4\nParticipant 2,Bo B,Red,,4\nParticipant 3,Cy C,Blue,,4\n"
    filled = book(text).filled([mark("Red", "3"), mark("Gone", "3")])
    assert [row[3] for row in rows(filled.data)[1:]] == ["3", "3", ""]
    assert filled[2:] == (["Gone"], ["Cy C"])


def test_moodles_export_takes_numbers_and_its_id_number_is_no_participant(book):
    filled = book(MOODLE).filled([mark("Zoé Sample", "11"), mark("Bo Twin", "12", grade="8")])
    assert [row[4:] for row in rows(filled.data)[1:]] == [["75", "Good", "-"], ["8", "Good", "-"]]
    assert filled.column == "Assignment: Ark (Real)"


@pytest.mark.parametrize(("column", "at", "value"), [("ark", 5, "15"), ("Essay (502)", 6, "75%")])
def test_canvas(book, column, at, value):
    filled = book(CANVAS, column).filled([mark("delatwinbo", "12")])
    expected = rows(CANVAS)
    expected[4][at] = value
    assert rows(filled.data) == expected
    assert filled.data.startswith(b"Student,")
    assert filled.without_mark == ["Sample, Zoé"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", [WORKSHEET, MOODLE, CANVAS])
def test_a_file_that_excel_saved_again(book, text, encoding):
    column, marks = "Ark" if text == CANVAS else None, [mark("Zoé Sample")]
    text = text.replace(",10.00,", ',"10,00",').replace(",20.00,", ',"20,00",')
    file = io.StringIO()
    lines = [["Students"], [], *([*row, ""] for row in rows(text)), ["", ""]]
    csv.writer(file, delimiter=";").writerows(lines)
    saved = book(f"sep=;\r\n{file.getvalue()}", column, encoding).filled(marks)
    assert saved == book(text, column).filled(marks)


def test_a_teachers_table_keeps_its_form_and_their_comments(book):
    text = "Term 1\r\n\r\nName;Comment\r\nAl A;mine\r\nBo B;\r\n"
    filled = book(text).filled([mark("al a"), mark("bo b", grade="7.5")])
    assert filled.data == b"Term 1\r\n\r\nName;Comment;Grade\r\nAl A;mine;B\r\nBo B;Good;7,5\r\n"


def test_a_maximum_written_once_and_a_row_of_totals(book):
    filled = book("Name,Mark,Out of\nAl A,,8\nBo B,,\nTotal,=B2+B3,\n").filled([mark("Bo B")])
    assert rows(filled.data)[2:] == [["Bo B", "6", ""], ["Total", "=B2+B3", ""]]
    assert filled.without_mark == ["Al A"]


def test_a_list_of_names(book):
    assert book("Name\nAl A\n").filled([mark("Al A")]).data == b"Name,Grade\r\nAl A,B\r\n"


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, None, r"--column with one of 'Ark \(501\)', 'Essay \(502\)'$"),
        (CANVAS, "Current Score", "has no assignment 'Current Score'"),
        (MOODLE.replace("Real", "Letter"), None, "Export the grades as Real"),
        (WORKSHEET.replace("10.00", "ten"), None, "'ten' is no number"),
        ("a,b\n1,2\n", None, "no column of names"),
        ("Name,Grade\n", None, "nobody"),
        ('Name,Grade\n"Al A,\nBo B,\n', None, "line 3"),
        ("Name,Grade,Mark\nAl A,,\n", None, "several columns"),
        ("Name\nAl A\n", "name", "who a student is"),
    ],
)
def test_what_is_wrong_is_said_at_once(book, text, column, cause):
    with pytest.raises(InputError, match=cause):
        book(text, column)

"""A class's folder or zip gives one submission for each student. All names are sample data."""

import io
import json
import os
import stat
import sys
import warnings
import zipfile

import pytest

from noah_mesa.core.errors import InputError
from noah_mesa.submissions.intake import read_class

MINE = b"from noah_mesa import Strategy\n\nclass Mine(Strategy):\n    pass\n"
OTHER = MINE + b"# another\n"
HELPER = b"SPEED = 1\n"
USES_HELPER = b"import helper\n" + MINE
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs links, FIFOs or odd names")


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a duplicate name
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*cells):
    cells = [{"cell_type": "code", "source": c, "metadata": {}, "outputs": []} for c in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def folder_of(tmp_path, files):
    for name, content in files.items():
        path = tmp_path / "class" / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)
    return tmp_path / "class"


def zip_of(tmp_path, files):
    (tmp_path / "download.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
    return tmp_path / "download.zip"


def students(path):
    return {one.student: one for one in read_class(path).submissions}


@pytest.fixture(params=[folder_of, zip_of])
def given(request, tmp_path):
    return lambda files: request.param(tmp_path, files)


@pytest.fixture
def ada(tmp_path):
    """Her submission, in a class whose other student is never harmed by it."""

    def read(files):
        files = {f"ada/{name}": content for name, content in files.items()}
        found = students(folder_of(tmp_path, files | {"bob/mine.py": MINE}))
        assert list(found) == ["ada", "bob"]
        assert found["bob"].files == (("mine.py", MINE),)
        assert bool(found["ada"].problem) != bool(found["ada"].files)
        return found["ada"]

    return read


def test_a_plain_class(given):
    path = given(
        {
            "ada/mine.py": MINE,
            "ada/.DS_Store": b"",
            "bob.py": MINE,
            "bob.pdf": b"%PDF",
            "cy.zip": zipped({"work/inner.zip": zipped({"src\\mine.py": MINE})}),
            "di.ipynb": notebook(MINE.decode()),
            "ed/": b"",
            "flo/report.pdf": b"%PDF",
            "gus.rar": b"Rar!",
            "list.csv": b"",
            "__MACOSX/._bob.py": b"",
        }
    )
    found, strays = read_class(path)
    entries = ["ada/mine.py", "bob.py", "cy.zip", "di.ipynb", "ed", "flo", "gus.rar"]
    assert [one.entry for one in found] == [f"{path.as_posix()}/{entry}" for entry in entries]
    assert [one.student for one in found] == ["ada", "bob", "cy", "di", "ed", "flo", "gus"]
    assert [bool(one.files) for one in found] == [True] * 4 + [False] * 3
    assert found[0].notes == ()
    assert found[1].notes == ("Not played: bob.pdf.",)
    assert found[5].notes == ("Not played: report.pdf.",)
    assert ".zip" in found[6].problem
    assert strays == ["list.csv belongs to no student."]


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(given, joint):
    found = students(
        given(
            {
                f"Zoë Sample_11_assignsubmission_file{joint}mine.py": USES_HELPER,
                f"Zoë Sample_11_assignsubmission_file{joint}helper.py": HELPER,
                f"Zoë Sample_11_assignsubmission_onlinetext{joint}onlinetext.html": b"<p>",
                f"Bo Twin_12_assignsubmission_file{joint}Al_1_assignsubmission_file_x.py": MINE,
                f"Bo Twin_13_assignsubmission_file{joint}1_2_work.zip": zipped({"mine.py": OTHER}),
                f"Participant_14_assignsubmission_onlinetext{joint}onlinetext.html": b"<p>",
                f"Default group_assignsubmission_file{joint}mine.py": MINE,
            }
        )
    )
    names = ["Bo Twin (12)", "Bo Twin (13)", "Default group", "Participant (14)", "Zoë Sample"]
    assert list(found) == names
    assert found["Zoë Sample"].files == (("mine.py", USES_HELPER), ("helper.py", HELPER))
    assert found["Zoë Sample"].ids == ("11",)
    assert "onlinetext.html" in found["Zoë Sample"].notes[0]
    assert found["Bo Twin (13)"].files == (("mine.py", OTHER),)
    assert found["Participant (14)"].problem


def test_canvas(given):
    reads = USES_HELPER + b"TABLE = 'table.csv'\n"
    found = students(
        given(
            {
                "sampleada_LATE_11_901_mine-2.py": reads,
                "sampleada_LATE_11_902_helper-1.py": HELPER,
                "sampleada_LATE_11_903_table-1.csv": b"1",
                "samplebob_12_904_sampleada_11_905_mine.py": OTHER,
                "samplebob_12_906_x_5_assignsubmission_file_a.pdf": b"",
                "samplecy_13_text.html": b"<p>",
                "LATE_anon_Xy3Zq_907_mine.py": MINE,
            }
        )
    )
    assert list(found) == ["anon (Xy3Zq)", "sampleada", "samplebob", "samplecy"]
    ada = found["sampleada"]
    assert ada.files == (("mine.py", reads), ("helper.py", HELPER), ("table.csv", b"1"))
    assert (ada.ids, ada.notes[0]) == (("11",), "Handed in late.")
    assert ada.entry.endswith("/sampleada_11")
    assert found["samplebob"].files[0][1] == OTHER


def test_a_name_that_only_looks_like_canvas(given):
    path = given({"ada_2024_01_final.py": MINE, "bob.py": MINE, "cy.py": MINE})
    assert list(students(path)) == ["ada_2024_01_final", "bob", "cy"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["term/ada/mine.py", "term/bob/mine.py"], ["ada", "bob"]),
        (["term/ada.py", "term/bob.py", "list.csv"], ["ada", "bob"]),
        (["download/ada/mine.py"], ["ada"]),
        (["term/Ada_1_assignsubmission_file/mine.py"], ["Ada"]),
        (["ada/mine.py", "ada/before.py", "ada/old/mine.py"], ["ada"]),
        (["ada/src/mine.py", "ada/docs/report.pdf"], ["ada"]),
        (["Ada_1_assignsubmission_file/a.py", "Ada_1_assignsubmission_file/b.py"], ["Ada"]),
    ],
)
def test_a_wrapping_folder_is_told_from_a_class_of_one(tmp_path, names, expected):
    assert list(students(zip_of(tmp_path, dict.fromkeys(names, MINE)))) == expected


def test_a_loose_file_borrows_modules_but_never_a_classmates_strategy(given):
    alice = b"import bob, cy, di, helper\n" + MINE
    files = {"alice.py": alice, "bob.py": MINE, "cy.py": b"def (", "helper.py": b"import deep"}
    files |= {"deep.py": HELPER, "di.py": b"from helper import *\nclass Di(Strategy): ..."}
    found = students(given(files))
    assert list(found) == ["alice", "bob", "cy", "di"]
    assert sorted(dict(found["alice"].files)) == ["alice.py", "deep.py", "helper.py"]
    assert found["bob"].files == (("bob.py", MINE),)


@pytest.mark.parametrize("content", [None, b"no zip", zipped({"list.csv": b""})])
def test_what_holds_no_class_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"download\.zip"):
        read_class(zip_of(tmp_path, content) if content else tmp_path / "download.zip")


@pytest.mark.parametrize(
    ("files", "played"),
    [
        ({"MINE.PY": MINE, "mine (3).py": OTHER}, "MINE.py"),
        ({"mine (10).py": MINE, "mine (9).py": OTHER, "before.py": OTHER}, "mine (10).py"),
        ({"mine.py.txt": MINE, "before.py": OTHER}, "mine.py"),
        ({"mine.py": MINE, "old/mine.py": OTHER}, "mine.py"),
        ({"a/mine.py": MINE, "a.zip": zipped({"mine.py": MINE})}, "mine.py"),
        ({"smart.py": MINE, "run.py": b"import smart"}, "smart.py"),
        ({"smart.py": MINE, "mine.ipynb": notebook(OTHER.decode())}, "smart.py"),
        ({"smart.py": MINE, "broken.zip": b"PK"}, "smart.py"),
    ],
)
def test_the_file_that_is_played(ada, files, played):
    one = ada(files)
    assert one.files[0] == (played, MINE)
    assert all(name in " ".join(one.notes) for name in list(files)[1:])


def test_modules_and_data_keep_their_places(ada):
    files = {"smart.py": b"from kit import base\n" + MINE, "kit/base.py": OTHER, "kit/t.csv": b"1"}
    one = ada({f"work/{name}": content for name, content in files.items()} | {"x.txt": b""})
    assert one.files == tuple(files.items())
    assert one.notes == ("Kept for the strategy to read: work/kit/t.csv.", "Not played: x.txt.")


@pytest.mark.parametrize("names", [("a.py", "b.py"), ("new/mine.py", "old/mine.py")])
def test_a_tie_is_not_guessed(ada, names):
    problem = ada(dict(zip(names, (MINE, OTHER), strict=True))).problem
    assert f"{names[0]} and {names[1]}" in problem
    assert "Call one of them mine.py" in problem


@pytest.mark.parametrize("source", [MINE + b"def (", b"(" * 5000, b"x = " + b"1+" * 50_000 + b"1"])
def test_a_file_that_does_not_parse_is_still_played(ada, source):
    assert ada({"smart.py": source}).files == (("smart.py", source),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_notepads_encodings(ada, encoding):
    text = MINE.decode() + "# L'idée est de rester près de l'arche\r\n"
    expected = text.encode(encoding if encoding.startswith("utf-8") else "utf-8")
    assert ada({"mine.py": text.encode(encoding)}).files == (("mine.py", expected),)


def test_a_notebook_keeps_only_what_its_strategy_needs(ada):
    one = ada(
        {
            "helper.py": HELPER,
            "work.ipynb": notebook(
                "%matplotlib inline\n!pip list\nimport helper\nfrom functools import cache",
                "from noah_mesa import Strategy, sweep\nsweep?",
                "from __future__ import annotations",
                "RADIUS = 2; print('hello')\nTABLE = {}\nfor i in range(2):\n    TABLE[i] = i",
                "def fill():\n    TABLE[5] = 5\nfill()",
                "class Mine(Missing):\n    pass",
                "def (",
                "%%time\n@cache\ndef reach():\n    return RADIUS + helper.SPEED + len(TABLE)",
                "class Mine(Strategy):\n    def far(self):\n        runs = reach()\n"
                "        return runs",
                "class Later(Mine):\n    pass",
                "runs = sweep(Mine)\nruns.plot()",
                "def score():\n    return sweep(Mine)\nfor RADIUS in (8, 9):\n    score()",
                "%%bash\nls",
            ),
        }
    )
    (name, script), helper = one.files
    assert (name, helper, one.member) == ("mine.py", ("helper.py", HELPER), "Mine")
    assert b"print" not in script
    names = {}
    exec(script.replace(b"import helper", b"class helper: SPEED = 1"), names)
    assert names["Mine"].far(None) == 6
    assert "runs" not in names
    assert "Code cell 7 was skipped for a syntax error." in one.notes
    assert any("sets RADIUS" in note for note in one.notes)


def test_the_last_strategy_of_a_notebook_is_played(ada):
    cells = "class A(Brain): ...", "class B(A): ...", "class World(NoahModel): ..."
    one = ada({"work.ipynb": notebook(*cells, "class Tool: ...\nclass Saw(Tool): ...")})
    assert one.member == "B"
    assert "Of its strategies, B was played." in one.notes


def test_cells_that_write_files(ada):
    cells = [f"%%writefile {name}\n{HELPER.decode()}" for name in ("helper.py", "../bob/mine.py")]
    cells += ["%%writefile mine.py\nimport helper", f"%%writefile -a mine.py\n{MINE.decode()}"]
    one = ada({"work.ipynb": notebook(*cells, OTHER.decode())})
    assert one.files == (("mine.py", USES_HELPER), ("helper.py", HELPER))
    assert "Code cell 2 was skipped" in one.notes[0]


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"nbformat": 4}', b"[" * 100_000, b""])
def test_a_damaged_notebook(ada, content):
    assert "it is no notebook" in ada({"work.ipynb": content}).problem


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def patched(data, offset, value):
    """With other bytes in the zip's directory entry for its first file."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"mine.py": MINE})


HOSTILE = {
    "up": (lambda: zipped({"../bob/mine.py": MINE}), "leads out"),
    "absolute": (lambda: zipped({"/mine.py": MINE}), "leads out"),
    "backslashes": (lambda: zipped({"a\\..\\..\\mine.py": MINE}), "leads out"),
    "drive": (lambda: zipped({"C:mine.py": MINE}), "leads out"),
    "nul": (lambda: zipped({"mine.py#x": MINE}).replace(b"#x", b"\0x"), "leads out"),
    "link": (lambda: zipped([(link("mine.py"), "../bob/mine.py"), ("b.py", MINE)]), "links"),
    "twice": (lambda: zipped([("mine.py", MINE), ("mine.py", OTHER)]), "two files"),
    "both": (lambda: zipped({"mine.py": MINE, "mine.py/a": b""}), "both a file and a folder"),
    "long": (lambda: zipped({"a" * 5000 + ".py": MINE}), "too long"),
    "cut": (lambda: zipped({"mine.py": MINE})[:-30], "cut short"),
    "encrypted": (lambda: patched(zipped({"mine.py": MINE}), 8, b"\1"), "encrypted"),
    "bzip2": (lambda: zipped({"mine.py": MINE}, zipfile.ZIP_BZIP2), "compression"),
    "large": (lambda: zipped({"mine.py": b"#" * 5_000_000}), "at most 1 MB"),
    "lying": (lambda: patched(zipped({"mine.py": b"#" * 5_000_000}), 24, b"\1\0\0\0"), "damaged"),
    "deep": (lambda: nested(5), "nested"),
    "many": (lambda: b"PK\x01\x02" * 100_001, "100,000 files"),
    "empty": (lambda: zipped({}), "empty"),
}


@pytest.mark.parametrize("case", HOSTILE)
def test_a_bad_archive_costs_only_its_own_row(ada, case):
    make, cause = HOSTILE[case]
    assert cause in ada({"work.zip": make()}).problem


def test_bad_members_of_the_class_zip(tmp_path):
    files = {"ada/mine.py": OTHER, "bob/mine.py": MINE, "cy/../bob/mine.py": OTHER}
    files |= {"../up.py": MINE, "/etc/root.py": MINE}
    found, strays = read_class(zip_of(tmp_path, patched(zipped(files), 16, b"\0\0\0\0")))
    assert [one.student for one in found] == ["ada", "bob", "cy"]
    assert "damaged" in found[0].problem
    assert found[1].files == (("mine.py", MINE),)
    assert "leads out" in found[2].problem
    assert len(strays) == 2


def test_what_was_zipped_by_accident_is_left_out(ada):
    files = {f".venv/lib/m{i}.py": MINE for i in range(600)} | {".git/HEAD": b""}
    files |= {f"data/{i}.csv": b"1" for i in range(600)}
    files |= {"smart.py": MINE, "big.bin": bytes(11_000_000), "talk.mp4": b"0"}
    one = ada({"work.zip": zipped(files)})
    assert (one.files[0], len(one.files)) == (("smart.py", MINE), 500)
    assert all(name in " ".join(one.notes) for name in (".venv", ".git", "big.bin", "talk.mp4"))


@posix
def test_links_and_fifos_give_nothing(tmp_path):
    path = folder_of(tmp_path, {"bob/mine.py": MINE, "cy/": b"", "di/": b"", "ed/": b""})
    (path / "ada").symlink_to("bob")
    (path / "cy/mine.py").symlink_to("../bob/mine.py")
    (path / "di/work").symlink_to("../bob")
    os.mkfifo(path / "ed/mine.py")
    (path / "flo.py").symlink_to("bob/mine.py")
    found = students(path)
    assert found.pop("bob").files
    assert list(found) == ["ada", "cy", "di", "ed", "flo"]
    assert all("not followed" in one.problem and not one.files for one in found.values())


@posix
def test_odd_names_become_plain_text(tmp_path):
    files = {"zo\udce9/mine.py": MINE, "zo\udce9/a\\..\n.csv": b"", "x.py:Mine/": b""}
    found = students(folder_of(tmp_path, files))
    assert list(found) == ["x.py%3AMine", "zo%E9"]
    assert list(dict(found["zo%E9"].files)) == ["mine.py", "a%5C..%0A.csv"]

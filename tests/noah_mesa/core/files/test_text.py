"""Bytes to text."""

import pytest

from noah_mesa.core.files.text import read_text

WESTERN = ["Löwe", "€", "µ", "Ñandú", "Ægir", "bœuf", "éléphant", "hyène", "Strauß", "lion"]
# In Windows-1252, a name of one letter could as well be Russian.
OTHERS = ["é", "ß", "œ", "ёж", "ά", "猫", "徊刚夸瓷徊刚夸", "🦄", "Łoś"]
SHAPES = [
    "{},2",
    "{},2\n",
    "{0},2\n{0}x,22\n",
    "species,population\n{},2\n",
    "# coding: cp1252\n{}",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_even_a_very_short_file_is_decoded_rightly(tmp_path, encoding):
    path = tmp_path / "short.csv"
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        for shape in SHAPES:
            path.write_bytes(shape.format(name).encode(encoding))
            assert read_text(path) == shape.format(name)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "волк лиса медведь"),
        ("gbk", "狐狸 兔子 狮子 老虎"),
        ("shift_jis", "オオカミ キツネ クマ"),
        ("cp1252", "léopard renard"),
        ("cp1252", "lobo búho oso araña"),
        ("utf-16-le", "Löwe волк"),
    ],
)
def test_a_table_from_any_of_these_windows_keeps_its_names(tmp_path, encoding, names):
    text = "name;count\r\n" + "".join(f"{name};191\r\n" for name in names.split())
    (tmp_path / "zoo.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "zoo.csv") == text


def test_an_accent_at_the_end_of_a_long_file_counts(tmp_path):
    text = "lion,2\n" * 100_000 + "Löwe,2"
    (tmp_path / "zoo.csv").write_bytes(text.encode())
    assert read_text(tmp_path / "zoo.csv") == text


def test_a_file_may_have_one_megabyte_and_no_more(tmp_path):
    path = tmp_path / "big.csv"
    path.write_bytes(b"x" * 1_000_000)
    assert len(read_text(path)) == 1_000_000
    path.write_bytes(b"x" * 1_000_001)
    with pytest.raises(ValueError, match=r"big\.csv: is over the limit of 1 MB"):
        read_text(path)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(99)), "is not a text file; save it as"),
        ("lion,2".encode("utf-16")[:-1], "is not a text file; save it as UTF-8"),
    ],
)
def test_what_holds_no_text_is_refused(tmp_path, data, words):
    path = tmp_path / "odd.csv"
    path.write_bytes(data)
    with pytest.raises(ValueError, match=f"odd.csv: {words}"):
        read_text(path)

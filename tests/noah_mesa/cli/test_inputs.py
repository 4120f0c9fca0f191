"""Each file of tests/inputs gives its right result."""

import csv
from pathlib import Path

import pytest

from noah_mesa import load_scenario

pytestmark = pytest.mark.usefixtures("inputs")


@pytest.mark.parametrize(
    "flags", ["course_map.json", "course_map_notepad.json", "--map_path course_map.json"]
)
def test_the_courses_map_counts_noah(noah, flags):
    game = noah.outcome(flags, rules="--rule rain_warning=5")
    assert (game["helpers"], game["populations"], game["ark"]) == (8, [2, 6, 20, 100], [150, 850])


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("species.csv", ["unicorn", "lion", "zebra", "rabbit"]),
        ("species_excel_de.csv", ["Einhorn", "Löwe", "Zebra", "Kaninchen"]),
    ],
)
def test_a_species_table_gives_names_and_populations(noah, file, names):
    game = noah.outcome(f"--species {file}")
    assert (game["names"], game["populations"]) == (names, [2, 6, 20, 1200])


def test_names_stay_text_in_the_summary_the_figures_and_the_csv(noah):
    status, out, _ = noah.small("--species species_formula.csv --out run")
    assert status == 0  # Matplotlib raises if it takes $zebra_$ for mathematics
    assert all(name in out for name in ["=1+1", "<b>lion</b>", "$zebra_$"])
    rows = csv.DictReader(Path("run/species.csv").read_text().splitlines())
    assert [row["name"] for row in rows] == ["'=1+1", "<b>lion</b>", "$zebra_$"]
    assert noah.outcome("--species run/species.csv")["names"] == ["=1+1", "<b>lion</b>", "$zebra_$"]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("bad_population.json", ["animals", "the third entry", "at least 2"]),
        ("bad_key.json", ["'helpres'", "Did you mean 'helpers'?"]),
        ("bad_both_counts.json", ["helpers and num_helpers disagree", "counts Noah"]),
        ("bad_huge.json", ["animals", "limit of 1,000,000 animals"]),
    ],
)
def test_a_bad_file_is_refused_in_the_same_words_as_in_python(noah, file, words):
    message = noah.refusal(f"run {file}")
    assert message.startswith(f"{file}: ")
    assert [word for word in words if word not in message] == []
    with pytest.raises(ValueError, match=file) as caught:
        load_scenario(file)
    assert str(caught.value) == message

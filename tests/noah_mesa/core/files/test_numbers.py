"""Numbers as people and spreadsheets spell them."""

import pytest

from noah_mesa.core.files.numbers import number_if_text


@pytest.mark.parametrize(
    "text",
    [
        *["1200", " +1200 ", "01200", "1200.0", "1200,00", "1.2E+03", "1,2e3"],
        *["1,200", "1.200", "1 200", "1\u00a0200", "1\u202f200", "1'200", "1_200"],
        *["1,200.00", "1.200,00"],
    ],
)
def test_spellings_of_a_whole_number(text):
    assert number_if_text("n", text, whole=True) == 1200


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.500", 1.5), ("1,5", 1.5), (".5", 0.5), ("0,125", 0.125), ("\u22123", -3)],
)
def test_spellings_where_a_fraction_is_allowed(text, value):
    assert number_if_text("n", text) == value


@pytest.mark.parametrize(("text", "whole"), [("2.000", True), ("2,000", True), ("1,500", False)])
def test_two_readings_are_never_guessed_between(text, whole):
    with pytest.raises(ValueError, match=f"^n: '{text}' is ambiguous: it could be .* or "):
        number_if_text("n", text, whole)


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1,2,3", "12 34", "2e", "2 km", "0x10", "9" * 200]
)
def test_other_text_is_left_for_the_checks(text):
    assert number_if_text("n", text) == text

"""Help, the version, and command lines that cannot be parsed."""

import re
from dataclasses import fields

import pytest

import noah_mesa
from noah_mesa.model.presets import PRESETS


@pytest.mark.parametrize("line", ["", "--help", "-h"])
def test_help_lists_the_commands(noah, line):
    status, out, _ = noah(line)
    assert status == 0
    assert re.findall(r"^    (\w+)", out, re.MULTILINE)[:2] == ["run", "dashboard"]


def test_help_for_run_lists_every_preset_and_rule(noah):
    out = noah("run --help").out
    names = [*PRESETS, *(rule.name for rule in fields(noah_mesa.Rules))]
    assert [name for name in names if f"\n  {name}" not in out] == []


def test_version(noah):
    assert noah("--version") == (0, f"noah-mesa {noah_mesa.__version__}\n", "")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rnu", "invalid choice: 'rnu'"),
        ("run --helprs 3", "Did you mean '--helpers'?"),
        ("run --helper=3", "Did you mean '--helpers'?"),
        ("run --num-helpers 3", "Did you mean '--num_helpers'?"),
        ("run --ark 5", "--ark: expected 2 arguments"),
        ("run corner large", "'large' is one argument too many"),
        ("run --animals 2 --species a.csv", "not allowed with"),
        ("dashboard --prot 1", "Did you mean '--port'?"),
    ],
)
def test_a_slip_gets_one_line(noah, line, words):
    assert words in noah.refusal(line)

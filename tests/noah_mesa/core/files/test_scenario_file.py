"""Reading JSON and TOML."""

import re

import pytest

from noah_mesa import Rules, Scenario, load_scenario

JSON = '{"helpers": 3,\n"animals": {"Löwe": 6},\n"rules": {"sight": 2.5}}\n'
TOML = '# small\nhelpers = 3\n[animals]\n"Löwe" = 6\n[rules]\nsight = 2.5\n'
EXPECTED = Scenario(helpers=3, populations=[6], names=["Löwe"], rules=Rules(sight=2.5))


@pytest.mark.parametrize(
    ("name", "text"), [("a.json", JSON), ("a.TOML", TOML), ("a.json.txt", JSON), ("a", TOML)]
)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_any_editor_gives_the_same_scenario(tmp_path, name, text, encoding, newline):
    (tmp_path / name).write_text(text, encoding=encoding, newline=newline)
    assert load_scenario(tmp_path / name) == EXPECTED


REFUSED = {
    "comma": ("a.json", '{"helpers": 3,}', "has a comma before a closing bracket"),
    "comment": ("a.json", "{\n// mine\n}", "line 2, near '// mine', has a comment"),
    "late comment": ("a.json", '{"helpers": 3 /* few */}', "has a comment"),
    "first comment": ("a.json", '# mine\n{"helpers": 3}', "has a comment"),
    "curly": ("a.json", "{\u201chelpers\u201d: 3}", "has a left double quotation mark"),
    "single": ("a.json", "{'helpers': 3}", "has a single quote"),
    "indented": ("a.toml", "\u00a0helpers = 3", "has a no-break space"),
    "trailing": ("a.toml", "helpers = 3\u200b", "has a zero width space"),
    "cut off": ("a.json", '{"helpers":\n', "is not valid JSON"),
    "invisible": (
        "a.toml",
        "seed = 1\nhelpers =\u00a03",
        r"'helpers =\xa03', has a no-break space",
    ),
    "unclosed": ("a.toml", "ark = [1,", "is not valid TOML"),
    "twice": ("a.json", '{"helpers": 3, "helpers": 4}', "'helpers': is given twice"),
    "list": ("a.json", "[2, 6]", "must hold names with values"),
    "deep": ("a.json", '{"ark": ' + "[" * 20 + "1" + "]" * 20 + "}", "nested too deeply"),
    "absurd JSON": ("a.json", "[" * 200_000, "nested too deeply"),
    "absurd TOML": ("a.toml", "a = " + "[" * 200_000, "nested too deeply"),
    "absurd key": ("a.toml", "a." * 200_000 + "a = 1", "nested too deeply"),
    "digits": ("a.json", '{"seed": ' + "9" * 5000 + "}", "thousands of digits"),
    "newer": ("a.json", '{"format": 2, "new": 1}', "format: must be 1, not 2. A newer noah-mesa"),
    "table": ("a.csv", "lion,2", "give a table with --species"),
    "code": ("a.py", "helpers = 3", "give a strategy with --strategy"),
    "yaml": ("a.yml", "helpers: 3", "not YAML"),
}


@pytest.mark.parametrize(("name", "text", "words"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name, text, words):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=f"{name}: .*{re.escape(words)}"):
        load_scenario(tmp_path / name)


@pytest.mark.parametrize("source", ["", None, {"helpers": 3}])
def test_a_source_must_be_a_name(source):
    with pytest.raises(ValueError, match="must be a file, a folder or a preset"):
        load_scenario(source)


def test_loading_a_scenario_runs_no_code(tmp_path):
    (tmp_path / "mine.py").write_text("raise RuntimeError")
    (tmp_path / "a.toml").write_text('helpers = 3\nstrategy = "mine.py"')
    assert load_scenario(tmp_path / "a.toml").helpers == 3

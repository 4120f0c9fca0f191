"""Finding a strategy by name, in a file, or as a callable."""

import sys

import pytest

from noah_mesa import Briefing, Greedy, Strategy, StrategyError
from noah_mesa.core.code import split_file_and_class
from noah_mesa.model.parameters import STRATEGY

load_strategy = STRATEGY.load

HEAD = "from noah_mesa import Greedy, Strategy\n"
TWO = HEAD + "class A(Strategy): pass\nclass B(A): pass\ndef team(briefing): return A(briefing)\n"


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("given", ["greedy", "Greedy", Greedy])
def test_a_built_in_strategy_has_one_name(given):
    loaded = load_strategy(given)
    assert (loaded.name, loaded.make) == ("greedy", Greedy)


def test_an_instance_is_refused_with_advice():
    with pytest.raises(ValueError, match="Give the class itself"):
        load_strategy(Strategy(Briefing._make([None] * len(Briefing._fields))))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_the_one_class_that_a_file_defines_is_found(file, mark):
    path = file(mark + HEAD + "class Mine(Greedy): pass\nAlias = Mine")
    assert load_strategy(path).make.__name__ == "Mine"


@pytest.mark.parametrize("member", ["A", "B", "team"])
def test_a_class_or_function_is_named_after_a_colon(file, member):
    assert load_strategy(f"{file(TWO)}:{member}").make.__name__ == member


def test_the_colon_of_a_windows_drive_names_no_class():
    assert split_file_and_class(r"C:\mine.py") == (r"C:\mine.py", "")
    assert split_file_and_class(r"C:\mine.py:A") == (r"C:\mine.py", "A")


@pytest.mark.parametrize(
    ("text", "member", "words"),
    [
        (HEAD, "", "defines no subclass"),
        (TWO, "", r"several subclasses of Strategy \(A, B\); name one, as .*mine.py:B"),
        (TWO, ":C", "'C' is not a strategy in this file. Choose from: A, B"),
    ],
)
def test_a_file_without_a_clear_strategy_is_refused(file, text, member, words):
    with pytest.raises(ValueError, match=f"mine.py: .*{words}"):
        load_strategy(f"{file(text)}{member}")


@pytest.mark.parametrize(
    ("text", "cause"), [("import no_such", ImportError), ("raise SystemExit", SystemExit)]
)
def test_a_file_that_fails_keeps_its_own_error(file, text, cause):
    before = list(sys.path)
    with pytest.raises(StrategyError, match=r"mine\.py could not be loaded") as caught:
        load_strategy(file(text))
    assert isinstance(caught.value.__cause__, cause)
    assert sys.path == before


def test_the_main_block_of_a_file_is_not_run(file):
    path = file(HEAD + "class A(Strategy): ran = False\nif __name__ == '__main__': A.ran = True")
    assert load_strategy(path).make.ran is False


def test_an_edit_counts_at_the_next_load(file):
    for edition in (1, 2):
        path = file(HEAD + f"class A(Strategy): edition = {edition}")
        assert load_strategy(path).make.edition == edition


@pytest.mark.parametrize(("module", "name"), [("kit", "kit.py"), ("kit.part", "kit/part.py")])
def test_each_folder_has_its_own_neighbours(file, module, name):
    for team in ("red", "blue"):
        file(f"TEAM = {team!r}", f"{team}/{name}")
        text = HEAD + f"from {module} import TEAM\nclass A(Strategy): team = TEAM"
        loaded = load_strategy(file(text, f"{team}/mine.py"))
        assert loaded.make.team == team
        assert list(dict(loaded.sources)) == ["mine.py", name]

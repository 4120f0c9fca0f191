"""Commands that are shown can be pasted, into each shell."""

import json
import subprocess
import sys

import pytest

from noah_mesa.core.shell import command

WORDS = ["helpers=2,8", "my best.py", r"C:\Users\me\a.py", "it's", "[1, 2]", "a&b", "", "李明.py"]
HARD = ['["a"]', "$(echo x)", "`x`", "50%", "end\\", "\\\\server\\share", "it's $5"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize("anywhere", [False, True])
def test_sh_gets_each_word_as_it_was(anywhere):
    echo = sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = command(*echo, *WORDS, *HARD, anywhere=anywhere)
    assert json.loads(subprocess.check_output(["sh", "-c", line])) == WORDS + HARD


def test_windows_gets_double_quotes_and_powershells_where_those_will_not_do(monkeypatch):
    portable = command(*WORDS, anywhere=True)
    monkeypatch.setattr(sys, "platform", "win32")
    expected = r"""helpers=2,8 "my best.py" "C:\Users\me\a.py" "it's" "[1, 2]" "a&b" "" 李明.py"""
    assert command(*WORDS) == portable == expected
    assert command("it's $5") == "'it''s $5'"

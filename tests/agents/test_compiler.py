"""Compiled code is kept from one process to the next, but never outlives an edit."""

import subprocess
import sys

FILES = {
    "sizes.py": "STEP = 1",
    "inner.py": "from agents.compiler import loop\n@loop\ndef inner(x): return x + 10",
    "middle.py": "from inner import *\n@loop\ndef middle(x): return inner(x)",
    "outer.py": (
        "from middle import loop, middle\nfrom sizes import STEP\n"
        "@loop\ndef outer(x): return middle(x) + STEP\n"
        "print(outer(0), len(outer.stats.cache_hits))"
    ),
}


def test_an_edit_of_a_called_loop_or_of_a_constant_takes_effect(tmp_path):
    def result_and_hits():
        words = [sys.executable, "-B", "outer.py"]
        return subprocess.check_output(words, cwd=tmp_path, text=True).split()

    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    assert [result_and_hits(), result_and_hits()] == [["11", "0"], ["11", "1"]]
    (tmp_path / "inner.py").write_text(FILES["inner.py"].replace("10", "200"))
    assert result_and_hits() == ["201", "0"]
    (tmp_path / "sizes.py").write_text("STEP = 2")
    assert result_and_hits() == ["202", "0"]

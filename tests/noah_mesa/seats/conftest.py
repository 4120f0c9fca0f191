import sys
from pathlib import Path

import pytest

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hand_in():
    def write(student, source, **others):
        (folder := Path("class", student)).mkdir(parents=True)
        for name, text in {"mine.py": source, **others}.items():
            (folder / name).write_text(text)
        return f"class/{student}/mine.py"

    return write

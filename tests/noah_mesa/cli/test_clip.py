"""`noah run --clip`."""

from pathlib import Path

import pytest
from PIL import Image

SMALL = "run --rule map_size=30 --rule rain_warning=8 --seed 1"


def test_it_saves_each_clip_beside_the_folder_and_changes_no_result(noah, no_figures):
    flags = "--seed 1 --clip game/a.html --clip b.GIF --frames 3 --out game"
    assert noah.outcome(flags) == noah.outcome("--seed 1")
    assert "strategy=planner, seed=1, map_size=30" in Path("game/a.html").read_text("utf-8")
    with Image.open("b.GIF") as gif:
        assert 2 <= gif.n_frames <= 3


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--clip game.png", "--clip: must name a .html or .gif or .mp4 file"),
        ("--clip game.mp4", "needs the program ffmpeg"),
        ("--clip game.gif --frames 0", "--frames"),
        ("--clip game.gif --colour-by species", "--colour-by"),
        ("--frames 5", "no effect without --clip"),
        ("--clip game.gif --gui", "no other output"),
    ],
)
def test_what_cannot_work_is_refused_before_the_game(noah, monkeypatch, flags, why):
    monkeypatch.setenv("PATH", "")
    assert why in noah.refusal(f"{SMALL} {flags}")
    assert list(Path().iterdir()) == []

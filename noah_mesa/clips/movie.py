"""A clip as a GIF or a video, drawn frame by frame with matplotlib."""

import io
import subprocess
import tempfile
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image

from noah_mesa.analysis import style
from noah_mesa.analysis.boards import LAND, key_of, land_picture, plot_board, plot_water
from noah_mesa.analysis.fonts import mend_texts
from noah_mesa.clips.content import Content
from noah_mesa.core.errors import InputError

# In inches.
_BOARD, _ASIDE, _GAP, _FOOT, _ROW = 4.6, 2.6, 0.15, 0.3, 0.21
_FAINT, _NIGHT = "#626a73", "#0a1845"
_LAST_FRAME_SECONDS = 2


def gif_of(content: Content) -> bytes:
    screen, last = _Screen(content, dpi=100), len(content.frames) - 1
    # With one palette for all, what stands still keeps its pixels, and the file stays small.
    samples = np.vstack([screen.picture(last * i // 7) for i in range(8)])
    palette = Image.fromarray(samples).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    colours = np.reshape(palette.getpalette() or [], (-1, 3))
    colours[colours.min(axis=1) > 248] = 255  # or the clip would be a grey box on a white slide
    palette.putpalette(colours.ravel().tolist())
    first, *others = (
        Image.fromarray(screen.picture(i)).quantize(palette=palette, dither=Image.Dither.NONE)
        for i in range(last + 1)
    )
    times = [round(1000 / content.frames_a_second)] * last + [1000 * _LAST_FRAME_SECONDS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others, duration=times, loop=0)
    return file.getvalue()


def mp4_of(content: Content) -> bytes:
    screen, last = _Screen(content, dpi=160), len(content.frames) - 1
    height, width, _ = screen.picture(0).shape
    source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {content.frames_a_second} -i -"
    # Slide programs want this pixel format, and it wants even sides.
    video = "-pix_fmt yuv420p -vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -movflags +faststart"
    with tempfile.TemporaryDirectory() as folder, Path(folder, "errors").open("w+") as errors:
        file = Path(folder, "clip.mp4")
        command = ["ffmpeg", "-loglevel", "error", *source.split(), *video.split(), str(file)]
        if _fed(command, (screen.picture(i).tobytes() for i in range(last + 1)), errors):
            errors.seek(0)
            raise InputError("ffmpeg", f"failed: {' '.join(errors.read().split())[-300:]}")
        return file.read_bytes()


def _fed(command: list[str], parts: Iterable[bytes], errors: Any) -> int:
    """Its exit status. All the frames at once would take gigabytes."""
    try:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors) as process:
            assert process.stdin
            process.stdin.writelines(parts)
    except BrokenPipeError:
        return 1
    return process.returncode


class _Screen:
    """What never changes is drawn once, and each frame goes on a copy of that."""

    def __init__(self, content: Content, dpi: int) -> None:
        self._content = content
        scenes = [scene for _, scene in content.frames]
        boards, (columns, rows) = scenes[0].boards, scenes[0].boards[0].size
        wide, high = (_BOARD * side / max(columns, rows) for side in (columns, rows))
        self._left = len(boards) * (wide + _GAP) + _GAP
        self._top = _FOOT + _BOARD
        self._width = max(6, self._left + _ASIDE)
        caption = textwrap.wrap(content.caption, int(13 * self._width), max_lines=3)
        self._clock = self._top + (0.42 if boards[0].title else 0.17)
        height = self._clock + 0.45 + 0.17 * len(caption)
        lines = len(content.legend) + max(len(one.facts) + len(one.gauges) for one in scenes) + 1
        self._row = min(_ROW, _BOARD / lines)

        figure = Figure((self._width, height), dpi)
        self._canvas, self._axes = FigureCanvasAgg(figure), []
        for i, board in enumerate(boards):
            box = np.array([_GAP + i * (wide + _GAP), self._top - high, wide, high])
            ax = figure.add_axes(
                tuple(box / (2 * [self._width, height])), facecolor=scenes[0].paper or LAND
            )
            if board.backdrop:
                land = land_picture(board.backdrop)[..., :3]
                ax.imshow(land, extent=(-0.5, columns - 0.5, rows - 0.5, -0.5))
            plot_board(ax, board.size, [], _BOARD)
            ax.set_title(board.title, size=10, loc="left")
            self._axes.append(ax)
        self._words = figure.add_axes((0, 0, 1, 1), xlim=(0, self._width), ylim=(0, height))
        self._words.set_axis_off()
        self._write(_GAP, height - 0.22, content.title, 60, size=12, weight="bold")
        for i, line in enumerate(caption):
            self._write(_GAP, height - 0.43 - 0.17 * i, line, len(line), color=_FAINT, size=9)
        for i, entry in enumerate(content.legend):
            key, y = key_of(entry.name, entry.colour, entry.shape), self._y_of(i)
            key.set_data([self._left + 0.1], [y])
            self._words.add_line(key)
            self._write(self._left + 0.27, y, entry.name, 32)
        self._bar(_GAP, 0.12, self._width - 2 * _GAP, "#dcdfe3")
        mend_texts(self._words)
        self._canvas.draw()
        self._blank = self._canvas.copy_from_bbox(figure.bbox)
        self._lasting = {one for ax in figure.axes for one in ax.get_children()}

    def picture(self, place: int) -> Any:
        """Red, green and blue, by y and x."""
        content, scene = self._content, self._content.frames[place][1]
        for ax, board in zip(self._axes, scene.boards, strict=True):
            if board.water_level:
                plot_water(ax, board.backdrop, board.water_level)
            if board.darkness:
                night: dict[str, Any] = {"color": _NIGHT, "alpha": 0.25 * board.darkness}
                ax.add_artist(Rectangle((0, 0), 1, 1, transform=ax.transAxes, **night))
            plot_board(ax, board.size, board.layers, _BOARD)
        self._write(_GAP, self._clock, content.clock(place), 100, size=10)
        self._bar(_GAP, 0.12, (self._width - 2 * _GAP) * place / max(1, len(content.frames) - 1))
        row = len(content.legend) + 1
        for i, (name, fact) in enumerate(scene.facts.items(), row):
            self._write(self._left, self._y_of(i), f"{name}:  {fact}", 36)
        for i, (name, value, (low, high)) in enumerate(scene.gauges, row + len(scene.facts)):
            self._write(self._left, self._y_of(i), name, 16)
            colour = style.GREEN if low <= value <= high else style.VERMILION
            self._bar(self._left + 1.1, self._y_of(i), 1.3, "#dcdfe3")
            self._bar(self._left + 1.1, self._y_of(i), 1.3 * value, colour)

        self._canvas.restore_region(self._blank)
        for ax in (*self._axes, self._words):
            for artist in [one for one in ax.get_children() if one not in self._lasting]:
                mend_texts(artist)
                ax.draw_artist(artist)
                artist.remove()
        return np.array(self._canvas.buffer_rgba())[..., :3]

    def _y_of(self, row: int) -> float:
        return self._top - (row + 0.5) * self._row

    def _write(self, x: float, y: float, text: str, most: int, **look: Any) -> None:
        text = text if len(text) <= most else f"{text[: most - 1]}…"
        look = {"size": min(9, 48 * self._row)} | look
        self._words.text(x, y, text, va="center", parse_math=False, **look)

    def _bar(self, x: float, y: float, length: float, colour: str = style.BLUE) -> None:
        self._words.add_artist(Rectangle((x, y - 0.035), length, 0.07, color=colour, lw=0))

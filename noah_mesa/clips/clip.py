"""`animate`, and the clip that it gives: a notebook shows it, and a file keeps it."""

import html
import shutil
from collections.abc import Sequence
from itertools import count as without_end
from os import PathLike
from pathlib import Path
from typing import Any

import mesa

from noah_mesa.clips.content import Content
from noah_mesa.clips.film import Film
from noah_mesa.clips.page import html_of
from noah_mesa.core.errors import InputError, say, shown
from noah_mesa.core.files.output import checked_output, write_whole
from noah_mesa.core.parameters import count
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.spec import MODELS, spec_of

_STEPS = 200  # for a model that may never end


class Clip:
    """End a notebook's cell with it to watch it, or call `save`."""

    def __init__(
        self, simulation: Simulation, film: Film, trails: bool = True, caption: str = ""
    ) -> None:
        spec, frames = simulation.spec, film.frames(trails)
        unit = spec.series.removesuffix("s").capitalize()
        length = None if simulation.model.running else frames[-1][0]
        changes = simulation.schedule.words
        caption = (caption or simulation.caption()) + (changes and f". Changes: {changes}")
        self._content = Content(spec.model_title, caption, unit, frames, length)

    def save(self, file: str | PathLike[str]) -> None:
        """Write it as an .html, .gif or .mp4 file."""
        path = checked_file("file", file)
        if path.suffix.lower() == ".html":
            write_whole(path, self.page())
        else:
            from noah_mesa.clips.movie import gif_of, mp4_of

            write_whole(path, (gif_of if path.suffix.lower() == ".gif" else mp4_of)(self._content))

    def page(self) -> bytes:
        """What an .html file of it holds."""
        return html_of(self._content).encode()

    def _repr_html_(self) -> str:
        """In a frame of its own, so that neither its styles nor its ids meet those of the page."""
        page, title = html.escape(html_of(self._content)), html.escape(self._content.title)
        look = "width: 100%; height: 580px; border: 0"
        return f'<iframe title="{title}" style="{look}" srcdoc="{page}"></iframe>'

    def __repr__(self) -> str:
        return f'<a clip of {len(self._content.frames):,} frames; .save("clip.html") writes it>'


def animate(
    model: Any,
    steps: int | None = None,
    *,
    frames: int | None = None,
    trails: bool = True,
    colour_by: str | None = None,
    change_list: Sequence[str] | None = None,
) -> Clip:
    """Play a model, and return a clip of that. A notebook shows it, with a timeline.

        animate(NoahModel(seed=1)).save("game.gif")  # or game.html, or game.mp4

    It draws at most 10,000 of Noah's animals and eight of each flock. A kind of agent has trails
    only if there are at most 100 of it.

    Args:
        model: Noah's game, a model of the library, or any Mesa model. It is played on from where
            it stands, so that afterwards it has its results.
        steps: Play so many steps at most. By default a built-in model is played to its end, and
            any other for 200 steps or until it stops.
        frames: The most pictures that the clip may have. The default is 240.
        trails: False leaves out the lines behind the agents.
        colour_by: The attribute that colours the agents, or in Noah's game those of your own types.
        change_list: Changes to make as it plays, such as ["500: sight=10"].
    """
    if not isinstance(model, mesa.Model):
        advice = f". Make one first, as {model.__name__}()" if isinstance(model, type) else ""
        raise InputError("model", f"must be a Mesa model, not {shown(model)}{advice}")
    if not model.running:
        raise InputError("model", "has already ended. animate plays a model, so give it a new one")
    spec = spec_of(type(model))
    has_end = spec.name in MODELS or spec.declared.length
    most = count("steps", steps) if steps is not None else None if has_end else _STEPS
    film = Film(simulation := spec.simulation.of(spec, model, change_list), frames, colour_by)
    for _ in film.following(range(most) if most else without_end()):
        if not model.running:
            break
        simulation.step()
    for notice in simulation.schedule.notices(has_ended=True):
        say(notice)
    return Clip(simulation, film, trails)


def checked_file(field: str, given: object) -> Path:
    path = checked_output(field, given, ".html", ".gif", ".mp4")
    if path.suffix.lower() == ".mp4" and not shutil.which("ffmpeg"):
        problem = "an .mp4 file needs the program ffmpeg, which is not installed"
        raise InputError(field, f"{problem}. Install it, or name a .gif or .html file")
    return path

"""One HTML page that needs no other file, and its figures in a folder beside it."""

import re
from base64 import b64encode
from importlib.resources import files
from os import PathLike
from pathlib import Path

import jinja2
import pandas as pd

from agents.checks import InputError, unknown
from analysis import style
from noah_mesa.experiments.results import Results, runs_of
from noah_mesa.experiments.rows import VERSIONS
from noah_mesa.experiments.sections import Plot, Section, sections
from noah_mesa.experiments.spelling import spelled
from noah_mesa.experiments.summaries import noted_tables
from noah_mesa.files.output import beside, checked_output, write_whole

_MEDIA = {"png": "image/png", "svg": "image/svg+xml"}


def report(
    results: Results, out: str | PathLike[str] | None = None, *, figures: str = "png"
) -> pd.DataFrame:
    """Write the page for a results file or a table of runs, and return its first table.

    `out` is by default the results file's name with .html. `figures` is "png" or "svg".
    """
    if figures not in _MEDIA:
        raise InputError("figures", unknown("a format", figures, _MEDIA))
    runs = runs_of(results)
    page = checked_output("out", out or beside(results, ".html"), ".html")
    parts = list(sections(runs, noted_tables(results)))
    if not parts:
        raise InputError("results", "nothing to report yet; finish the experiment first")
    write_report(parts, runs, page, figures)
    return parts[0].table


def figure_folder(page: Path) -> Path:
    return page.with_name(f"{page.stem}-figures")


def write_report(parts: list[Section], runs: pd.DataFrame, page: Path, kind: str = "png") -> None:
    filled, names = [], set()
    for section in parts:
        pictures = []
        for plot in section.plots:
            name = re.sub(r"[^\w.-]+", "-", plot.name)[:100]
            while name.lower() in names:
                name += "_"
            names.add(name.lower())
            picture = _drawn(plot, section.caption, kind)
            write_whole(figure_folder(page) / f"{name}.{kind}", picture)
            address = f"data:{_MEDIA[kind]};base64,{b64encode(picture).decode()}"
            pictures.append((plot.name, address))
        texts = list(section.table.select_dtypes(exclude=["number", "bool"]))
        filled.append((section, spelled(section.table), texts, pictures))

    versions = ", ".join(
        f"{name} {' and '.join(map(str, runs[column].dropna().unique()))}"
        for column, name in VERSIONS.items()
        if column in runs
    )
    source = files(__package__).joinpath("report.html").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    html = template.render(title=page.stem, parts=filled, runs=f"{len(runs):,}", versions=versions)
    write_whole(page, html.encode(errors="replace"))


def _drawn(plot: Plot, caption: str, kind: str) -> bytes:
    return style.picture(lambda ax: style.captioned(plot.draw(ax=ax), caption), plot.size, kind)

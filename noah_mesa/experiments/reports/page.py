"""One HTML page that needs no other file, and its figures in a folder beside it."""

import re
from base64 import b64encode
from contextlib import suppress
from importlib.resources import files
from os import PathLike
from pathlib import Path

import jinja2
import pandas as pd

from noah_mesa.analysis import style
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.files.output import beside, checked_output, write_whole
from noah_mesa.core.spec import VERSIONS
from noah_mesa.experiments.reports.section import Plot, Section
from noah_mesa.experiments.reports.sections import sections
from noah_mesa.experiments.reports.spelling import spelled, text_columns
from noah_mesa.experiments.reports.summaries import noted_tables, spec_in
from noah_mesa.experiments.store.results import Results, load_results, runs_of

_MEDIA = {"png": "image/png", "svg": "image/svg+xml"}


def report(
    results: Results,
    out: str | PathLike[str] | None = None,
    *,
    figures: str = "png",
    outcome: str | None = None,
) -> pd.DataFrame:
    """Write a page of tables and figures, and return its first table.

    Args:
        results: A results file, or a table of runs.
        out: The page. By default it is the results file's name with .html.
        figures: "png" or "svg". They also go into a folder beside the page.
        outcome: What it shows. The default is `score`, or all that another model reports.
    """
    if figures not in _MEDIA:
        raise InputError("figures", unknown("a format", figures, _MEDIA))
    runs = runs_of(results)
    page = checked_output("out", out or usual_page(results), ".html")
    parts = list(sections(runs, noted_tables(results), outcome, series_in(results)))
    if not parts:
        raise InputError("results", "nothing to report yet; finish the experiment first")
    write_report(parts, runs, page, figures)
    return parts[0].table


def usual_page(results: Results) -> Path | None:
    return beside(results, ".html", ours=rb"<footer>[\d,]+ runs, played with")


def series_in(results: Results) -> pd.DataFrame | None:
    with suppress(InputError):  # it is a table, or has none
        return load_results(results, series=True)  # type: ignore[arg-type]
    return None


def figure_folder(page: Path) -> Path:
    return page.with_name(f"{page.stem}-figures")


def write_report(parts: list[Section], runs: pd.DataFrame, page: Path, kind: str = "png") -> None:
    filled, names, figures, earlier = [], set(), {}, _figures_of(page)
    for section in parts:
        pictures = []
        for plot in section.plots:
            name = re.sub(r"[^\w.-]+", "-", plot.name)[:100]
            picture = _drawn(plot, section.caption, kind)
            while name.lower() in names or _is_anothers(
                figure_folder(page) / f"{name}.{kind}", picture, earlier
            ):
                name += "_"
            names.add(name.lower())
            figures[figure_folder(page) / f"{name}.{kind}"] = picture
            address = f"data:{_MEDIA[kind]};base64,{b64encode(picture).decode()}"
            pictures.append((plot.name, address))
        filled.append((section, spelled(section.table), text_columns(section.table), pictures))

    versions = ", ".join(
        f"{name} {' and '.join(map(str, runs[column].dropna().unique()))}"
        for column, name in VERSIONS.items()
        if column in runs and runs[column].notna().any()
    )
    source = files(__package__).joinpath("report.html").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    title = f"{spec_in(runs).title}: {page.stem}"
    html = template.render(title=title, parts=filled, runs=f"{len(runs):,}", versions=versions)
    for file, data in (figures | {page: html.encode(errors="replace")}).items():
        write_whole(file, data)
    for file in earlier:
        # Not by name: where case does not count, a new figure may stand under its older name.
        if not any(file.samefile(new) for new in figures):
            file.unlink()


def _figures_of(page: Path) -> list[Path]:
    """Those of the page that is there now. It holds a copy of each, unlike a file of the user's."""
    with suppress(OSError):
        html, files = page.read_bytes(), figure_folder(page).iterdir()
        pictures = set(re.findall(rb';base64,([^"]+)', html))
        return [one for one in files if one.is_file() and b64encode(one.read_bytes()) in pictures]
    return []


def _is_anothers(file: Path, picture: bytes, earlier: list[Path]) -> bool:
    with suppress(OSError):
        return file.read_bytes() != picture and not any(map(file.samefile, earlier))
    return False


def _drawn(plot: Plot, caption: str, kind: str) -> bytes:
    return style.picture(lambda ax: style.captioned(plot.draw(ax=ax), caption), plot.size, kind)

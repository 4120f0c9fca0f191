"""What a report says of a discovery."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from noah_mesa.analysis import box_figures, box_words, discovery
from noah_mesa.analysis.box_figures import Numbered
from noah_mesa.analysis.discovery import Range, Sample, bounded
from noah_mesa.analysis.prim import Box, inside
from noah_mesa.experiments.reports.section import Plot, Section, section
from noah_mesa.experiments.reports.summaries import Tables, of_experiment

_TERMS = (
    "Coverage is the share of the runs that meet the condition which lie in a box. Density is the "
    "share of the runs in a box which meet it. The brackets hold 95% confidence intervals."
)


def sections(noted: Tables, runs: pd.DataFrame) -> Iterator[Section]:
    if "discover_words" not in noted:
        return
    ranges = [Range(*row) for row in noted["discover_ranges"].itertuples(index=False)]
    table = noted.get("discover", pd.DataFrame(columns=discovery.COLUMNS))
    boxes = discovery.boxes_in(table, ranges)
    cells = noted["discover_points"].to_numpy(float)
    sample, words = Sample(cells[:, :-1], cells[:, -1]), noted["discover_words"].iloc[0]
    sentences = [*words["sentences"], _TERMS if boxes else ""]
    plots = list(_plots(ranges, boxes, sample, words["where"]))
    own = of_experiment(runs, "discover")
    made = section("Discovery", sentences, table, "coverage", own, plots)
    yield replace(made, table=_in_words(ranges, boxes, sample))


def _in_words(ranges: list[Range], boxes: list[Box], fresh: Sample) -> pd.DataFrame:
    """A row for each box. If there is none, it shows where the search has looked."""
    if not boxes:
        searched = [(one.name, box_words.whole(one)) for one in ranges]
        return pd.DataFrame(searched, columns=["parameter", "searched"])
    rows = [
        (n, box_words.bounds(ranges, box), *map(box_words.with_interval, measures))
        for n, box in enumerate(boxes, 1)
        for measures in [discovery.measured(fresh, box)]
    ]
    return pd.DataFrame(rows, columns=["box", "where", "coverage", "density"])


def _plots(ranges: list[Range], boxes: list[Box], sample: Sample, where: str) -> Iterator[Plot]:
    def view(name: str, shown: Numbered, columns: list[int], own: Sample, among: str = "") -> Plot:
        title = f"Where {where}{among}"
        if len(columns) == 1:
            draw = partial(box_figures.plot_rate, ranges, shown, own, columns[0], title)
        else:
            draw = partial(box_figures.plot_runs, ranges, shown, own, columns[:2], title)
        return Plot(name, box_figures.SIZE, draw)

    numbered, matter = dict(enumerate(boxes, 1)), bounded(*boxes)
    if not boxes:
        if 0 < sample.met.mean() < 1:
            yield view("runs", {}, list(range(len(ranges))), sample)
    elif len(matter) <= 2:
        yield view("boxes", numbered, matter, sample)
    else:
        size = box_figures.bounds_size(numbered)
        yield Plot("bounds", size, partial(box_figures.plot_bounds, ranges, numbered))
        for number, box in numbered.items():
            # The two parameters that shut out most are drawn, among the runs that the rest let in.
            let_in = {c: inside(sample.points, _part(box, [c])).sum() for c in bounded(box)}
            columns = sorted(let_in, key=let_in.__getitem__)
            rest, others = _part(box, columns[2:]), [one for one in boxes if one is not box]
            kept = inside(sample.points, rest) & ~inside(sample.points, *others)
            among = f", among the runs in which {box_words.bounds(ranges, rest)}" if rest else ""
            among += ", leaving out those in another box" if others else ""
            own = Sample(sample.points[kept], sample.met[kept])
            yield view(f"box-{number}", {number: box}, columns, own, among)


def _part(box: Box, columns: list[int]) -> Box:
    return {side: limit for side, limit in box.items() if side.column in columns}

"""What a search for boxes has found, in sentences."""

from collections.abc import Sequence

from noah_mesa.analysis.discovery import Label, Range, Sample, Share, bounded, measured, spans
from noah_mesa.analysis.prim import MOSTLY, Box

_FEW = 20  # points. With fewer on one side of the condition, a small box could go unseen
_MOST_NAMES = 8


def found(where: str, ranges: Sequence[Range], boxes: list[Box], fresh: Sample) -> list[str]:
    coverage, density = measured(fresh, *boxes)
    holds = "mostly holds" if density.value >= MOSTLY else "holds more often, though not mostly,"
    if len(boxes) == 1:
        sentences = [f"The condition {where} {holds} where {bounds(ranges, boxes[0])}."]
    else:
        sentences = [f"The condition {where} {holds} in {len(boxes)} boxes."]
        sentences += [f"Box {n} is where {bounds(ranges, box)}." for n, box in enumerate(boxes, 1)]
    they, them = ("this box covers", "it") if len(boxes) == 1 else ("they cover", "them")
    sentences.append(
        f"In fresh runs at {len(fresh.met):,} points, {they} {with_interval(coverage)} of those "
        f"that meet the condition. Inside {them}, {with_interval(density)} of the runs meet it, "
        f"against {percent(fresh.met.mean())} of all."
    )
    if idle := [one.name for n, one in enumerate(ranges) if n not in bounded(*boxes)]:
        sentences.append(f"No bound is needed on {_listed(idle, 'or', _MOST_NAMES)}.")
    return sentences


def not_found(where: str, search: Sample, is_unconfirmed: bool) -> str:
    points, share = len(search.met), float(search.met.mean())
    if share in (0, 1):
        holds = "always holds" if share else "never holds"
        return f"No box was found: the condition {where} {holds} at the {points:,} points played."
    start = f"No box was found: the condition {where} holds in {percent(share)} of the runs"
    if is_unconfirmed:
        return f"{start}, and fresh runs did not confirm the box that the search had suggested."
    doubt = "A weak effect would need more samples to show."
    if min(share, 1 - share) * points < _FEW:
        few = "meet" if share < MOSTLY else "miss"
        doubt = f"But so few runs {few} it that a box may need more samples to show."
    return f"{start}, and does not seem to depend on these parameters. {doubt}"


def bounds(ranges: Sequence[Range], box: Box) -> str:
    return _listed([bound(ranges, box, column) for column in bounded(box)], "and")


def bound(ranges: Sequence[Range], box: Box, column: int) -> str:
    one, places = ranges[column], spans(ranges, box, column)
    low, high = places[0]
    if low == high:
        return f"{one.name} is {_listed([spelled(one.value(p)) for p, _ in places], 'or')}"
    least, most = spelled(one.value(low)), spelled(one.value(high))
    if low == one.low:
        return f"{one.name} is at most {most}"
    return f"{one.name} is {f'at least {least}' if high == one.high else f'from {least} to {most}'}"


def whole(one: Range) -> str:
    if one.is_ordered:
        return f"{spelled(one.value(one.low))} to {spelled(one.value(one.high))}"
    return _listed(list(map(spelled, one.choices)), "or")


def spelled(value: Label) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def with_interval(share: Share) -> str:
    return f"{percent(share.value)} ({percent(share.low)} to {percent(share.high)})"


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def _listed(words: list[str], last: str, most: int | None = None) -> str:
    if most and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))

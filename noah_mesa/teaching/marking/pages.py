"""The leaderboard, and each student's feedback. Each page is one file that needs no other."""

from collections import Counter
from math import isnan
from pathlib import Path
from urllib.parse import quote

import jinja2

from noah_mesa.core.errors import counted
from noah_mesa.teaching.marking.marking import Game, Marking, Result
from noah_mesa.teaching.marking.replays import replays_of

_SIDE_BY_SIDE = 3
_MOST_ERRORS = 5


def pages_of(marking: Marking, hide_names: bool) -> dict[Path, str]:
    folder, results = marking.folder, marking.results
    worst = {one.student: _worst(one) for one in results if not one.player.problem}
    finalists = _finalists(results)
    runs = [game.run for game in (*worst.values(), *(game for _, game in finalists))]
    clips = replays_of(runs, marking.contest.experiment, folder)

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    ends = [x for one in marking.scores.values() for x in (0, *one.mean[:3]) if not isnan(x)]
    digits = 3 if max(map(abs, ends)) < 10 else 1
    templates.filters |= {
        "number": lambda value: "" if isnan(value) else f"{value:,.{digits}f}",
        "along": lambda value: f"{100 * (value - min(ends)) / (max(ends) - min(ends) or 1):.1f}%",
        "counted": counted,
    }
    templates.globals |= {
        "title": marking.spec.model_title,
        "outcome": marking.outcome,
        "suite": marking.contest.label,
        "yardsticks": {name: marking.scores[name] for name in marking.yardsticks},
        "needed": marking.rule.needed(marking.means) if marking.rule else {},
        "clips": clips,
    }
    files = folder.pages_for(sorted(one.student for one in results))
    pages = {
        files[one.student]: templates.get_template("feedback.html").render(
            result=one,
            worst=worst.get(one.student),
            errors=Counter(one.score.errors).most_common(_MOST_ERRORS),
            trials=marking.trials,
            file=one.submission.file,
        )
        for one in results
    }
    links = {
        student: f"feedback/{quote(file.name, errors='replace')}" for student, file in files.items()
    }
    pages[folder.index] = templates.get_template("index.html").render(
        results=results,
        places={one.student: place for place, one in enumerate(results, 1)},
        ranges={one.student: _possible_ranks(one, results) for one in results},
        equals={one.student: _equals(one, results) for one in results},
        finalists=finalists,
        links=links,
        hide_names=hide_names,
    )
    return pages


def _worst(result: Result) -> Game:
    """A game that failed is the worst of all."""
    games = result.score.games
    return next((one for one in games if one.error), None) or min(games, key=lambda g: g.value)


def _finalists(results: list[Result]) -> list[tuple[Result, Game]]:
    """The best entries that have no fault, in the game in which they differ the most."""
    best = [one for one in results if not (one.verdict.faults or one.score.errors)][:_SIDE_BY_SIDE]
    games = zip(*(one.score.games for one in best), strict=True)
    same = max(games, key=lambda each: each[0].value - each[-1].value, default=())
    return list(zip(best, same, strict=True))


def _possible_ranks(result: Result, results: list[Result]) -> tuple[int, int]:
    """The best and the worst that it could have with other luck."""
    apart = [one.rank for one in results if one.student not in result.equals]
    above, below = sum(r < result.rank for r in apart), sum(r > result.rank for r in apart)
    return 1 + above, len(results) - below


def _equals(result: Result, results: list[Result]) -> str:
    """Their numbers on the page, as "2 to 5, 7"."""
    spans: list[list[int]] = []
    for place, one in enumerate(results, 1):
        if one.student in result.equals:
            if spans and spans[-1][-1] == place - 1:
                spans[-1].append(place)
            else:
                spans.append([place])
    words = (f"{s[0]} to {s[-1]}" if len(s) > 2 else ", ".join(map(str, s)) for s in spans)
    return ", ".join(words)

"""Checks and scores a class: from its submissions to a result for each student."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from math import nan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from noah_mesa.analysis.intervals import Interval
from noah_mesa.analysis.tournament import ranks_of
from noah_mesa.core.errors import InputError, say
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import DEFAULT, BoundSpec, spec_of
from noah_mesa.experiments.entries import submissions_in
from noah_mesa.experiments.reports.summaries import by_scenario, differences, ranked_by, standings
from noah_mesa.experiments.runner.pool import in_threads
from noah_mesa.experiments.runner.runner import progress_bar
from noah_mesa.experiments.runs import Player, Run
from noah_mesa.experiments.submitted import Copy, digest_of
from noah_mesa.experiments.tournament import Contest
from noah_mesa.seats.sandbox import BASIC, sandbox_with
from noah_mesa.submissions.submission import Submission
from noah_mesa.teaching.checker import Verdict, verdict_on
from noah_mesa.teaching.marking.folder import Folder
from noah_mesa.teaching.marking.grades import Grade, Rule
from noah_mesa.teaching.trials import Trial, trials_of

_LONGEST_CELL = 2000
_LOWEST_PASS = -2  # its place among the grades


class Game(NamedTuple):
    run: Run
    scenario: str
    value: float  # of the outcome. It is NaN if the game failed
    error: str


class Score(NamedTuple):
    """How an entry did, by the outcome that is marked."""

    mean: Interval
    scenarios: dict[str, float]
    games: list[Game]

    @property
    def errors(self) -> list[str]:
        return [game.error for game in self.games if game.error]


@dataclass
class Result:
    submission: Submission
    player: Player
    score: Score
    verdict: Verdict
    rank: int = 0
    grade: Grade | None = None
    #: Why the grade is lower than the score alone would make it.
    penalty: str = ""
    #: Those whose results differ from this one by no more than luck, and who have the same files.
    equals: tuple[str, ...] = ()
    identical: tuple[str, ...] = ()

    @property
    def student(self) -> str:
        return self.submission.student


class Marking:
    """Making it plays all that the folder lacks. `model` is the name of the setup's model."""

    def __init__(
        self,
        path: Path,
        folder: Folder,
        setup: Setup,
        model: str,
        rule: Rule | None,
        suite: str | None,
        sandbox: bool,
    ) -> None:
        self.folder, self.rule, self.spec, self._sandbox = folder, rule, setup.spec, sandbox
        # By these names, work is not played again because the download has another name.
        class_ = [replace(one, entry=f"{one.student}/") for one in submissions_in(path)]
        for secret in (path, Path(suite or ".")) if sandbox else ():
            sandbox_with(BASIC).require_out_of_reach(secret)
        suite = suite or ("marking" if "marking" in self.spec.suites else None)
        own = {"seed": folder.seed(setup.values.get("seed")), "out": folder.results}
        self.contest = Contest(class_, suite, sandbox, scenario=setup, **own)
        self.contest.draw_secrets()
        #: The built-in strategies that a grade goes by.
        self.yardsticks = self._yardsticks()
        imported = [name for one in self.contest.players for name in one.imports]
        if built_in := list(dict.fromkeys([*self.yardsticks, *imported])):
            self.contest.enter(built_in)

        self.trials = _trials(self.spec, model)
        verdicts = self._verdicts(class_)
        runs = self._runs = self.contest.played()
        self.outcome = ranked_by(runs, None)
        #: By the name of the entry.
        self.scores = {one.code.name: self._score(one) for one in self.contest.players}
        self.results = [
            Result(submission, player, self.scores[submission.entry], verdict)
            for submission, player, verdict in zip(
                class_, self.contest.players, verdicts, strict=False
            )
        ]
        self._rank()
        self._find_identical()
        for result in self.results if rule else ():
            self._grade(result)

    @property
    def means(self) -> dict[str, float]:
        return {name: score.mean.mean for name, score in self.scores.items()}

    def table(self) -> pd.DataFrame:
        """That of marks.csv. A student can make some texts as long as they like."""
        table = pd.DataFrame(
            {
                "rank": one.rank,
                "student": one.student,
                self.outcome: one.score.mean.mean,
                "low": one.score.mean.low,
                "high": one.score.mean.high,
                "grade": one.grade and one.grade.name,
                "faults": one.verdict.titles,
                "identical": "; ".join(one.identical),
                "imports": ", ".join(one.player.imports),
                "failures": len(one.score.errors),
                "error": next(iter(one.score.errors), ""),
                "notes": " ".join([one.penalty, *one.submission.notes]).strip(),
            }
            for one in self.results
        )
        return table.map(lambda cell: cell[:_LONGEST_CELL] if isinstance(cell, str) else cell)

    def _yardsticks(self) -> list[str]:
        named = [self.spec.declared.baseline, *(self.rule.strategies if self.rule else ())]
        return list(dict.fromkeys(filter(None, named)))

    def _verdicts(self, class_: list[Submission]) -> list[Verdict]:
        experiment, trials = self.contest.experiment, list(self.trials.values())
        spec = spec_of(trials[0].model) if trials else self.spec
        judge = partial(verdict_on, trials, spec, self._sandbox)

        unplayable = {one.code.name for one in self.contest.players if one.problem}

        def verdict(one: Submission) -> Verdict:
            if one.entry in unplayable or not trials:
                return Verdict([], [])
            name = digest_of(one.files, one.member, experiment.maker.model_hash, str(self._sandbox))
            return self.folder.kept(f"check-{name}", Verdict, partial(judge, one))

        workers = experiment.options.workers if self._sandbox else 1
        found = in_threads(verdict, class_, workers)
        return list(progress_bar(experiment.options, found, len(class_), "check"))

    def _of(self, *entries: str) -> pd.DataFrame:
        """Their runs, with each entry known by its place among these."""
        places = {name: str(place) for place, name in enumerate(entries)}
        runs = self._runs.assign(strategy=self._runs["strategy"].astype(str).map(places))
        return runs[runs["strategy"].notna()]

    def _score(self, player: Player) -> Score:
        name, outcome = player.code.name, self.outcome
        rows = self._of(name)
        # Where a failure counts as the worst of all games, it must be so among the whole class.
        if pd.isna(self.spec.if_failed(outcome)):
            rows = rows.fillna({outcome: self._runs[outcome].min()})
        mean: Any = standings(rows).iloc[0]
        scenarios = by_scenario(rows).set_index("scenario")[outcome]
        played = rows.set_index(["scenario", "seed"])
        games = []
        for run in (run for runs in self.contest.runs(name, player) for run in runs):
            row: Any = played.loc[scenario := run.stored["labels"]["scenario"], run.seed]
            error = "" if pd.isna(row["error"]) else row["error"]
            games.append(Game(run, scenario, nan if error else row[outcome], error))
        in_order = {game.scenario: scenarios[game.scenario] for game in games}
        return Score(Interval(mean[outcome], mean["low"], mean["high"]), in_order, games)

    def _rank(self) -> None:
        ranks = ranks_of(pd.Series([one.score.mean.mean for one in self.results]))
        for result, rank in zip(self.results, ranks, strict=True):
            result.rank = rank
        self.results.sort(key=lambda result: result.rank)
        pairs = differences(self._of(*(one.submission.entry for one in self.results)))
        close = pairs[pairs["within_noise"].astype(bool)]
        for pair in zip(_places(close["strategy"]), _places(close["against"]), strict=True):
            one, other = (self.results[place] for place in pair)
            one.equals, other.equals = (*one.equals, other.student), (*other.equals, one.student)

    def _find_identical(self) -> None:
        """Among the files that were played. Blank lines and the ends of lines do not count."""
        owners: dict[bytes, dict[str, str]] = defaultdict(dict)
        for result in self.results:
            code = result.player.code
            for name, data in code.imported if isinstance(code, Copy) else ():
                if text := b"\n".join(filter(None, map(bytes.rstrip, data.splitlines()))):
                    owners[text][result.student] = name
        for result in self.results:
            shared = (files for files in owners.values() if result.student in files)
            others = ((who, name) for files in shared for who, name in files.items())
            result.identical = tuple(f"{w} ({name})" for w, name in others if w != result.student)

    def _grade(self, result: Result) -> None:
        assert self.rule
        if len(result.score.errors) == len(result.score.games):
            result.grade = self.rule.grades[-1]
            return
        grade = partial(self.rule.grade, result.score.mean.mean, self.means)
        earned = result.grade = grade()
        if result.verdict.faults:
            result.grade, why = self.rule.grades[-1], "the check has found a fault"
        elif unbeaten := [one for one in result.player.imports if not self._beats(result, one)]:
            result.grade = grade(_LOWEST_PASS)
            why = f"it imports the built-in {unbeaten[0]}, and does not clearly beat it"
        if result.grade != earned:
            result.penalty = f"The {self.outcome} would earn {earned.name}, but {why}."

    def _beats(self, result: Result, built_in: str) -> bool:
        lead = differences(self._of(result.submission.entry, built_in))
        return _places(lead["strategy"]) == [0] and not lead["within_noise"].iloc[0]


def _places(entries: pd.Series) -> list[int]:
    """The standings add words to an entry whose games broke the rules."""
    return [int(name.split()[0]) for name in entries]


def _trials(spec: BoundSpec, model: str) -> dict[str, Trial]:
    """A changed form of Noah's game has those of the usual one, as the students do."""
    try:
        return trials_of(spec_of(), DEFAULT) if spec.name == DEFAULT else trials_of(spec, model)
    except InputError:
        say("this model declares no trials, so nobody is checked for faults")
        return {}

"""Nobody has asked for the cache, so its runs count only if the user's code still gives them."""

from collections.abc import Callable, Iterator, Sequence

from noah_mesa.core.code import CodeParameter
from noah_mesa.core.errors import say
from noah_mesa.core.spec import BoundSpec
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.store import Store

Play = Callable[[list[Run]], Iterator[tuple[Run, Result]]]

_NOTICE = (
    "finished runs come from the cache, which assumes that a seed always gives the same run. "
    "out=False plays all anew"
)


class SpotChecks:
    def __init__(self, spec: BoundSpec, store: Store, play: Play) -> None:
        self._spec, self._store, self._play = spec, store, play
        self._repeats: dict[str, bool] = {}  # by the code that plays
        self._has_said = False

    def trusted(self, cached: Sequence[Run]) -> list[Run]:
        """Some runs of each piece of code are played again first."""
        groups: dict[str, list[Run]] = {}
        for run in cached:
            if _code_of(run) not in self._repeats and not self._is_built_in(run):
                groups.setdefault(_code_of(run), []).append(run)
        self._repeats |= dict.fromkeys(groups, True)
        sample = [run for runs in groups.values() for run in self._sample(runs)]
        for run, result in self._play(sample):
            stored = (one for _, one in self._store.versions(run.name).values())
            agrees = any(
                one.holds_for(run) and result.agrees_with(one, self._spec) for one in stored
            )
            if not agrees and self._repeats[_code_of(run)]:
                self._repeats[_code_of(run)] = False
                say(f"seed {run.seed} did not repeat its cached run, so such runs are played anew")
        trusted = [run for run in cached if self._repeats.get(_code_of(run), True)]
        if trusted and not self._has_said:
            self._has_said = True
            say(_NOTICE)
        return trusted

    def _sample(self, runs: list[Run]) -> list[Run]:
        """Spread over the combinations. Of each the rarest result, which luck seldom repeats."""
        combinations: dict[int, dict[str, list[Run]]] = {}
        for run in runs:
            _, result = next(iter(self._store.versions(run.name).values()))
            outcomes = result.outcomes | result.reported
            shown = [v for n, v in outcomes.items() if n != "seconds" and self._spec.repeats(n)]
            combinations.setdefault(id(run.stored), {}).setdefault(repr(shown), []).append(run)
        rarest = [min(alike.values(), key=len)[0] for alike in combinations.values()]
        count = min(len(rarest), max(2, len(runs) // 10))
        return [rarest[i * (len(rarest) - 1) // max(1, count - 1)] for i in range(count)]

    def _is_built_in(self, run: Run) -> bool:
        parameters = self._spec.parameters
        return not (run.model or run.replaced) and all(
            isinstance(one := parameters.get(name), CodeParameter) and one.is_built_in(code.name)
            for name, code in run.code.items()
        )


def _code_of(run: Run) -> str:
    return str(run.stored["hashes"])

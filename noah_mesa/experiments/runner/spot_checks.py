"""Nobody has asked for the cache, so its runs count only if the user's code still gives them."""

from collections.abc import Callable, Iterator, Sequence

from noah_mesa.core.code import CodeParameter
from noah_mesa.core.errors import say
from noah_mesa.core.spec import Spec
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.store import Store

Play = Callable[[list[Run]], Iterator[tuple[Run, Result]]]


class SpotChecks:
    def __init__(self, spec: Spec, store: Store, play: Play) -> None:
        self._spec, self._store, self._play = spec, store, play
        self._repeats: dict[str, bool] = {}  # by the code that plays
        self._has_said = False

    def trusted(self, cached: Sequence[Run]) -> list[Run]:
        """For each piece of code, it plays the first run again, and the last if that is unlike."""
        groups: dict[str, list[Run]] = {}
        for run in cached:
            if _code_of(run) not in self._repeats and not self._is_built_in(run):
                groups.setdefault(_code_of(run), []).append(run)
        self._repeats |= dict.fromkeys(groups, True)
        ends = {id(run.stored): run for runs in groups.values() for run in (runs[-1], runs[0])}
        for run, result in self._play(list(ends.values())):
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
            say("runs that an earlier call finished come from the cache; out=False plays all anew")
        return trusted

    def _is_built_in(self, run: Run) -> bool:
        parameters = self._spec.parameters
        return not (run.model or run.replaced) and all(
            isinstance(one := parameters.get(name), CodeParameter) and one.is_built_in(code.name)
            for name, code in run.code.items()
        )


def _code_of(run: Run) -> str:
    return str(run.stored["hashes"])

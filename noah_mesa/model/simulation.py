"""Noah's game being played. It keeps its own tables, by turn."""

from collections.abc import Collection
from typing import Any

from noah_mesa.core.declaration import Charts
from noah_mesa.core.simulation import Progress, Simulation
from noah_mesa.core.spec import Values
from noah_mesa.core.tables import Tables, require_attributes
from noah_mesa.core.things import fingerprint_of
from noah_mesa.model import summary
from noah_mesa.model.model import NoahModel
from noah_mesa.model.outcomes import TURN_REPORTERS
from noah_mesa.model.parameters import is_usual, values_in
from noah_mesa.model.transcripts import TRANSCRIPTS

_TRACK_ROWS = 500_000


class NoahSimulation(Simulation):
    model: NoahModel
    has_outcomes = True

    def record(
        self,
        track: bool = False,
        track_every: int | None = None,
        keep_tables: Collection[str] | None = None,
        **reporters: Any,
    ) -> None:
        """With `track` it keeps the helpers' tracks, at an interval that suits the game's size."""
        model, collector = self.model, self.model.game_collector
        every = track_every if track_every is not None else collector.track_every
        if track and every is None:
            every = model.scenario.track_interval(_TRACK_ROWS)
        require_attributes(model, reporters.get("model_reporters", {}))
        collector.add(every, **reporters)
        collector.keep(model, keep_tables)

    def tables_on_request(self) -> list[str]:
        taken = list(self.model.tables)  # a user's own collector may have one of these names
        return [name for name in TRANSCRIPTS if name not in taken]

    def play(self, steps: int | None = None, progress: Progress = iter) -> None:
        model = self.model
        with self._running():
            has_moments = not self.schedule.is_idle
            if steps or has_moments or type(model).run_model is NoahModel.run_model:
                turns = min(steps or model.turns, model.turns)
                model.game_collector.require_room(model, turns)
                for _ in progress(range(turns)):
                    self.schedule.make_due()
                    model.step()
            if self.spec.model and not steps:
                model.run_model()  # a subclass may have its own, or have put off the flood
        self.finish()

    def finish(self) -> None:
        """The game collects after every turn."""
        self._has_finished = True

    def collected(self, collector: object, model: object) -> None:
        """Its collectors number their own rows."""

    def outcomes(self) -> Values:
        """With the reporters of the what-ifs, and those of a subclass."""
        model, declared = self.model, self.spec.outcomes.items()
        found = {name: one.measure(model) for name, one in declared if one.measure}
        found |= self.reported(
            {
                n: r
                for n, r in model.game_collector.model_reporters.items()
                if n not in TURN_REPORTERS
            }
        )
        own = model.own_collector.latest(model) if model.own_collector else {}
        return found | {f"{n}_own" if n in found else n: value for n, value in own.items()}

    def fingerprint(self) -> str:
        """Its scene shows all that its own reporters measure."""
        return fingerprint_of(self.scene())

    def settled(self) -> Values:
        has_choice = "strategy" in self.spec.parameters
        own = {} if has_choice else {"strategy": self.model.strategy.name}
        return values_in(self.model.scenario) | own

    def passed_on(self) -> Values:
        played, asked = self.model.strategy, self.values.get("strategy")
        is_own = asked and is_usual(asked) and not is_usual(played)
        return super().passed_on() | ({"strategy": played.name} if is_own else {})

    def tables(self) -> Tables:
        return self.model.tables

    @property
    def clock(self) -> int:
        return int(self.model.steps)

    def charts(self) -> Charts:
        return []

    def details(self) -> Values:
        return summary.details(self.model)

    def caption(self) -> str:
        rules = self.model.scenario.rules if self.schedule.made else self.model.rules
        return summary.caption(self.model, rules)

    def pictures(self) -> dict[str, bytes]:
        from noah_mesa.model.figures import png_bytes  # matplotlib is slow to import

        return png_bytes(self.model)

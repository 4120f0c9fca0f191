"""One model being played. `noah run`, a worker, the page and a clip each hold one."""

import inspect
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from hashlib import sha256
from typing import Any, Self

import mesa

from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.code import line_with
from noah_mesa.core.collector import BaseCollector
from noah_mesa.core.data import is_data
from noah_mesa.core.declaration import Charts
from noah_mesa.core.errors import CodeError, InputError, counted, is_finite, unknown
from noah_mesa.core.hooks import Listener, heard_by
from noah_mesa.core.portrayal import Portrayal
from noah_mesa.core.recorder import Recorder
from noah_mesa.core.scene import Scene
from noah_mesa.core.schedule import Schedule
from noah_mesa.core.seeding import Seeding, dice_put_back, reseed, seed_shared_dice
from noah_mesa.core.setup import checked_changes
from noah_mesa.core.space import Space
from noah_mesa.core.spec import BoundSpec, Values, spelled
from noah_mesa.core.tables import Tables, measured, require_attributes
from noah_mesa.core.things import fingerprint_of, fingerprint_of_agents, is_plain

#: For a model that was given no `steps`, and declares no length.
MOST_STEPS = 10_000

Progress = Callable[[range], Iterable[int]]

_MESAS_OWN = ("steps", "time", "agent_id_counter")


class Simulation(Listener):
    """It builds its model once. Call `record`, then `play` or `step`, and then read the results."""

    model: Any
    _has_finished = False

    def __init__(
        self,
        spec: BoundSpec,
        values: Values,
        seed: int,
        model: Any = None,
        seeds_shared_dice: bool = True,
    ) -> None:
        """`values` are checked. They stay as they are, whatever the model does to a list."""
        self.spec, self.values, self.seed = spec, values, seed
        self.played = 0  # steps. A model may count its own, so this is not always Mesa's number
        self.given: Values = {}  # the copies of the values that the model has got
        self.recorder = Recorder()
        self._received: Values = {}  # by the constructors of its base classes
        self._named: set[str] = set()  # by those
        self._added: BaseCollector | None = None
        self._simulator: Any = None
        self._space: Space | None = None
        self._seeding: Seeding | None = None  # a model that its user has built is theirs to seed
        if model is None:
            if seeds_shared_dice:
                seed_shared_dice(seed)
            self._seeding = Seeding(seed)
            with self._running():
                self.given = {name: self._own(name, value) for name, value in values.items()}
                model = self._built(self.given)
        self.model = self.recorder.model = model
        held = getattr(model, "parameters", None)  # which a button or a step may replace
        self._at_start = {n: getattr(held, n) for n in spec.fields if hasattr(held, n)}
        self.recorder.end_step()
        self.schedule = Schedule(self, self._running)

    @classmethod
    def of(cls, spec: BoundSpec, model: Any, change_list: object = None) -> Self:
        """For a model that its user has built. The steps are counted on from where it stands."""
        changes = checked_changes(spec, change_list)
        if changes and changes[0].step < model.steps:
            played = counted(int(model.steps), "step")
            raise InputError(CHANGE_LIST.name, f"{changes[0]} is past: it has played {played}")
        simulation = cls(spec, {CHANGE_LIST.name: list(map(str, changes))}, model._seed, model)
        simulation.played = simulation.recorder.begun = int(model.steps)
        held = vars(model).get("simulator")
        if getattr(held, "model", None) is model and spec.takes_simulator:
            simulation._simulator = held
        return simulation

    def record(
        self,
        track: bool = False,
        track_every: int | None = None,
        keep_tables: Collection[str] | None = None,
        **reporters: Any,
    ) -> None:
        """Also collect these reporters in every step. They are as for `mesa.DataCollector`."""
        if track_every:
            raise self.spec.refusal("has no tracks. Give it agent reporters, for the table agents")
        if keep_tables:
            raise self.spec.refusal("has no notes or signals. Those are tables of Noah's game")
        if any(reporters.values()):
            require_attributes(self.model, reporters.get("model_reporters", {}))
            self._added = BaseCollector(**reporters)
            with self._running():
                self._added.collect(self.model)

    def tables_on_request(self) -> list[str]:
        """Those that this model lacks, and that `record` takes as `keep_tables`."""
        return []

    def play(self, steps: int | None = None, progress: Progress = iter) -> None:
        """To its end, or for so many steps. `progress` wraps their range, as `tqdm` does."""
        most = self.spec.length(self.values | self.settled() | {"steps": steps})
        with self._running():
            for _ in progress(range(most or MOST_STEPS)):
                if not self.model.running:
                    break
                self._step()
        if most is None and self.model.running:
            advice = "Give steps=100 (--steps 100), or have its step set self.running = False"
            raise self.spec.refusal(f"had not ended after {MOST_STEPS:,} steps. {advice}")
        self.finish()

    def step(self) -> None:
        with self._running():
            self._step()

    def finish(self) -> None:
        """A collector that has not collected during the last step does so now."""
        self._has_finished = True
        with self._running():
            for collector in self.recorder.uncollected():
                collector.collect(self.model)
        self.recorder.number_unheard_rows()

    # For changes in mid-run

    def fingerprint(self) -> str:
        """A hash of what can be seen of the model now. It is the same in any process."""
        with self._running(Listener()):
            is_own = not isinstance(self.spec.declared.scene, Portrayal | None)
            things = fingerprint_of(self.scene()) if is_own else fingerprint_of_agents(self.model)
        reported = self.recorder.latest(self._added).items()
        numbers = [str(v) for n, v in reported if is_plain(v) and self.spec.repeats(n)]
        held = [str(getattr(self.model, name)) for name in self.numbers()]
        return sha256(repr([things, numbers, held]).encode()).hexdigest()[:16]

    def reseed(self, seed: int) -> None:
        """Give it other luck from here on."""
        reseed(self.model, seed)
        if self._seeding:
            self._seeding.reseed_shared_dice(seed)
        if own := self.spec.declared.reseed:
            own(self.model, seed)

    def cell_at(self, x: float, y: float) -> Any:
        """What a button gets for a point of the first board."""
        space = self._space_drawn()
        return space.cell_at(x, y) if space else (round(x), round(y))

    def has_cell(self, cell: object) -> bool:
        if space := self._space_drawn():
            return space.has_cell(cell)
        match cell, self.scene().boards[0].size:
            case (int(x), int(y)), (width, height):
                return 0 <= x < width and 0 <= y < height
        return False

    # What came of it

    @property
    def notices(self) -> list[str]:
        """What its user should know, such as that it will not repeat elsewhere."""
        return [*self.notices_of_seeds, *self.schedule.notices(self._has_finished)]

    @property
    def notices_of_seeds(self) -> list[str]:
        return list(self._seeding.notices if self._seeding else ())

    def outcomes(self) -> Values:
        """Those that the spec measures, and the last row of the model's own reporters."""
        spec, model = self.spec, self.model
        found = {name: one.measure(model) for name, one in spec.outcomes.items() if one.measure}
        skipped = {*found, *(spec.declared.series_only or (lambda _: ()))(model)}
        found |= {n: v for n, v in self.recorder.latest(self._added).items() if n not in skipped}
        counted = {} if spec.declared.length else {"steps_played": self.played}
        return found | counted | found

    def reported(self, reporters: Mapping[str, Any]) -> Values:
        """What these further reporters give at the end. None is called twice for one moment."""
        rows = self._added.model_vars if self._added else {}
        with self._running(Listener()):
            rest = measured(self.model, {n: r for n, r in reporters.items() if n not in rows})
        return {name: rest[name] if name in rest else rows[name][-1] for name in reporters}

    def numbers(self) -> dict[str, str]:
        """For a model that reports nothing: reporters of its attributes that are numbers."""
        if self.has_outcomes:
            return {}
        names = (name for name, value in vars(self.model).items() if is_finite(value))
        own = [n for n in names if not (n[0] == "_" or n in _MESAS_OWN or self.spec.is_taken(n))]
        return {name: name for name in own if name not in self.spec.parameters}

    @property
    def has_outcomes(self) -> bool:
        own = (one for one in self.recorder.collectors if one is not self._added)
        measures = any(one.measure for one in self.spec.outcomes.values())
        return measures or any(one.model_reporters for one in own)

    def require_outcomes(self) -> None:
        if not self.has_outcomes:
            name = next(reversed(self.numbers()), "NAME")
            raise self.spec.refusal(
                "reports nothing. Give it a DataCollector with model reporters, or name an "
                f'attribute: model_reporters={{"{name}": "{name}"}} (--reporter {name})'
            )

    def settled(self) -> Values:
        """The parameters as the model had them once it was built, since it may have drawn them."""
        return dict(self._at_start)

    def passed_on(self) -> Values:
        """The parameters that it was not given, and that it has given to a base class by itself."""
        names = (pair for pair in self.spec.inherited.items() if pair[0] not in self.values)
        return {name: self._received[one] for name, one in names if one in self._received}

    def tables(self) -> Tables:
        return self.recorder.tables(self.spec.series)

    # What is shown

    @property
    def clock(self) -> int:
        """The steps that have been played."""
        return self.played

    def scene(self) -> Scene:
        draw = self.spec.declared.scene or Portrayal()
        with (
            self._running(Listener()),
            dice_put_back(self.model) if self.spec.model else nullcontext(),
        ):
            if isinstance(draw, Portrayal):
                return draw(self.model, self._space_drawn())
            return draw(self.model)

    def charts(self) -> Charts:
        """Those that the spec declares, or else one of all the reporters."""
        charts = self.spec.declared.charts
        every = [{name: name for name in self.recorder.columns()}]
        return (charts(self.model) if callable(charts) else charts) or every

    def summary(self) -> dict[str, str]:
        """The lines that `noah run` prints, by their labels."""
        return lines(self.model) if (lines := self.spec.declared.summary) else {}

    def details(self) -> Values:
        """What `noah run --json` prints beside the outcomes."""
        return {"strategy": self.model.strategy.name} if self.spec.has_strategies else {}

    def caption(self) -> str:
        """One line for a clip, which says how the run was played."""
        settled = self.settled().items()
        changed = {n: v for n, v in settled if v != self.spec.parameters[n].default}
        seed = {} if self.seed is None else {"seed": self.seed}
        return spelled(self.details() | seed | changed)

    def pictures(self) -> dict[str, bytes] | None:
        """The PNG files of a run folder, if not those of its scene and its charts."""
        return None

    # As the listener to Mesa

    def inheriting(
        self, model: object, init: Callable[..., None], arguments: Sequence[Any], keywords: Values
    ) -> None:
        if self.recorder.model is not None or type(model) is not self.spec.model_class:
            return
        _, *named = inspect.signature(init).parameters.values()
        by_place = (one.name for one in named if one.kind is one.POSITIONAL_OR_KEYWORD)
        given = dict(zip(by_place, arguments, strict=False)) | keywords
        for one in (one for one in named if one.name not in self._named):
            self._named.add(one.name)
            if one.name in given:
                self._received[one.name] = self._own(one.name, given[one.name])
            elif isinstance(one.default, list | dict):  # or one run would change it for the next
                keywords[one.name] = self._own(one.name, one.default)

    def starting(self, model: mesa.Model, keywords: Values) -> None:
        is_main = self.recorder.model is None and type(model) is self.spec.model_class
        if is_main:
            self.recorder.model = model
        if self._seeding:
            self._seeding.complete(keywords, is_main)

    def lent_seed(self) -> int | None:
        return self._seeding.lent_seed() if self._seeding else None

    def lent_generator(self) -> random.Random:
        return self._seeding.lent_generator() if self._seeding else random.Random()

    def collected(self, collector: mesa.DataCollector, model: object) -> None:
        self.recorder.collected(collector, model)

    def kept(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        return self.recorder.kept(row)

    def failed(self, collector: mesa.DataCollector, model: object, error: Exception) -> None:
        """A reporter that is only a name has no line in a traceback, so this finds its line."""
        for name in (one for one in collector.model_reporters.values() if isinstance(one, str)):
            if (
                isinstance(error, AttributeError)
                and inspect.getattr_static(model, name, self) is self
            ):
                known = [one for one in vars(model) if one[0] != "_"]
                problem = unknown("an attribute of the model", name, known)
                where = line_with(self.spec.model, name)
                raise CodeError(f"a reporter{where and f' ({where})'}: {problem}") from None

    # For the subclasses

    def _built(self, values: Values) -> Any:
        keywords = self.spec.keywords(values, self.seed)
        self._simulator = keywords.get("simulator")
        return self.spec.model_class(**keywords)

    def _own(self, name: str, value: object) -> object:
        """A copy of what the model might change: plain data, or an object that its page holds."""
        is_shared = is_data(value) or value is self.spec.given_defaults.get(name)
        return deepcopy(value) if is_shared else value

    def _step(self) -> None:
        """One that was given a simulator is played by that. One that makes its own drives it."""
        self.schedule.make_due()
        self.recorder.begun += 1
        if self._simulator:
            self._simulator.run_for(1)
        else:
            self.model.step()
        self.played += 1
        if self._added:
            self._added.collect(self.model)
        self.recorder.end_step()

    def _space_drawn(self) -> Space | None:
        """It is None for a model that draws its own scene."""
        if not isinstance(self.spec.declared.scene, Portrayal | None):
            return None
        if not (self._space and self._space.is_still_held):
            self._space = Space(self.model)
        return self._space

    @contextmanager
    def _running(self, listener: Listener | None = None) -> Iterator[None]:
        """Round each call of the model's code."""
        code = self.spec.model
        with heard_by(listener or self), code.importing() if code else nullcontext():
            yield
        if self._seeding and not listener:
            self._seeding.look_at_shared_dice()

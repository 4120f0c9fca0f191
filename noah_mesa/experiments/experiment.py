"""What an experiment is asked for, and the runs that this comes to."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from noah_mesa.core import fingerprint
from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.errors import InputError, say, shown, unknown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.files.text import user_path
from noah_mesa.core.ownership import replaced_methods
from noah_mesa.core.parameters import (
    OWN,
    Parameter,
    checked_settings,
    flattened,
    option,
    parameters_of,
    plain,
    settings_of,
)
from noah_mesa.core.setup import EXTRAS, Setup
from noah_mesa.core.snapshot import Snapshot, code_hash, model_label, snapshot_of
from noah_mesa.core.spec import Spec, Values, spec_of
from noah_mesa.core.tables import REPORTERS, checked_reporters
from noah_mesa.experiments.runner.worker import Run
from noah_mesa.experiments.values import listed, require_few_enough, span_or_list

#: What an experiment file may hold beside the fields of a scenario file.
IN_FILES = (*EXTRAS, "vary", "seeds", "timeout", "series_every", "tables", "out")
_SEED = Parameter("seed", int, 1, low=0, high=10**15)  # it must fit a spreadsheet's cell


@dataclass(frozen=True, kw_only=True)
class Options:
    """How the runs are played and kept. Each is a keyword, and one with help is a flag too."""

    out: Path = option(None, "the results file, new or to extend (default: results.db)")
    series_every: int = option(None, "also record every Nth step of each run", low=1, high=10**6)
    tables: list[str] = option((), "also keep these tables of each run, as species,helpers")
    timeout: float = option(None, "a run that takes more seconds fails", low=0.01)
    workers: int = option(None, "processes (default: one for each core)", low=1, high=1024)
    scheduler: Any = option(None, "play on the workers of the Dask scheduler at this address")
    progress: bool = True


OPTIONS = parameters_of(Options)
KEYWORDS = (*IN_FILES[1:], *OPTIONS, *REPORTERS)


@dataclass(frozen=True)
class Player:
    """A strategy with its settings, as plain data."""

    code: Snapshot
    settings: Values
    changed: Values  # the settings that are not at their default
    problem: str = ""  # why it cannot play at all


class Experiment:
    """From the keywords of a public function. They override the scenario or experiment file."""

    def __init__(
        self, name: str, seeds: int, /, scenario: Any = None, model_class: Any = None, **given: Any
    ) -> None:
        self.name = name
        if not isinstance(setup := scenario, Setup):
            setup = read_setup(scenario, model_class and spec_of(model_class), IN_FILES)
        self.spec: Spec = setup.spec
        own = {n.removeprefix(f"{OWN}.") for n, p in self.spec.parameters.items() if p.group == OWN}
        takes_none = own.difference(KEYWORDS)
        given = {n: value for n, value in given.items() if value is not None or n in takes_none}
        for clash in sorted(own.intersection(given, (*KEYWORDS, "steps"))):
            say(f"{clash}= is for the experiment. The model's own is parameters={{{clash!r}: ...}}")

        in_file = _varied(setup.values.get("vary")) if "vary" in setup.from_file else {}
        self._here = _varied(given.pop("vary", None))
        self.setup: Setup = setup.changed(given, extras=KEYWORDS)
        overridden = {
            *map(self._name, self._here),
            *self.setup.values.keys() - self.setup.from_file,
        }
        self.vary = {
            n: v for n, v in in_file.items() if self._name(n) not in overridden
        } | self._here

        first, count = self.setup.get(_SEED), self.setup.get(Parameter("seeds", int, seeds, low=1))
        require_few_enough(count)
        self.seeds = range(first, first + count)
        self.options = self._options()
        self.reporters = checked_reporters(**{n: self.setup.values.get(n) for n in REPORTERS})
        self._snapshots: dict[int, tuple[object, Snapshot]] = {}
        #: The settings of all the strategies that play, once `varied` has loaded those.
        self.settings: dict[str, Parameter] = {}

    def varied(self, read: Callable[..., Any] = listed) -> dict[str, Any]:
        """The values of each varied parameter, by its full name. This loads all the code."""
        found, parameters = {}, self.spec.parameters
        for spelling, given in self.vary.items():
            one = parameters.get(self._name(spelling), Parameter(self._name(spelling)))
            found[one.name] = read(spelling, given, one.is_list)
            if isinstance(one, CodeParameter):
                by_file = spelling not in self._here
                found[one.name] = [self.setup.load(one, v, by_file) for v in found[one.name]]
        if len(found) < len(self.vary):
            raise InputError("vary", "names one parameter twice; give all its values in one list")
        for name in found:
            for other in found.keys() & self.spec.outdated({name: True}):
                raise InputError("vary", f"{name} settles {other}; vary either")

        self.setup = self.setup.loaded(but=found)
        if isinstance(self.setup.strategy, CodeParameter):
            strategies = found.get("strategy") or [self.setup.values["strategy"]]
            self.settings = {n: one for each in strategies for n, one in settings_of(each).items()}
            require_distinct_and_known(
                [self.player(strategy) for strategy in strategies], self.setup
            )
        for spelling in self.vary:
            name = self._name(spelling)
            if name not in parameters and name.removeprefix("settings.") not in self.settings:
                if name in ("settings.seed", "settings.seeds"):
                    raise InputError(
                        "vary", "seeds are not varied: give their number, and the first"
                    )
                known = [*parameters, *self.settings]
                raise InputError("vary", unknown("a parameter", spelling, known))
        return found

    def space(self) -> dict[str, Any]:
        """For a search or a sample: a `Span` or a list for each varied parameter."""
        return self.varied(span_or_list)

    def require_allowed(self, space: Mapping[str, Any], setup: Setup) -> None:
        """Refuse a bad value or end of a range now, and not when a search happens on it."""
        firsts = {name: among[0] for name, among in space.items()}
        for name, among in space.items():
            for value in among:
                self.runs(setup.changed(firsts | {name: value}, "vary"), [])

    def parameter(self, name: str) -> Parameter:
        return self.spec.parameters.get(name) or self.settings[name.removeprefix("settings.")]

    def runs(
        self, setup: Setup, seeds: Iterable[int], player: Player | None = None, /, **labels: str
    ) -> list[Run]:
        """One for each seed. It is named by a hash of all that decides it, its code included."""
        values = {name: self._packed(name, value) for name, value in setup.checked().items()}
        if isinstance(setup.strategy, CodeParameter):
            player = player or self.player(setup.values["strategy"], setup.settings)
            values["strategy"] = player.code
        code = {name: value for name, value in values.items() if isinstance(value, Snapshot)}
        shown_as = self._defaults | values | {name: one.name for name, one in code.items()}
        stored = {
            "spec": self.spec.name,
            "labels": {"experiment": self.name, **labels, **self._model_label},
            "values": plain(shown_as),
            "hashes": {name: one.hash for name, one in code.items()} | {"model": self._code_hash},
            "settings": player.settings if player else {},
            "changed_settings": player and player.changed,
        }
        columns = self.spec.columns(stored["values"], {})
        for name in self.reporters["model_reporters"]:
            if name in (*columns, *stored["settings"]) or self.spec.is_taken(name):
                raise InputError("model_reporters", f"{name!r} is already a column; rename yours")
        identity = sha256(json.dumps(stored | {"values": columns}, sort_keys=True).encode())
        values |= {"settings": player.changed} if player else {}
        first = Run(
            "", stored, 0, self._model, values, self._library, getattr(player, "problem", None)
        )
        names = ((sha256(identity.digest() + b"%d" % seed).hexdigest(), seed) for seed in seeds)
        return [first._replace(name=name[:16], seed=seed) for name, seed in names]

    def player(self, strategy: Code, settings: Values | None = None) -> Player:
        given = self.setup.settings if settings is None else settings
        return player_of(self._packed("strategy", strategy), strategy, given)

    def _name(self, spelling: str) -> str:
        """A name that is no parameter of the model may be a setting of a strategy."""
        is_ours = spelling.strip() != "num_helpers" and self.setup.name_of(spelling)
        return is_ours or f"settings.{spelling.strip()}"

    def _options(self) -> Options:
        setup = self.setup
        if isinstance(tables := setup.values.get("tables"), str):
            names = [name.strip() for name in tables.split(",") if name.strip()]
            setup = setup.set("tables", names, setup.origins["tables"], KEYWORDS)
        options = Options(**{name: setup.get(one) for name, one in OPTIONS.items()})
        if options.workers and options.scheduler is not None:
            raise InputError("workers", "has no effect with a scheduler, which has its own")
        if options.out is None:
            if options.tables or options.series_every:
                say("tables and time series are kept only in a results file: give out='runs.db'")
            return options
        folder = setup.folder if "out" in setup.from_file else Path()
        return replace(options, out=folder / user_path(options.out))

    def _packed(self, name: str, value: Any) -> Any:
        """Code and other objects go to a worker as snapshots, and are known by their hash."""
        if _is_data(value):
            return value
        if id(value) not in self._snapshots:
            called = getattr(value, "__name__", None) or getattr(
                value, "name", type(value).__name__
            )
            code = value if isinstance(value, Code) else Code(str(called), value)
            self._snapshots[id(value)] = value, snapshot_of(name, code)  # kept, or its id may recur
        return self._snapshots[id(value)][1]

    @cached_property
    def _defaults(self) -> Values:
        own = [one for one in self.spec.parameters.values() if one.group == OWN]
        return {one.name: one.default for one in own if _is_data(one.default)}

    @cached_property
    def _model(self) -> Snapshot | None:
        return snapshot_of("model_class", self.spec.model) if self.spec.model else None

    @cached_property
    def _model_label(self) -> dict[str, str]:
        model = self.spec.model
        return {"model": model_label(model.make)} if model else {}

    @cached_property
    def _library(self) -> str:
        for method in replaced_methods(self.spec.folders):
            say(f"you replaced {method}, but the workers play the one in the file. Use a subclass")
        return fingerprint.of_folders(*self.spec.folders)

    @cached_property
    def _code_hash(self) -> str:
        return code_hash(self.spec)


def seed_by_seed(groups: list[list[Run]]) -> list[Run]:
    """So that an experiment that is part done already shows the whole picture.

    Each run stands once: a strategy that lacks a varied setting is the same for all its values.
    """
    return list({run.name: run for runs in zip(*groups, strict=True) for run in runs}.values())


def player_of(snapshot: Snapshot, strategy: Code, given: Mapping[str, Any]) -> Player:
    """Of the given settings, it takes those that this strategy has."""
    known, player = settings_of(strategy), Player(snapshot, {}, {})
    checked = checked_settings(strategy, {name: given[name] for name in given if name in known})
    for name, setting in known.items():
        value = getattr(checked, name)
        is_changed = name in given and (setting.default is MISSING or value != setting.default)
        try:
            player.settings[name] = plain(value)
        except TypeError:
            if is_changed:
                problem = "cannot be stored: use numbers, text, true or false, or lists of them"
                raise InputError("settings", f"{name}: {problem}") from None
        if is_changed:
            player.changed[name] = player.settings[name]
    return player


def require_distinct_and_known(players: list[Player], setup: Setup) -> None:
    """Each name must mean one strategy, and each setting must belong to some strategy."""
    hashes: dict[str, str] = {}
    for code in (player.code for player in players):
        if hashes.setdefault(code.name, code.hash) != code.hash:
            raise InputError("strategy", f"two different ones are called {code.name}; rename one")
    known = {name: None for player in players for name in player.settings}
    for name in () if any(player.problem for player in players) else setup.settings.keys() - known:
        raise InputError("settings", unknown("a setting of a strategy here", name, known))


def _varied(given: object) -> dict[str, Any]:
    if not (isinstance(given, Mapping | None) and all(isinstance(n, str) for n in given or ())):
        raise InputError("vary", f"must be names with lists or ranges, not {shown(given)}")
    return flattened(given or {})


def _is_data(value: object) -> bool:
    if isinstance(value, list | tuple | dict):
        return all(map(_is_data, value.values() if isinstance(value, dict) else value))
    return type(value) in (int, float, str, bool, type(None)) or getattr(value, "ndim", None) == 0

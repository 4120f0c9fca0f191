"""What an experiment is asked for: a model, what to vary in it, and how to run it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noah_mesa.analysis.twin_columns import CHANGE_AT, PRESS
from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.code import CodeParameter
from noah_mesa.core.data import flattened
from noah_mesa.core.errors import InputError, say, shown, unknown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.files.text import user_path
from noah_mesa.core.parameters import OWN, Parameter, option, parameters_of, settings_of
from noah_mesa.core.setup import EXTRAS, Setup
from noah_mesa.core.spec import Values, spec_of
from noah_mesa.core.tables import REPORTERS, agent_tables, checked_reporters
from noah_mesa.experiments.moments import Moments, moment_name, moments_of
from noah_mesa.experiments.runs import RunMaker, require_distinct_and_known
from noah_mesa.experiments.values import listed, require_few_enough

_OF_ANY = (*EXTRAS, "vary", "seeds", "timeout", "series_every", "tables", "out", CHANGE_AT, PRESS)
#: A model's own parameter keeps such a name. The longer one always means that of the sweep.
OF_A_SWEEP = {
    name: f"sweep_{name}" for name in ("points", "samples", "precision", "outcome", "max_seeds")
}
#: What an experiment file may hold beside the fields of a scenario file.
IN_FILES = (*_OF_ANY, *OF_A_SWEEP, *OF_A_SWEEP.values())
SEED = Parameter("seed", int, 1, low=0, high=10**15)  # it must fit a spreadsheet's cell


@dataclass(frozen=True, kw_only=True)
class Options:
    """How the runs are played and kept. Each is a keyword, and one with help is a flag too."""

    out: Path = option(None, "the results file, new or to extend (default: results.db)")
    series_every: int = option(None, "also record every Nth step of each run", low=1, high=10**6)
    tables: list[str] = option((), "also keep these tables of each run, as species,helpers")
    timeout: float = option(None, "a run fails after so many seconds of processor time", low=0.01)
    workers: int = option(None, "processes (default: one for each core)", low=1, high=1024)
    scheduler: Any = option(None, "play on the workers of the Dask scheduler at this address")
    retry: bool = option(False, "play the runs that failed again")
    progress: bool = True


OPTIONS = parameters_of(Options)
KEYWORDS = ("model_class", *_OF_ANY[1:], *OPTIONS, *REPORTERS)


class Experiment:
    """From the keywords of a public function. They override the scenario or experiment file."""

    def __init__(
        self, name: str, seeds: int, /, scenario: Any = None, model_class: Any = None, **given: Any
    ) -> None:
        if not isinstance(scenario, Setup):
            scenario, given = setup_of_call(scenario, model_class, given)
        in_file = _varied(scenario.values.get("vary"))
        self._varied_here = _varied(given.pop("vary", None))
        self.setup: Setup = _with_keywords(scenario, given, name == "sweep")
        self.spec = self.setup.spec
        for keyword in OF_A_SWEEP:
            if name != "sweep" and (key := key_of(self.setup, keyword)):
                raise InputError(self.setup.origins[key], "is only for a sweep")

        overridden = self.setup.values.keys() - self.setup.from_file
        overridden |= set(map(self._full_name, self._varied_here))
        self.vary = {
            n: values for n, values in in_file.items() if self._full_name(n) not in overridden
        }
        self.vary |= self._varied_here
        #: With these, the varied values take effect in mid-run.
        self.moments = self._moments(name)
        #: The settings of all the strategies that play, once `varied` has loaded those.
        self.settings: dict[str, Parameter] = {}

        first, count = self.setup.get(SEED), self.setup.get(Parameter("seeds", int, seeds, low=1))
        require_few_enough(count)
        self.seeds = range(first, first + count)
        self.reporters = checked_reporters(**{n: self.setup.values.get(n) for n in REPORTERS})
        #: With no results file its runs go to the user's cache, and with out=False nowhere.
        self.is_cached = "out" not in self.setup.values
        if self.setup.values.get("out") is False:
            self.setup = self.setup.without(["out"])
        self.options = _options(self.setup, agent_tables(**self.reporters))
        self.maker = RunMaker(name, self.spec, self.reporters["model_reporters"])

    def asked(self, keyword: str) -> object:
        """The value of one of `OF_A_SWEEP`, or None."""
        return self.setup.values.get(key_of(self.setup, keyword))

    def is_in_file(self, keyword: str) -> bool:
        return key_of(self.setup, keyword) in self.setup.from_file

    def varied(
        self,
        read: Callable[..., Any] = listed,
        more: Mapping[str, object] | None = None,
        more_by_file: bool = False,
    ) -> dict[str, Any]:
        """The values of each varied parameter, by its full name. This loads all the code.

        `more` is read as a part of `vary`.
        """
        vary = self.vary | dict(more or {})
        here = {*self._varied_here, *(() if more_by_file else more or ())}
        spellings = {self._full_name(spelling): spelling for spelling in vary}
        if len(spellings) < len(vary):
            raise InputError("vary", "names one parameter twice; give all its values in one list")
        found: dict[str, Any] = {}
        for name, spelling in spellings.items():
            for other in spellings.keys() & self.spec.outdated({name: True}):
                raise InputError("vary", f"{name} settles {other}; vary either")
            found[name] = None  # a setting is read once its strategy is loaded
            if parameter := self.spec.parameters.get(name):
                found[name] = read(spelling, vary[spelling], parameter)
            if isinstance(parameter, CodeParameter):
                by_file = spelling not in here
                found[name] = [self.setup.load(parameter, one, by_file) for one in found[name]]

        self.setup = self.setup.loaded(but=found)
        if isinstance(self.setup.strategy, CodeParameter):
            strategies = found.get("strategy") or [self.setup.values["strategy"]]
            players = [self.maker.player(one, self.setup.settings) for one in strategies]
            require_distinct_and_known(players, self.setup.settings)
            self.settings = {n: one for each in strategies for n, one in settings_of(each).items()}
        for name in found:
            if isinstance(file := self.spec.parameters.get(name), FileParameter):
                by_file = spellings[name] not in here
                found[name] = [self.setup.read(file, one, by_file) for one in found[name]]
        for name in spellings.keys() - self.spec.parameters.keys():
            if name.removeprefix("settings.") not in self.settings:
                known = [*self.spec.parameters, *self.settings]
                raise InputError("vary", unknown("a parameter", spellings[name], known))
            found[name] = read(spellings[name], vary[spellings[name]], self.parameter(name))
        return found

    def parameter(self, name: str) -> Parameter:
        return self.spec.parameters.get(name) or self.settings[name.removeprefix("settings.")]

    def require_allowed(self, space: Mapping[str, Any], setup: Setup) -> None:
        """Refuse a bad value or end of a range now, and not when a search happens on it."""
        firsts = {name: among[0] for name, among in space.items()}
        for name, among in space.items():
            for value in among:
                self.maker.runs(setup.changed(firsts | {name: value}, "vary"), seeds=[])

    def _moments(self, experiment: str) -> Moments | None:
        """This takes the step and the buttons' arguments out of `vary`."""
        setup, names = self.setup, {}
        for spelling in self.vary:
            if name := moment_name(setup, spelling):
                names[name] = spelling
        given = [name for name in (CHANGE_AT, PRESS) if name in setup.values]
        if experiment != "sweep" and (found := [*given, *names]):
            example = 'change_list=["500: sight=10"] (--change "500: sight=10")'
            problem = f"is only for a sweep. To make one change in every run, give {example}"
            raise InputError(setup.origins.get(found[0], found[0]), problem)
        overrides_file = CHANGE_AT in setup.from_file and names.get(CHANGE_AT) in self._varied_here
        if CHANGE_AT in given and CHANGE_AT in names and not overrides_file:
            raise InputError(CHANGE_AT, "is both given and varied; give all its steps in one list")
        varied = {name: self.vary.pop(spelling) for name, spelling in names.items()}
        return moments_of(setup, varied, bool(self.vary))

    def _full_name(self, spelling: str) -> str:
        """A name that is no parameter of the model may be a setting of a strategy."""
        name = None if spelling.strip() == "num_helpers" else self.setup.name_of(spelling)
        if name is None and spelling.strip().lower() in ("seed", "seeds", "rng"):
            raise InputError("vary", "seeds are not varied: give their number, and the first one")
        return name or moment_name(self.setup, spelling) or f"settings.{spelling.strip()}"


def key_of(setup: Setup, keyword: str) -> str:
    """Under which it has one of `OF_A_SWEEP`, or ""."""
    keys = {OF_A_SWEEP[keyword], keyword}.intersection(setup.values) - setup.spec.parameters.keys()
    return min(keys, key=lambda key: (key in setup.from_file, -len(key)), default="")


def setup_of_call(scenario: Any, model_class: Any, given: Values) -> tuple[Setup, Values]:
    """With the keywords other than `trust`, unless the model has a parameter of that name."""
    spec = model_class and spec_of(model_class)
    if spec and "trust" in spec.parameters:
        return read_setup(scenario, spec, IN_FILES), given
    others = {name: value for name, value in given.items() if name != "trust"}
    trust = Parameter("trust", bool).read(given.get("trust") or False)
    return read_setup(scenario, spec, IN_FILES, trust=trust), others


def _with_keywords(setup: Setup, given: Mapping[str, Any], is_sweep: bool) -> Setup:
    own = {name.removeprefix(f"{OWN}.") for name in setup.spec.own}
    # None means "not given", except to a parameter of the user's.
    takes_none = own.difference(KEYWORDS)
    given = {
        name: value for name, value in given.items() if value is not None or name in takes_none
    }
    for name in sorted(own.intersection(given, (*KEYWORDS, "steps"))):
        say(f"{name}= is for the experiment. The model's own is parameters={{{name!r}: ...}}")
    names = (*OF_A_SWEEP, *OF_A_SWEEP.values()) if is_sweep else ()
    if shared := [name for name in given if name in names and setup.name_of(name)]:
        for name in shared if len(shared) < len(given.keys() & names) else ():
            say(f"{name}= is the model's own. That of the sweep is {OF_A_SWEEP[name]}=")
    theirs = [name for name in given if name not in names and setup.name_of(name)]
    taken = {name.strip().lower() for name in theirs}  # as by a parameter `Points`
    return setup.changed(given, extras=(*KEYWORDS, *(n for n in names if n not in taken)))


def _options(setup: Setup, reported: Collection[str]) -> Options:
    if isinstance(tables := setup.values.get("tables"), str):
        setup = setup.changed({"tables": listed("tables", tables)}, extras=KEYWORDS)
    options = Options(**{name: setup.get(one) for name, one in OPTIONS.items()})
    options = replace(options, tables=list(dict.fromkeys([*options.tables, *reported])))
    if options.workers and options.scheduler is not None:
        raise InputError("workers", "has no effect with a scheduler, which has its own")
    if options.out is None:
        if options.tables or options.series_every:
            say("tables and time series are kept only in a results file: give out='runs.db'")
        return options
    folder = setup.folder if "out" in setup.from_file else Path()
    return replace(options, out=folder / user_path(options.out))


def _varied(given: object) -> dict[str, Any]:
    if not (isinstance(given, Mapping | None) and all(isinstance(n, str) for n in given or ())):
        raise InputError("vary", f"must be names with lists or ranges, not {shown(given)}")
    return flattened(given or {})

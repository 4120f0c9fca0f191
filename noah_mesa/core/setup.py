"""What a user asks for, from a file, flags and keywords. All overrides are made here."""

import re
from collections.abc import Collection, Mapping
from dataclasses import MISSING, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.changes import CHANGE_LIST, Change, parsed
from noah_mesa.core.code import CodeParameter
from noah_mesa.core.data import flattened, is_data, plain
from noah_mesa.core.errors import InputError, is_finite, pointing_at, shown, unknown
from noah_mesa.core.parameters import OWN, Parameter, checked_seed, checked_settings
from noah_mesa.core.spec import BoundSpec, Values

#: What any scenario file may hold beside parameters.
EXTRAS = ("model", "seed", "track_every", "keep_tables", "versions")
_GROUPS = ("rules", "settings", OWN)


@dataclass(frozen=True)
class Setup:
    spec: BoundSpec
    #: Only those that were given, by their full names: "helpers", "sight", "settings.patience".
    values: Values = field(default_factory=dict)
    #: For each, how to point a user at it: "map.json: animals", or "--helpers".
    origins: dict[str, str] = field(default_factory=dict)
    #: The values that are still those of a scenario file, and the folder in which that lies.
    from_file: frozenset[str] = frozenset()
    folder: Path = Path()
    #: Whether a value may name a data file. One from a page or a table of runs may not.
    opens_files: bool = False
    #: Whether the code that its scenario file names may run.
    is_trusted: bool = False

    def set(self, name: str, value: Any, origin: str, extras: Collection[str] = ()) -> Self:
        """With one value overridden. That of a group, as "rules", is added to what is there."""
        return self._with(self._read(name, value, origin, extras))

    def changed(
        self, given: Mapping[str, Any], source: str = "", extras: Collection[str] = ()
    ) -> Self:
        """With several overridden. `source` says where they stand, such as in which file."""
        new: dict[str, tuple[Any, str]] = {}
        spellings: dict[str, str] = {}
        for spelling, value in given.items():
            origin = f"{source}: {spelling.strip()}" if source else spelling
            if not self._is_known(spelling, extras):
                known = [name for name in (*self.spec.parameters, *extras) if "." not in name]
                what = "a field of a scenario or a parameter"
                raise InputError(source or "arguments", unknown(what, spelling, known))
            for name, found in self._read(spelling, value, origin, extras).items():
                if spellings.setdefault(name, spelling) != spelling and self._differ(
                    name, new, found
                ):
                    doc = self.spec.parameters[name].doc if name in self.spec.parameters else ""
                    problem = f"{spellings[name]} and {spelling} disagree ({name}: {doc}); keep one"
                    raise InputError(source or "arguments", problem)
                new[name] = found
        return self._with(new)

    def under(self, other: Self) -> Self:
        """With all that another was given in place of its own. A loaded default was not given."""
        names = [n for n in other.values if n in other.origins or n not in self.values]
        return self._with({n: (other.values[n], other.origins.get(n, n)) for n in names})

    def without(self, names: Collection[str]) -> Self:
        values = {name: value for name, value in self.values.items() if name not in names}
        return replace(self, values=values, from_file=self.from_file.difference(names))

    def without_settings(self) -> Self:
        return self.without([f"settings.{name}" for name in self.settings])

    def name_of(self, spelling: str) -> str | None:
        """The full name of the parameter that this spelling means, if any."""
        group, _, rest = (spelling := spelling.strip()).partition(".")
        if group == "settings" and rest and isinstance(self.strategy, CodeParameter):
            return spelling
        parameters, aliases = self.spec.parameters, self.spec.aliases
        within = rest if group in _GROUPS else spelling
        for name in (spelling, within, _plain(within), f"{_plain(within)}.enabled"):
            name = aliases.get(name, name)
            if name in parameters and (group not in _GROUPS or parameters[name].group == group):
                return name
        return f"{OWN}.{spelling}" if f"{OWN}.{spelling}" in parameters else None

    def get(self, parameter: Parameter) -> Any:
        """One checked value, or its default."""
        if self.values.get(parameter.name) is None:
            return self.values.get(parameter.name, parameter.default)
        return self.read(parameter, self.values[parameter.name], parameter.name in self.from_file)

    def read(self, parameter: Parameter, given: Any, by_file: bool) -> Any:
        with pointing_at(self.origins):
            if isinstance(parameter, FileParameter) and self.opens_files:
                return parameter.load(given, self.folder if by_file else Path())
            return parameter.read(given)

    def seed(self) -> int:
        """The one that was given, or else a new one."""
        with pointing_at(self.origins):
            return checked_seed(self.get(Parameter("seed", int)))

    @property
    def strategy(self) -> Any:
        """The parameter of that name, if the model has one."""
        return self.spec.parameters.get("strategy")

    @property
    def settings(self) -> Values:
        own = (name for name in self.values if name.startswith("settings."))
        return {name.removeprefix("settings."): self.values[name] for name in own}

    def checked(self) -> Values:
        """The values of the parameters, without the settings. This runs no code."""
        values = dict(self.spec.given_defaults)
        for name, parameter in self.spec.parameters.items():
            if name in self.values:
                values[name] = self.get(parameter)
            elif parameter.default is MISSING:
                raise InputError(name, f"has no default; give it a value, as --param {name}=VALUE")
        values.pop(CHANGE_LIST.name, None)
        if changes := self.changes():
            values[CHANGE_LIST.name] = list(map(str, changes))
        with pointing_at(self.origins):
            return self.spec.checked(values)

    def changes(self) -> list[Change]:
        """Those of its `change_list`, checked."""
        lines = self.get(CHANGE_LIST)
        with pointing_at(self.origins):
            return [self._within_list(one) for one in parsed(lines)]

    def checked_change(self, change: Change) -> Change:
        """With its full names and its checked values, as far as those need no model."""
        if change.kind == "press":
            if change.button not in (buttons := self.spec.buttons):
                raise InputError(
                    "button", unknown("a button of this model", change.button, buttons)
                )
            return replace(change, values=buttons[change.button].checked(change.values))
        if change.kind == "luck":
            return change
        [(spelling, given)] = change.values.items()
        if change.kind == "edit":
            number = Parameter(spelling, float).read(given)
            return replace(change, values={spelling: given if type(given) is int else number})
        if (name := self.name_of(spelling)) is None:
            known = [name for name in self.spec.parameters if not self.spec.why_fixed(name)]
            raise InputError("parameter", unknown("one that can change", spelling, known))
        if why := self.spec.why_fixed(name):
            raise InputError(spelling, f"cannot change in mid-run: {why}")
        value = (parameter := self.spec.parameters[name]).read(given)
        if not (is_data(value) or is_data(plain(value, lambda one: one))):
            raise InputError(spelling, "in mid-run it can only become a number, a text or a list")
        is_round = (
            parameter.kind is float and is_finite(value) and value % 1 == 0 and abs(value) < 1e9
        )
        return replace(change, values={name: int(value) if is_round else parameter.stored(value)})

    def loaded(self, but: Collection[str] = ()) -> Self:
        """With the data files and the code that it names loaded."""
        values = dict(self.values)
        for name, parameter in self.spec.parameters.items():
            if isinstance(parameter, FileParameter) and name in values and name not in but:
                values[name] = self.get(parameter)
            is_code = isinstance(parameter, CodeParameter) and name not in but
            if is_code and (given := self.get(parameter)) is not None:
                values[name] = self.load(parameter, given, by_file=name in self.from_file)
        return replace(self, values=values)

    def load(self, parameter: Any, given: Any, by_file: bool) -> Any:
        self.require_trusted(parameter, given, by_file)
        with pointing_at(self.origins):
            folder = self.folder if by_file else Path()
            return parameter.load(parameter.read(given), folder, self.spec.model)

    def require_trusted(self, parameter: CodeParameter, given: Any, by_file: bool) -> None:
        if by_file and not self.is_trusted:
            origin = self.origins.get(parameter.name) or self.origins.get("vary", parameter.name)
            parameter.require_built_in(parameter.read(given), origin)

    def arguments(self) -> Values:
        """All that one run is built from: checked, loaded, and with its strategy's settings."""
        self.checked()  # bad input is refused before any code is run
        values = self.loaded().checked()
        if isinstance(self.strategy, CodeParameter):
            with pointing_at(self.origins):
                checked_settings(values["strategy"], self.settings)
            values["settings"] = self.settings
        return values

    def _within_list(self, change: Change) -> Change:
        try:
            return self.checked_change(change)
        except InputError as error:
            raise InputError(CHANGE_LIST.name, f"after step {change.step}: {error}") from None

    def _is_known(self, spelling: str, extras: Collection[str]) -> bool:
        return bool(self.name_of(spelling)) or _plain(spelling) in (*extras, *self._groups)

    @property
    def _groups(self) -> list[str]:
        groups = {OWN, *(parameter.group for parameter in self.spec.parameters.values())}
        has_settings = isinstance(self.strategy, CodeParameter)
        return [name for name in _GROUPS if name in groups or (name == "settings" and has_settings)]

    def _read(
        self, spelling: str, value: Any, origin: str, extras: Collection[str]
    ) -> dict[str, tuple[Any, str]]:
        """Each full name that this stands for, with its value and its origin."""
        key = _plain(spelling)
        if key in extras:
            return {key: (value, origin)}
        if key not in self._groups:
            if (name := self.name_of(spelling)) is None:
                known = [name for name in self.spec.parameters if "." not in name]
                raise InputError(origin, unknown("a parameter", spelling, known))
            with pointing_at({name: origin}):
                values = self.spec.spelled_out(key if key in self.spec.aliases else name, value)
            return {name: (value, origin) for name, value in values.items()}

        members = self.spec.spelled_out(key, value).get(key) or {}
        if not isinstance(members, Mapping):
            raise InputError(origin, f"must be names with values, not {shown(value)}")
        found: dict[str, tuple[Any, str]] = {}
        for member, inner in (flattened(members) if key == "rules" else members).items():
            if (name := self.name_of(f"{key}.{member}")) is None:
                known = [n for n, one in self.spec.parameters.items() if one.group == key]
                what = "a rule" if key == "rules" else "a parameter of the model's own"
                raise InputError(origin, unknown(what, member, known))
            found[name] = inner, origin if key == "settings" else f"{origin}: {member.strip()}"
        return found

    def _differ(self, name: str, new: dict[str, tuple[Any, str]], found: tuple[Any, str]) -> bool:
        parameter = self.spec.parameters.get(name, Parameter(name))
        one, other = (self._with({name: given}).get(parameter) for given in (new[name], found))
        return None not in (new[name][0], found[0]) and bool(one != other)

    def _with(self, new: dict[str, tuple[Any, str]]) -> Self:
        values = {name: value for name, (value, _) in new.items()}
        origins = {name: origin for name, (_, origin) in new.items()}
        for name in (name for name in new if name.startswith("settings.")):
            origins["settings"] = origins[name]
        # To tune a group of rules is to ask for it, whatever a file says of its switch.
        switches = {f"{name.partition('.')[0]}.enabled" for name in new if "." in name}
        old = self.without({*new, *self.spec.outdated(values), *(switches & self.from_file)})
        given = {n: v for n, v in values.items() if v is not None or self._takes_none(n)}
        return replace(old, values=old.values | given, origins=self.origins | origins)

    def _takes_none(self, name: str) -> bool:
        """Elsewhere None means the default."""
        parameter = self.spec.parameters.get(name)
        return parameter.group == OWN if parameter else name.startswith("settings.")


def checked_changes(spec: BoundSpec, lines: object) -> list[Change]:
    """Of a `change_list` that stands by itself."""
    return Setup(spec).changed({CHANGE_LIST.name: lines}).changes()


def _plain(name: str) -> str:
    """A name without its style: Num Helpers, numHelpers and num-helpers are num_helpers."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()

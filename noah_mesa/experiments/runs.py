"""A run as a worker gets it. Its name is a hash of all that decides it, its code included."""

import json
from collections.abc import Collection, Iterable
from dataclasses import MISSING
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from noah_mesa.core.attachments import attached
from noah_mesa.core.code import Code, CodeParameter, called
from noah_mesa.core.data import is_data, plain
from noah_mesa.core.errors import InputError, unknown
from noah_mesa.core.fingerprint import of_folders
from noah_mesa.core.parameters import Parameter, checked_settings, settings_of
from noah_mesa.core.pickling import packed
from noah_mesa.core.setup import Setup
from noah_mesa.core.snapshot import Snapshot, model_hash, model_label, replacements, snapshot_of
from noah_mesa.core.spec import BoundSpec, Values

#: In a run's `stored`, if it has one.
FORK, POINT = "fork", "point"


class Fork(NamedTuple):
    """What a sweep with `change_at` does to a run. The run's `change_list` has it too."""

    step: int
    values: Values
    presses: dict[str, Values]  # each button's arguments


class Point(NamedTuple):
    """The row of a table of points that a run begins with."""

    table: str
    number: int  # from 1
    weight: float | None
    names: list[str]  # of the parameters that it sets


class Run(NamedTuple):
    name: str
    stored: dict[str, Any]  # its parameters, as the results file keeps them
    seed: int
    model: Snapshot | None  # None for a built-in one
    values: Values  # what it is built from, with a snapshot in place of any code
    library: str  # the hash of the spec's folders
    problem: str  # why it cannot be played at all
    folder: Path  # from which it was asked for
    replaced: bytes  # the methods of ours that the user has assigned to, if any
    watched: tuple[int, ...] = ()  # the steps for which its result has `pasts`
    twin: "Run | None" = None  # the same without its fork

    @property
    def code(self) -> dict[str, Snapshot]:
        """Beside the model's."""
        return {name: one for name, one in self.values.items() if isinstance(one, Snapshot)}

    @property
    def snapshots(self) -> list[Snapshot]:
        every = filter(None, [self.model, *self.code.values()])
        return [part for one in every for part in one.parts or [one]]

    @property
    def place(self) -> str:
        """A hash of the folders by which its code may find a file."""
        folders = str(self.folder), *(one.folder for one in self.snapshots)
        return sha256(repr(folders).encode()).hexdigest()[:12]


class Player(NamedTuple):
    """A strategy with its settings, as plain data."""

    code: Snapshot
    settings: Values
    changed: Values  # the settings that are not at their default
    problem: str = ""  # why it cannot play at all
    imports: tuple[str, ...] = ()  # the built-in strategies that its files build on


class RunMaker:
    """Takes each piece of code as it is now, once, and uses that for all the runs."""

    def __init__(self, experiment: str, spec: BoundSpec, reporters: Collection[str]) -> None:
        self._spec, self._reporters = spec, reporters
        self._labels = {"experiment": experiment}
        self._model = snapshot_of("model_class", spec.model) if spec.model else None
        if label := model_label(spec.model.make) if spec.model else spec.flag:
            self._labels["model"] = label
        self._library = of_folders(*spec.folders)
        self.model_hash = model_hash(spec, self._library)
        self._snapshots: dict[int, tuple[object, Snapshot]] = {}
        self._replaced = packed("a replaced method", one) if (one := replacements(spec)) else b""

    def runs(
        self,
        setup: Setup,
        seeds: Iterable[int],
        player: Player | None = None,
        fork: Fork | None = None,
        point: Point | None = None,
        **labels: Any,
    ) -> list[Run]:
        """One for each seed. A `player` takes the place of the setup's strategy."""
        values = setup.checked()
        files = attached(self._spec.parameters, values)
        values = {n: str(v) if n in files else self._packed(n, v) for n, v in values.items()}
        if isinstance(setup.strategy, CodeParameter):
            player = player or self.player(setup.values["strategy"], setup.settings)
            values["strategy"] = player.code
        stored = self._stored(values, player, labels) | ({FORK: fork._asdict()} if fork else {})
        stored |= {POINT: point._asdict()} if point else {}

        # By its columns, so that a default and the same value written out are one run.
        columns = self._spec.columns(stored["values"], {})
        identity = sha256(_in_order(stored | {"values": columns}).encode()).digest()
        for name in self._reporters:
            if name not in self._spec.parameters and self._spec.is_taken(name):
                raise InputError("model_reporters", f"{name!r} is already a column; rename yours")

        if player:
            values["settings"] = player.changed
        problem = player.problem if player else ""
        rest = self._model, values | files, self._library, problem, Path.cwd(), self._replaced
        return [Run(sha256(identity + b"%d" % s).hexdigest()[:16], stored, s, *rest) for s in seeds]

    def player(self, strategy: Code, settings: Values) -> Player:
        return player_of(self._packed("strategy", strategy), strategy, settings)

    def _stored(self, values: Values, player: Player | None, labels: Values) -> dict[str, Any]:
        code = {name: value for name, value in values.items() if isinstance(value, Snapshot)}
        every = self._spec.defaults | values | {n: one.name for n, one in code.items()}
        known = self._spec.parameters
        return {
            "spec": self._spec.name,
            "labels": self._labels | {name: label for name, label in labels.items() if label},
            "values": {n: known.get(n, Parameter()).stored(one) for n, one in every.items()},
            "hashes": {name: one.hash for name, one in code.items()} | {"model": self.model_hash},
            "settings": player.settings if player else {},
            "changed_settings": player.changed if player else None,
            **(player.code.identity if player else {}),
        } | ({"declared": own} if (own := self._spec.stored_outcomes) else {})

    def _packed(self, name: str, value: Any) -> Any:
        """Code and other objects go to a worker as snapshots, and are known by their hash."""
        if is_data(value):
            return value
        if id(value) not in self._snapshots:
            code = value if isinstance(value, Code) else Code(called(value), value)
            snapshot = snapshot_of(name, code, self._spec.parameters.get(name))
            self._snapshots[id(value)] = value, snapshot  # kept, or its id may recur
        return self._snapshots[id(value)][1]


def _in_order(stored: Values) -> str:
    """The order of the parameters is of no account. That within a dict which one is given is."""
    parts = {n: sorted(one.items()) if isinstance(one, dict) else one for n, one in stored.items()}
    return json.dumps(sorted(parts.items()))


def seed_by_seed(groups: list[list[Run]]) -> list[Run]:
    """So that an experiment that is part done already shows the whole picture.

    Each run stands once: a strategy that lacks a varied setting is the same for all its values.
    """
    return list({run.name: run for runs in zip(*groups, strict=True) for run in runs}.values())


def player_of(snapshot: Snapshot, strategy: Code, given: Values) -> Player:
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


def require_distinct_and_known(players: list[Player], settings: Collection[str]) -> None:
    """Each name must mean one strategy, and each setting must belong to some strategy."""
    hashes: dict[str, str] = {}
    for code in (player.code for player in players):
        if hashes.setdefault(code.name, code.hash) != code.hash:
            raise InputError("strategy", f"two different ones are called {code.name}; rename one")
    known = {name: None for player in players for name in player.settings}
    for name in settings:
        if name not in known and not any(player.problem for player in players):
            raise InputError("settings", unknown("a setting of a strategy here", name, known))

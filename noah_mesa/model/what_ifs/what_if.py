"""What a what-if can declare. `noah --help` loads every one, so import NumPy only in methods."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, ClassVar
from zlib import crc32

from noah_mesa.agents.geometry import Cell, Point
from noah_mesa.agents.observation import Briefing
from noah_mesa.core.declaration import Preset
from noah_mesa.core.scene import Backdrop, Circles
from noah_mesa.model.load import Load

if TYPE_CHECKING:
    from mesa.agent import AgentSet

    from noah_mesa.agents.compiler import Array
    from noah_mesa.agents.helper import Helper
    from noah_mesa.model.model import NoahModel


class WhatIf:
    """A change to the game. It is on whenever one of its rules is not at its default."""

    #: A frozen dataclass, whose fields become fields of `noah_mesa.Rules`.
    Rules: ClassVar[Any]
    #: What the dashboard's help says while it is on: its question, and how the game changes.
    about: ClassVar[str] = ""
    #: The number of its own stream of chance. By default that follows from its name.
    stream: int = 0
    #: If it breaks the game's rules, the words that stand beside every result.
    illegal: ClassVar[str] = ""
    presets: ClassVar[dict[str, Preset]] = {}
    #: Its reporters, each a share from 0 to 1: the column's name, and the words after "82%".
    shares: ClassVar[dict[str, str]] = {}
    #: What the summary of a game calls those, if not by the class's name.
    title: ClassVar[str] = ""
    #: Whether it shapes the world at the start, so that its rules cannot change in mid-game.
    is_fixed: ClassVar[bool] = False
    #: Whether a briefing then has a chart, for which a seat must load NumPy and Numba.
    gives_charts: ClassVar[bool] = False
    #: Whether it leaves alone one who walks on in a straight line, who then need not be asked.
    allows_rests = False

    def __init__(self, model: "NoahModel") -> None:
        self.model = model
        self.stream = self.stream or crc32(type(self).__name__.encode())
        self.random = model.dice.python_stream(self.stream)

    @classmethod
    def is_on(cls, rules: object) -> bool:
        return any(getattr(rules, rule.name) != rule.default for rule in fields(cls.Rules))

    @classmethod
    def settled(cls, rules: Any) -> dict[str, Any]:
        """The rules that it checks by itself, and any that follow from them, with their values."""
        return {}

    @classmethod
    def ark_cell(cls, rules: Any, given: Cell | None) -> Cell | None:
        """It may refuse the cell that was given, or choose one in place of the centre."""
        return given

    @classmethod
    def loads(cls, helpers: int, animals: int, rules: Any) -> list[Load]:
        """Any work of a turn that grows as a product of values. Too much of it is refused."""
        return []

    def briefed(self, briefing: Briefing) -> Briefing:
        """What a person is told: when it is new, and again whenever the rules change."""
        return briefing

    def starting_cells(self, species: list[int], cells: list[Cell]) -> list[Cell]:
        """For the first animals, which have these species and would otherwise get these cells."""
        return cells

    def switch_off(self) -> None:
        """Called if the rules are replaced in mid-game by some that do not have it."""

    def rules_changed(self) -> None:
        """Called if they are replaced by some that have it, before anyone is told."""

    def before_turn(self) -> None:
        """Called before step 1."""

    def after_looking(self) -> None:
        """Called in step 1, when each person has its `view` and nobody has signalled."""

    def order_people(self, people: "AgentSet") -> "AgentSet":
        """The order in which they take one of steps 1 to 4."""
        return people

    def limit_move(self, helper: "Helper", end: Point) -> Point:
        """Where a move of step 2 ends, which would otherwise end at `end`."""
        return end

    def before_animals(self) -> None:
        """Called in step 5, when the animals' dice are thrown and none has moved."""

    def order_animals(self, numbers: "Array") -> "Array":
        """The order in which they take step 5."""
        return numbers

    def share(self, column: str) -> float:
        """The present value of one of `shares`."""
        raise NotImplementedError(f"{type(self).__name__} must measure {column}")

    def circles(self) -> list[Circles]:
        """What the maps draw of it."""
        return []

    def animals_apart(self) -> dict[str, "Array"]:
        """The numbers of any animals that a clip gives a colour of their own, by what they are."""
        return {}

    def backdrop(self) -> Backdrop | None:
        """What they draw in place of the blank plain. Only new rules can change it."""
        return None

    def over(self, backdrop: Backdrop) -> Backdrop:
        """The backdrop of another what-if, with what this one adds."""
        return backdrop

    def water_level(self, turns: int) -> int:
        """How high the backdrop's water stands when so many turns have been played."""
        return 0

    def explored(self, person: int, before: int) -> "Array | None":
        """The cells of the backdrop that a person knew of before a turn, if not all."""
        return None

"""Parameters that depend on each other, and so need controls of their own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.controls import Control


@dataclass(frozen=True)
class World:
    """This one has none, so each parameter gets a plain control. Noah's game has a subclass."""

    parameters: ClassVar[Collection[str]] = ()
    #: The parts of a link that `from_link` reads together.
    in_link: ClassVar[Collection[str]] = ()
    #: The title of each fold that its controls stand in.
    folds: ClassVar[Mapping[str, str]] = {}
    #: What may be uploaded beside scenarios: the suffixes of each kind, and the largest size.
    files: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    most_bytes: ClassVar[int] = 0

    @classmethod
    def of(cls, values: Values) -> Self:
        """From checked values. It refuses those that are over the dashboard's limits."""
        return cls()

    @classmethod
    def from_link(cls, given: dict[str, str], spec: BoundSpec, faults: list[str]) -> Self:
        """The parts at fault are taken out of `given`."""
        return cls()

    def values(self) -> Values:
        return {}

    def query(self, spec: BoundSpec) -> Values:
        return {}

    def keywords(self, spec: BoundSpec) -> Values:
        """For the Python that the page shows."""
        return {}

    @staticmethod
    def flags(keywords: Values) -> list[str]:
        return []

    # Its controls. A value may be text, and one that is not given may be drawn from the seed.

    def has_control(self, name: str) -> bool:
        return False

    def parameter_of(self, control: str) -> str:
        """The one that a control sets."""
        return control

    def controls(self, spec: BoundSpec, seed: int, is_right: bool = False) -> list[Control]:
        return []

    def table(self) -> Values:
        """More for the prop `game` of browser/setup.vue."""
        return {}

    def suggestions(self) -> dict[str, str]:
        """For Explore."""
        return {}

    def value_of(self, control: str, seed: int) -> object:
        raise KeyError(control)

    def changed(self, control: str, value: object, seed: int) -> Self:
        raise KeyError(control)

    def with_file(self, name: str, data: bytes) -> tuple[Self, str]:
        """One of its `files`, and a word on what was read."""
        raise KeyError(name)

    def restored(self, fold: str, spec: BoundSpec) -> Self:
        return self

    def side_effects(self, before: Self, control: str, seed: int) -> str:
        """A sentence on the values that had to give way to a change, if any did."""
        return ""

    # The right side of Compare, which is this world but for the controls in `right`.

    def differing(self, right: Values) -> Self:
        return self

    def right_after(self, right: Values, control: str, value: object, seed: int) -> Values:
        raise KeyError(control)

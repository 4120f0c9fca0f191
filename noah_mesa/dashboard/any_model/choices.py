"""All that decides a run of any model. Changing it checks it, and loads no code."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from noah_mesa.core.spec import spelled

STEPS = 500


@dataclass(frozen=True, kw_only=True)
class Choices:
    seed: int
    steps: int = STEPS
    values: Mapping[str, Any] = field(default_factory=dict)  # those that are not at their defaults
    rival: Mapping[str, Any] = field(default_factory=dict)  # where the right side differs
    label: str = field(default="", compare=False)

    def sides(self, with_rival: bool, defaults: Mapping[str, Any]) -> list[Self]:
        """Each side is named by the values in which the two differ."""
        left = replace(self, rival={})
        if not with_rival:
            return [left]
        usual = {**defaults, **self.values}
        names = [name for name, value in self.rival.items() if value != usual.get(name)]
        labels = [spelled({n: one.get(n) for n in names}) for one in (usual, self.rival)]
        right = replace(left, values={**self.values, **self.rival}, label=labels[1] or "right")
        return [replace(left, label=labels[0] or "left"), right]

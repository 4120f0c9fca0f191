"""A strategy that never rests, since it overrides `move`, as most students' strategies do."""

from noah_mesa import Greedy, Signal, View


class AlwaysAsked(Greedy):
    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        return super().move(view, heard)

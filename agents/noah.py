"""Noah stays on the Ark, so he always knows what is aboard."""

from agents.person import Person


class Noah(Person):
    def step(self) -> None:
        """Step 2: he hears the signals like anyone else, but never moves."""
        self._ask("move", self.strategy.move, self.view, self.hear())

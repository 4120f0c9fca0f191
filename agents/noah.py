"""Noah stays on the Ark, so he always knows what is aboard."""

from noah_mesa.agents.person import Person


class Noah(Person):
    """Person 0, who stays on the Ark, and signals and listens as the helpers do.

    Args:
        model: The game that he joins.
        briefing: What he knows from the start.
        make_strategy: Gives his `Strategy`, when called with the briefing.
    """

    def step(self) -> None:
        """Step 2: he hears the signals like anyone else, but never moves."""
        self._ask("move", self.strategy.move, self.view, self.hear())

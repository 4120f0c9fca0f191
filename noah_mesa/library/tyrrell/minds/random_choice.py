from ..actions import Action
from ..mind import Mind, View

_ACTIONS = list(Action)


class RandomChoice(Mind):
    """Any of the 35 actions, with equal chances."""

    reason = "chance"

    def act(self, view: View) -> Action:
        return self.rng.choice(_ACTIONS)

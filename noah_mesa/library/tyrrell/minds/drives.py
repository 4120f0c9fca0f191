from ..actions import Action
from ..mind import View
from .needs import Needy


class Drives(Needy):
    """The strongest need wins, and picks its own best action. The others have no say."""

    def act(self, view: View) -> Action:
        strongest = max(self.needs(view), key=lambda need: need.strength)
        self.reason = strongest.name
        return self.best(strongest.votes)

from collections import defaultdict

from ..actions import Action
from ..mind import View
from .needs import Needy, Votes


class FreeFlow(Needy):
    """Every need votes for or against every action, by its strength. A compromise can win."""

    def act(self, view: View) -> Action:
        needs = self.needs(view)
        totals: Votes = defaultdict(float, {Action.REST: 0})  # if all else is voted down
        for need in needs:
            for action, vote in need.votes.items():
                totals[action] += need.strength * vote
        action = self.best(totals)
        self.reason = max(needs, key=lambda need: need.strength * need.votes.get(action, 0)).name
        return action

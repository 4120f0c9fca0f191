"""What is made from a briefing must keep up when a rule changes in mid-game."""

from noah_mesa.agents.observation import Briefing


class Briefed:
    """A strategy is one, and so is each of its tools. It passes a new briefing on to those."""

    def rebrief(self, briefing: Briefing) -> None:
        """Go by the `rules` and the `chart` of this briefing, and keep all that has been learnt."""
        raise NotImplementedError

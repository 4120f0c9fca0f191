"""What if the team had one mind? After HOG2's unit groups, whose members build one map together.

This breaks the game's rules on purpose, to measure what unlimited communication is worth.
"""

from dataclasses import dataclass
from typing import Any

from noah_mesa.agents.checks import option
from noah_mesa.agents.observation import SharedView
from noah_mesa.model.load import Load, sightings
from noah_mesa.model.what_ifs.what_if import WhatIf


class SharedMind(WhatIf):
    about = (
        "What if the team had one mind? Everyone sees what anyone sees, at any distance. This "
        "breaks the game's rules on purpose, to measure what unlimited communication is worth."
    )
    illegal = "shared mind"

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        shared_mind: bool = option(False, "all see what any sees: breaks the rules on purpose")

    @classmethod
    def loads(cls, helpers: int, animals: int, rules: Any) -> list[Load]:
        seen = sightings(helpers, animals, rules)
        what = "shared sightings (every helper x what all the helpers see)"
        return [Load("shared_mind", helpers * seen.amount, 200_000_000, what, seen.advice)]

    def after_looking(self) -> None:
        """Give each person what all the others see, at any distance, as `view.shared`."""
        people = list(self.model.scheduler.people)
        everyone = tuple(
            SharedView(who, view.position, view.flock, view.animals, view.people, view.aboard)
            for who, view in [(person.id, person.view) for person in people]
        )
        for place, person in enumerate(people):
            person.view = person.view._replace(shared=everyone[:place] + everyone[place + 1 :])

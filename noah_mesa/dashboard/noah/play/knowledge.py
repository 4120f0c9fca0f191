"""What is known of a game: all of it, or only what one person has learned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agents.animal import Animal
from agents.observation import Kind
from agents.person import Person
from noah_mesa.dashboard.noah.play.moment import Moment
from noah_mesa.model.model import NoahModel


class Knowledge(NamedTuple):
    """As of one moment. Each turn is the one in which it became known."""

    person: int | None  # None for one who sees everything
    first_seen: Mapping[int, int]  # by species
    aboard: Mapping[Kind, int]  # in order of boarding
    flocks: Mapping[int, Sequence[Animal]]  # by helper


class Memory:
    """When the team, and each person, first saw each species and learned of each berth."""

    def __init__(self, model: NoahModel, people: list[Person]) -> None:
        self._model, self._people = model, people
        self._seen_by_any: dict[int, int] = {}
        self._seen: list[dict[int, int]] = [{} for _ in people]
        self._berths = [[(0, 0)] for _ in people]  # the turn, and how many it then found taken

    def add(self, turn: int) -> None:
        """Call it when this turn has been played."""
        species, taken = len(self._model.populations), len(self._model.ark.berths)
        for person, seen, berths in zip(self._people, self._seen, self._berths, strict=True):
            if len(seen) < species:
                for animals in (person.view.animals, person.flock):
                    for animal in animals:
                        if animal.species not in seen:
                            seen[animal.species] = turn
                            self._seen_by_any.setdefault(animal.species, turn)
            if berths[-1][1] < taken and person.home:
                berths.append((turn, taken))

    def at(self, moment: Moment, person: int | None = None) -> Knowledge:
        seen, aboard = self._seen_by_any, self._model.ark.boarding_turns
        flocks = dict(enumerate(moment.flocks))
        if person is not None and not (moment.views and moment.views[person].shared):
            seen, flocks = self._seen[person], {person: flocks[person]}
            kinds, aboard = list(aboard), {}
            for turn, taken in self._berths[person]:
                aboard |= dict.fromkeys(kinds[len(aboard) : taken], turn)
        return Knowledge(
            person,
            {species: turn for species, turn in seen.items() if turn < moment.turn},
            {kind: turn for kind, turn in aboard.items() if turn < moment.turn},
            flocks,
        )

"""What if the team had one mind? After HOG2's unit groups, whose members build one map together.

This breaks the game's rules on purpose, to measure what unlimited communication is worth.
"""

from agents.observation import SharedView
from agents.person import Person


def share_views(people: list[Person]) -> None:
    """Give each person what all the others see, at any distance, as `view.shared`."""
    views = [(person.id, person.view) for person in people]
    everyone = tuple(
        SharedView(who, view.position, view.flock, view.animals, view.people, view.aboard)
        for who, view in views
    )
    for place, person in enumerate(people):
        person.view = person.view._replace(shared=everyone[:place] + everyone[place + 1 :])

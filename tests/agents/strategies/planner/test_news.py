"""The protocol: the turn names a page of eight kinds, and the byte says which are aboard."""

import pytest

from noah_mesa import Gender, NoahModel, Planner, Rules
from tests.helpers_model import ARK, Puppet, animals, person, play, put

SPECIES, PAGES = 640, 160
LAST_FEMALE = (SPECIES - 1, Gender.FEMALE)


class Rooted(Planner):
    """Thinks and talks as the planner does, but stays where the test puts it."""

    def move(self, view, heard):
        super().move(view, heard)


def relay(signals=True):
    """Helper 1 boards an animal. Helper 2 stands in sight of Noah, and 3 in sight of 2 alone."""
    model = NoahModel(
        helpers=3,
        populations=[2] * SPECIES,
        ark=ARK,
        rules=Rules(map_size=50, rain_warning=400, animal_move_probability=0, signals=signals),
        strategy=lambda briefing: (Puppet if briefing.id == 3 else Rooted)(briefing),
        seed=1,
    )
    for animal in animals(model):
        animal.remove()
    person(model, 2, at=(34, 30))
    listener = person(model, 3, at=(38, 30)).strategy
    put(model, ARK, *LAST_FEMALE)
    heard = []
    for _ in range(2 * PAGES):
        model.step()
        heard += [(model.turn - 1, signal.sender, signal.byte) for signal in listener.heard]
    return model, heard


def test_news_of_the_last_of_640_species_is_relayed_on_its_page():
    _, heard = relay()
    assert heard == [(2 * PAGES - 1, 2, 0b1000_0000)]


@pytest.mark.parametrize("signals", [True, False])
def test_a_helper_leaves_what_it_has_heard_to_be_aboard(signals):
    model, _ = relay(signals)
    animal = put(model, (34, 30), *LAST_FEMALE)
    play(model, 1)
    assert animal.free == signals


def test_without_signals_bytes_are_sent_but_nobody_hears():
    model, heard = relay(signals=False)
    assert heard == []
    assert model.tables["turns"]["bytes_sent"].sum() == 1

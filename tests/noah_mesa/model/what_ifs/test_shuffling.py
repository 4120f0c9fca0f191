from collections import Counter

from noah_mesa import Animal, Rules
from tests.helpers_model import MALE, Puppet, history, lively, person, play, put, stage, take_all

SHUFFLED = Rules(map_size=10, rain_warning=20, shuffle=True)


def winners(**rules):
    model, found = stage(3, turns=90, **rules), Counter()
    for helper in model.helpers:
        person(model, helper.id, (5, 5)).strategy.keep = take_all
    while model.running:
        prize = put(model, (5, 5))
        model.step()
        found[prize.keeper.id] += 1
        prize.remove()
    return found


def test_each_helper_gets_the_first_pick_about_as_often():
    assert winners() == {1: 90}
    assert all(15 < winners(shuffle=True)[helper] < 45 for helper in (1, 2, 3))


def test_each_animal_steps_once_a_turn_in_a_new_order():
    stepped = []

    class Noted(Animal):
        def step(self):
            stepped.append(self.unique_id)

    play(lively(rules=SHUFFLED, animal_class=Noted, strategy=Puppet), 2)
    first, second = stepped[:68], stepped[68:]
    assert sorted(first) == sorted(second) == sorted(set(first))
    assert sorted(first) != first != second


def test_compiled_and_plain_animals_keep_their_places_in_the_order():
    class Plain(Animal):
        def step(self):
            super().step()

    def game(fast):
        model = lively(rules=SHUFFLED, fast=fast, turns=40)
        for _ in range(5):
            model.grid.place_agent(Plain(model, 0, MALE), (5, 5))
        return history(play(model))

    assert game(fast=True) == game(fast=False)

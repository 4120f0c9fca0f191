"""The order of the five steps within a turn."""

from tests.helpers_model import ARK, FEMALE, MALE, give, kinds, person, put, stage, take_all


def test_a_signal_is_heard_in_its_own_turn_and_no_later():
    model = stage(2)
    listener, speaker = person(model, 1), person(model, 2)  # the speaker acts last
    speaker.strategy.byte = 0  # which is not silence
    model.step()
    assert [(s.sender, s.byte) for s in listener.strategy.heard] == [(2, 0)]
    assert speaker.strategy.heard == ()
    speaker.strategy.byte = None
    model.step()
    assert listener.strategy.heard == ()


def test_all_decide_on_what_they_saw_before_anyone_moved():
    model = stage(3)
    leaving, coming = person(model, 1, at=(15, 10)), person(model, 2, at=(4.5, 10))
    watcher = person(model, 3, at=(10, 10))
    leaving.strategy.goal = coming.strategy.goal = (20, 10)
    leaving.strategy.byte, coming.strategy.byte = 1, 2
    model.step()
    assert (leaving.position, coming.position) == ((16, 10), (5.5, 10))
    assert [(p.id, p.position) for p in watcher.strategy.view.people] == [(1, (15, 10))]
    assert [signal.sender for signal in watcher.strategy.heard] == [1]


def test_helpers_act_before_animals_can_run():
    model = stage(animal_move_probability=1)
    helper, animal = person(model, 1, at=(10, 10)), put(model, (11, 10))
    helper.strategy.goal, helper.strategy.keep = (11, 10), take_all
    model.step()
    assert helper.flock == (animal,)


def test_of_two_helpers_on_one_animal_the_lower_id_gets_it():
    model = stage(2)
    first, second = person(model, 1, at=(9.5, 10)), person(model, 2, at=(10.5, 10))
    animal = put(model, (10, 10))
    first.strategy.goal = (10, 10)  # the second was there before it
    first.strategy.keep = second.strategy.keep = take_all
    model.step()
    assert (first.flock, second.flock) == ((animal,), ())
    assert second.strategy.encounter is None


def test_a_released_animal_can_pass_to_a_higher_id_in_the_same_turn_but_not_to_a_lower():
    model = stage(3)
    low, giver, high = (person(model, i, at=(10, 10)) for i in (1, 2, 3))
    (animal,) = give(giver, (0, MALE))
    giver.strategy.keep = lambda encounter: []
    low.strategy.keep = high.strategy.keep = take_all
    model.step()
    assert (low.flock, giver.flock, high.flock) == ((), (), (animal,))


def test_a_flock_is_unloaded_before_its_helper_chooses():
    model = stage()
    helper = person(model, 1, at=(29.5, 30))
    give(helper, (0, MALE))
    put(model, ARK, 1, FEMALE)
    helper.strategy.goal, helper.strategy.keep = ARK, lambda encounter: []
    model.step()
    assert helper.strategy.encounter.flock == ()
    assert kinds(helper.strategy.encounter.here) == [(1, FEMALE)]
    assert model.score_aboard == 1


def test_every_flock_is_unloaded_before_anyone_obtains():
    model = stage(2)
    finder, bringer = person(model, 1), person(model, 2, at=(29.5, 30))
    give(bringer, (0, MALE))
    put(model, ARK, 0, MALE)
    bringer.strategy.goal, finder.strategy.keep = ARK, take_all
    model.step()
    assert (bringer.deliveries, finder.deliveries, finder.duplicates) == (1, 0, 1)

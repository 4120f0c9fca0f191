import pytest
from scipy import stats

from noah_mesa import Homing, NoahModel, Rules, Strategy, StrategyError
from tests.helpers_model import person, play, stage


def test_moves_fail_at_the_given_rate_and_the_helper_sees_where_it_is():
    model = stage(turns=400, speed=0.05, stumble_probability=0.25)
    helper = person(model, 1, (0, 0))
    helper.strategy.goal = 39, 0
    play(model, 399)
    walked = helper.distance
    assert walked == pytest.approx(400 * 0.75 * 0.05, rel=0.08)
    assert play(model).flooded
    assert helper.strategy.view.position == pytest.approx((walked, 0))


def test_a_stumble_does_not_excuse_an_illegal_answer():
    model = stage(stumble_probability=1)
    person(model, 1).strategy.goal = "north"
    with pytest.raises(StrategyError, match="move"):
        model.step()


@pytest.mark.parametrize("chance", [1e-9, 0.01, 0.3, 0.9, 1])
@pytest.mark.parametrize("risk", [1e-5, 0.3])
def test_homing_counts_on_the_binomial_quantile_of_its_moves(chance, risk):
    model = stage(turns=200, rain_warning=100, stumble_probability=chance)
    mind = person(model, 1).strategy
    homing = Homing(mind.briefing, risk)
    for turn in range(0, 200, 33):
        view = person(play(model, 1), 1).view._replace(turn=turn, raining=turn >= 100)
        assert homing.moves_left(view) == stats.binom.ppf(risk, 200 - turn, 1 - chance)


def test_the_margin_brings_home_those_who_would_be_stranded_without():
    def stranded(**margin):
        class Fugitive(Strategy):
            def __init__(self, briefing):
                self.homing = Homing(briefing, **margin)

            def move(self, view, heard):
                return self.homing.home if self.homing.must_return(view) else (0, 0)

        model = stage(20, strategy=Fugitive, turns=80, rain_warning=40, stumble_probability=0.2)
        return len(play(model).stranded)

    assert stranded(risk=1) > 15
    assert stranded() == 0


@pytest.mark.parametrize("strategy", ["random", "greedy", "sectors", "planner", "sheepdog"])
@pytest.mark.parametrize("chance", [0.3, 1])
def test_the_built_in_strategies_allow_the_margin(strategy, chance):
    rules = Rules(map_size=60, rain_warning=40, stumble_probability=chance)
    model = NoahModel(helpers=3, rules=rules, turns=80, strategy=strategy, seed=1)
    assert play(model).stranded == []


def test_a_risk_is_a_chance():
    with pytest.raises(ValueError, match="risk: must be a number from 0 to 1"):
        Homing(person(stage(), 1).strategy.briefing, risk=5)

"""The recipe for `mesa.batch_run`, which must hold on Mesa 3.3 and 3.5."""

import mesa
import pytest

from noah_mesa import NoahModel, Rules

RULES = Rules(map_size=30, rain_warning=30)


class Changed(NoahModel):
    def __init__(self, **game):
        super().__init__(**game)


def batch(parameters, kind=NoahModel):
    return mesa.batch_run(kind, parameters, max_steps=1_000_000, display_progress=False)


def test_the_recipe_gives_the_last_turn_of_the_same_games_as_a_loop():
    rows = batch(
        {
            "helpers": [1, 3],
            "populations": [[2, 6, 20]],  # a list of one list, or it would be split
            "ark": [(10, 10)],
            "rules": RULES,
            "rng": [1, 2],
        }
    )
    assert [(row["helpers"], row["rng"]) for row in rows] == [(1, 1), (1, 2), (3, 1), (3, 2)]
    for row in rows:
        model = NoahModel(
            helpers=row["helpers"],
            populations=[2, 6, 20],
            ark=(10, 10),
            rules=RULES,
            seed=row["rng"],
        )
        model.run_model()
        assert (row["turn"], row["score"]) == (model.turns - 1, model.score)
        assert row["animals_free"] == model.tables["turns"]["animals_free"].iloc[-1]


@pytest.mark.parametrize("kind", [NoahModel, Changed])
@pytest.mark.parametrize("name", ["seed", "rng"])
def test_the_seeds_are_played_under_either_name_and_the_agents_are_the_last_turns(kind, name):
    game = {"rules": RULES, "strategy": "random"}
    rows = batch(game | {name: [1, 2], "agent_reporters": [{"cell": "pos"}]}, kind)
    for seed in (1, 2):
        model = NoahModel(**game, seed=seed)
        model.run_model()
        cells = {row["AgentID"]: row["cell"] for row in rows if row[name] == seed}
        assert cells == {agent.unique_id: agent.pos for agent in model.agents}


@pytest.mark.parametrize(("name", "value"), [("ark", (0, 10)), ("populations", [2, 6, 20])])
def test_a_list_that_batch_run_split_gets_an_error_that_says_so(name, value):
    with pytest.raises(ValueError, match=rf"^{name}: .*batch_run splits a list.*{name}=\["):
        batch({name: value, "rules": RULES})

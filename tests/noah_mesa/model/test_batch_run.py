"""The recipe for `mesa.batch_run`, which must hold on Mesa 3.3 and 3.5."""

import mesa
import pytest

from noah_mesa import NoahModel, Rules

RULES = Rules(map_size=30, rain_warning=30)


def batch(parameters):
    return mesa.batch_run(NoahModel, parameters, max_steps=1_000_000, display_progress=False)


def test_the_recipe_gives_the_last_turn_of_the_same_games_as_a_loop():
    rows = batch(
        {
            "helpers": [1, 3],
            "populations": [[2, 6, 20]],  # a list of one list, or it would be split
            "ark": [(10, 10)],
            "rules": RULES,
            "rng": [1, 2],  # Mesa 3.5 would overwrite "seed"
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


@pytest.mark.parametrize(("name", "value"), [("ark", (0, 10)), ("populations", [2, 6, 20])])
def test_a_list_that_batch_run_split_gets_an_error_that_says_so(name, value):
    with pytest.raises(ValueError, match=rf"^{name}: .*batch_run splits a list.*{name}=\["):
        batch({name: value, "rules": RULES})

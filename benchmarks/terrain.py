"""Games on terrain: their speed, and what planning, habitats, charts and reservations are worth."""

from dataclasses import replace
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.measure import (
    SIZES,
    Cost,
    in_new_process,
    peak_mb,
    print_header,
    print_row,
    run_parts,
    with_interval,
)
from benchmarks.paired import play_all, with_error
from noah_mesa import NoahModel, Rules, sweep

LANDSCAPES = "lakes", "islands", "mountains", "maze"
FULL = {"helpers": 8, "populations": [2, 6, 12, 20] * 8, "turns": 4032}
SMALL = {"map_size": 300, "rain_warning": 300}


def on_each(world: dict[str, Any], **rules: Any) -> dict[str, Any]:
    return {name: world | {"rules": rules | {"terrain": name}} for name in LANDSCAPES}


def cost(world: dict[str, Any], strategy: str, terrain: str, seed: int) -> Cost:
    """Drawing the landscape counts. A small game first loads the compiled loops."""
    small = replace(world.get("rules", Rules()), **SMALL)
    NoahModel(terrain=terrain, strategy=strategy, rules=small, turns=600, seed=1).run_model()
    started = perf_counter()
    NoahModel(**world, terrain=terrain, strategy=strategy, seed=seed).run_model()
    return Cost(perf_counter() - started, peak_mb())


def speed(seeds: int = 5) -> None:
    print_header("Game", "Plain", *(f"`{name}`" for name in LANDSCAPES), "Peak memory")
    games: list[tuple[str, dict[str, Any], str]] = [
        ("default", {}, "planner"),
        ("default", {}, "greedy"),
    ]
    for size, world, strategy in [*games, ("large", SIZES["large"], "planner")]:
        rounds = [
            [in_new_process(cost, world, strategy, name, seed) for name in ("plain", *LANDSCAPES)]
            for seed in range(seeds)
        ]
        ratios = [[one.seconds / costs[0].seconds for one in costs[1:]] for costs in rounds]
        print_row(
            f"`{strategy}`, {size}",
            f"{median(costs[0].seconds for costs in rounds):.2f} s",
            *(f"{median(column):.1f}x" for column in zip(*ratios, strict=True)),
            f"{max(one.peak_mb for costs in rounds for one in costs):.0f} MB",
        )


def exploring_speed() -> None:
    print_header("Without a chart", *(f"`{name}`" for name in LANDSCAPES), "Peak memory")
    for strategy in "planner", "greedy":
        world = {"turns": 4032, "rules": Rules(chart=False)}
        costs = [in_new_process(cost, world, strategy, name, 1) for name in LANDSCAPES]
        most = max(one.peak_mb for one in costs)
        print_row(f"`{strategy}`", *(f"{one.seconds:.0f} s" for one in costs), f"{most:.0f} MB")


def scores(seeds: int = 30) -> None:
    worlds = on_each(FULL)
    shares, stranded = play_all(
        {s: {"strategy": s} for s in ("greedy", "planner")}, worlds, seeds, worlds
    )
    print_header("Landscape", "`greedy`", "`planner`", "Lead")
    for name in worlds:
        greedy, planner = shares["greedy"][[name]], shares["planner"][[name]]
        print_row(f"`{name}`", *map(with_error, (greedy, planner, planner - greedy)))
    print(f"Games with a stranded helper: {stranded.sum()}")


def habitats(seeds: int = 100) -> None:
    entrants = {"learning": {}, "ignoring": {"settings": {"habitat_trust": 0}}}
    print_header("Game", "Ignoring habitats", "Learning them", "Gain")
    for title, helpers, populations in [
        ("2 helpers, 2 species of 6", 2, [6] * 2),
        ("4 helpers, 16 species of 4", 4, [4] * 16),
    ]:
        world = {"helpers": helpers, "populations": populations, "turns": 900}
        worlds = on_each(world, habitats=True, **SMALL)
        shares, _ = play_all(entrants, worlds, seeds, worlds)
        ignoring, learning = shares["ignoring"], shares["learning"]
        print_row(title, *map(with_error, (ignoring, learning, learning - ignoring)))


def charts(seeds: int = 25) -> None:
    """A shared mind also tells what the others see, so each is set against a known map."""
    worlds = on_each({"helpers": 4, "populations": [4] * 24, "turns": 1200}, **SMALL)
    print_header("Strategy", "Mind", "With the map", "Exploring", "Lost by exploring")
    for strategy in "greedy", "planner":
        for mind, shared in ("own", False), ("shared", True):
            entrants = {
                name: {"strategy": strategy, "rules": {"chart": chart, "shared_mind": shared}}
                for name, chart in (("known", True), ("unknown", False))
            }
            shares, _ = play_all(entrants, worlds, seeds, worlds)
            known, unknown = shares["known"], shares["unknown"]
            print_row(f"`{strategy}`", mind, *map(with_error, (known, unknown, known - unknown)))


def failed_moves(model: NoahModel) -> int:
    return int((model.tables["events"]["event"] == "blocked").sum())


def blocking(seeds: int = 60) -> None:
    """`greedy` makes no other use of a shared mind. Without blocking it changes nothing."""
    world: dict[str, Any] = {"helpers": 24, "populations": [4] * 100, "turns": 300, "seeds": seeds}
    world |= {"strategy": "greedy", "model_reporters": {"failed": failed_moves}}
    rules = {"terrain": "islands", "map_size": 100, "rain_warning": 150}
    print_header(
        "Rules",
        "Failed moves",
        "Points aboard",
        "Against the row above",
        "Games with a helper stranded",
    )
    before = None
    for title, more in {
        "no blocking": {},
        "blocking": {"blocking": True},
        "blocking, with reservations": {"blocking": True, "shared_mind": True},
    }.items():
        runs = sweep({}, out=False, rules=rules | more, **world)
        aboard = runs["score_aboard"]
        gain, before = aboard - (aboard if before is None else before), aboard
        means = [with_interval(column, 0) for column in (runs["failed"], aboard, gain)]
        print_row(title, *means, f"{(runs['stranded'] > 0).sum()} of {seeds}")


if __name__ == "__main__":
    run_parts(__doc__, speed, exploring_speed, scores, habitats, charts, blocking)

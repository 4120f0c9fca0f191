"""How time and memory grow with the job, and that memory does not grow with the games played."""

import argparse
from statistics import median

from noah_mesa.agents.strategies import DEFAULT

import noah_mesa
from benchmarks.measure import SIZES, in_new_process, peak_mb, print_header, print_row, whole_game

MEDIUM = SIZES["medium"]
TENFOLD = {
    "animals": MEDIUM | {"populations": [10 * n for n in MEDIUM["populations"]]},
    "helpers": MEDIUM | {"helpers": 10 * MEDIUM["helpers"]},
    "turns": MEDIUM | {"turns": 10 * MEDIUM["turns"]},
}
GAMES = (1, 10, 50, 100, 200)


def peaks_over_many_games() -> list[float]:
    peaks = []
    for game in range(1, max(GAMES) + 1):
        noah_mesa.NoahModel(seed=game, turns=2016).run_model()
        if game in GAMES:
            peaks.append(peak_mb())
    return peaks


def print_growth(things: list[str], repeats: int) -> None:
    worlds = {"medium": MEDIUM} | {f"10 times the {what}": TENFOLD[what] for what in things}
    # By turns, so that all meet the same load.
    rounds = [
        {game: in_new_process(whole_game, world, DEFAULT) for game, world in worlds.items()}
        for _ in range(repeats)
    ]
    print(f"Medians of {repeats} runs.\n")
    print_header("Game", "Time", "Against medium (range)", "Peak memory")
    for game in worlds:
        ratios = [costs[game].seconds / costs["medium"].seconds for costs in rounds]
        print_row(
            game,
            f"{median(costs[game].seconds for costs in rounds):.2f} s",
            f"{median(ratios):.1f}x ({min(ratios):.1f} to {max(ratios):.1f})",
            f"{max(costs[game].peak_mb for costs in rounds):.0f} MB",
        )
    print()


def main() -> None:
    rows = [*TENFOLD, "games"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=rows, default=rows)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    if things := [what for what in TENFOLD if what in args.rows]:
        print_growth(things, args.repeats)
    if "games" in args.rows:
        print_header("Games played", *map(str, GAMES))
        peaks = in_new_process(peaks_over_many_games)
        print_row("Peak memory", *(f"{peak:.0f} MB" for peak in peaks))


if __name__ == "__main__":
    main()

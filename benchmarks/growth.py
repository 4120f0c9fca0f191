"""How time and memory grow with the job, and that memory does not grow with the games played."""

import noah_mesa
from agents.strategies import DEFAULT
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


def main() -> None:
    print_header("Game", "Time", "Against medium", "Peak memory")
    base = in_new_process(whole_game, MEDIUM, DEFAULT)
    costs = {"medium": base} | {
        f"10 times the {what}": in_new_process(whole_game, world, DEFAULT)
        for what, world in TENFOLD.items()
    }
    for game, (seconds, peak) in costs.items():
        print_row(game, f"{seconds:.1f} s", f"{seconds / base.seconds:.1f}x", f"{peak:.0f} MB")

    print()
    print_header("Games played", *map(str, GAMES))
    print_row("Peak memory", *(f"{peak:.0f} MB" for peak in in_new_process(peaks_over_many_games)))


if __name__ == "__main__":
    main()

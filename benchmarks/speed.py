"""NoahModel against the stock-Mesa version of the same game, with the same strategy and seed."""

import argparse
from statistics import median
from time import perf_counter
from typing import Any

from noah_mesa.agents.strategies import BUILT_IN, DEFAULT

from benchmarks.measure import SIZES, in_new_process, print_header, print_row, whole_game
from noah_mesa import Rules

SKIPPED_TURNS = 30  # the whole team starts on one spot, which is not typical


def stock_seconds(world: dict[str, Any], strategy: str, timed_turns: int) -> float:
    """An estimate for the whole game, from building the model and a slice of its turns."""
    from examples.stock_mesa import StockModel

    # As in `whole_game`, the strategy's compiled loops are loaded before the clock starts.
    StockModel(rules=Rules(map_size=50), strategy=BUILT_IN[strategy]).step()
    started = perf_counter()
    model = StockModel(**world, strategy=BUILT_IN[strategy], seed=1)
    for _ in range(SKIPPED_TURNS):
        model.step()
    slice_started = perf_counter()
    timed_turns = min(timed_turns, model.turns - SKIPPED_TURNS)
    for _ in range(timed_turns):
        model.step()
    per_turn = (perf_counter() - slice_started) / timed_turns
    return slice_started - started + per_turn * (model.turns - SKIPPED_TURNS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--strategies", nargs="+", choices=BUILT_IN, default=["random", DEFAULT])
    parser.add_argument("--slice", type=int, default=200, help="turns of stock Mesa to time")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    print(f"Stock Mesa is extrapolated from {args.slice} turns. Medians of {args.repeats} runs.\n")
    print_header("Size", "Strategy", "Stock Mesa", "noah-mesa", "Ratio (range)", "Peak memory")
    for size in args.sizes:
        for strategy in args.strategies:
            stock, ours = [], []
            for _ in range(args.repeats):  # by turns, so that both meet the same load
                stock.append(in_new_process(stock_seconds, SIZES[size], strategy, args.slice))
                ours.append(in_new_process(whole_game, SIZES[size], strategy))
            ratios = [seconds / cost.seconds for seconds, cost in zip(stock, ours, strict=True)]
            print_row(
                size,
                f"`{strategy}`",
                f"{median(stock):.0f} s",
                f"{median(cost.seconds for cost in ours):.2f} s",
                f"{median(ratios):.0f}x ({min(ratios):.0f} to {max(ratios):.0f})",
                f"{max(cost.peak_mb for cost in ours):.0f} MB",
            )


if __name__ == "__main__":
    main()

"""Tunes the planner's settings in the real model, on drawn scenarios, by an evolution strategy.

Each pair of games shares a scenario and a seed. One has every setting nudged at random, and the
other has the opposite nudges. The settings then move toward the nudges that won.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from math import exp
from pathlib import Path
from typing import Any

import numpy as np
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.strategies.planner.ground import blur, mark_line
from scipy.special import expit, logit

from noah_mesa import Gender, NoahModel, Planner
from noah_mesa.model.presets import mixed

FIRST_SEED = 10**6  # far from those of every published score
NUDGE = 0.35  # in the logit of a setting's place in its range
STRIDE = 80  # nudges to move, for each unit of share that a nudge gains
FIELDS = [field for field in fields(Planner.Settings) if field.name != "check_in"]
LOW, HIGH = (np.array([field.metadata[end] for field in FIELDS]) for end in ("low", "high"))

# The map of what the whole team has swept: a square of 2.45 km has to be blurred every 12 turns.
SQUARES, BLUR_EVERY, MARK_EVERY = 408, 12, 6
SWATH = 11.7  # km, on average over all headings


def drawn_scenario(seed: int) -> dict[str, Any]:
    """One in which the share is neither near 0 nor near 1, since only there settings matter."""
    rng = np.random.default_rng(seed)
    while True:
        helpers, species = round(exp(rng.uniform(-0.4, 4.1))), int(rng.integers(16, 49))
        turns = int(np.clip(rng.uniform(1000, 8000), 2016, 7056))
        each = round(exp(rng.uniform(0.2, 4.7)))
        populations = mixed(species) if rng.random() < 0.3 else [max(2, each)] * species
        ark = np.clip(rng.normal(500, 400, 2), 5, 994).astype(int).tolist()
        unseen = exp(-helpers * turns * SWATH / 1000**2)
        if 0.08 < _share_if_all_were_brought(populations, unseen) < 0.92:
            return {"helpers": helpers, "populations": populations, "ark": ark, "turns": turns}


def share_without_luck(seed: int, settings: dict[str, float]) -> float:
    """The share, with the pairs that the team happened to see replaced by those to be expected.

    That has a third of the share's own error, so it needs a ninth of the games.
    """
    model = NoahModel(**drawn_scenario(seed), settings=settings, seed=seed)
    fresh, seen = np.ones((SQUARES, SQUARES), np.float32), set()
    scale, walkers = SQUARES / model.rules.map_size, model.grid.walkers
    before = ((walkers.xs + 1j * walkers.ys) * scale).tolist()
    while model.running:
        model.step()
        if (look := model.scheduler.sight) and len(look.animals):
            seen.update(look.animals[:, 0].tolist())
        if model.turn % MARK_EVERY == 0:
            now = ((walkers.xs + 1j * walkers.ys) * scale).tolist()
            for start, end in zip(before[1:], now[1:], strict=True):
                mark_line(fresh, start, end, SWATH / 2 * scale)
            before = now
        if model.turn % BLUR_EVERY == 0:
            blur(fresh)

    animals, species = model.grid.animals, range(len(model.populations))
    kinds = {(animals[number].species, animals[number].gender) for number in seen}
    pairs_seen = sum(
        (one, Gender.MALE) in kinds and (one, Gender.FEMALE) in kinds for one in species
    )
    expected = _share_if_all_were_brought(model.populations, float(fresh.mean()))
    return expected + (model.score / 100 - pairs_seen) / len(species)


def _share_if_all_were_brought(populations: Any, unseen: float) -> float:
    """A species has a male, a female, and others whose gender is the toss of a coin."""
    n = np.array(populations)
    return float(np.mean(1 - 2 * unseen * ((1 + unseen) / 2) ** (n - 2) + unseen**n))


def _named(logits: Array) -> dict[str, float]:
    values = LOW + (HIGH - LOW) * expit(logits)
    return {field.name: float(f"{value:.3g}") for field, value in zip(FIELDS, values, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=16)
    parser.add_argument("--pairs", type=int, default=200, help="of games, in each round")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument(
        "--log", type=Path, help="a CSV file for each pair's seed, shares and nudges"
    )
    args = parser.parse_args()

    rng = np.random.default_rng(args.first_seed)
    start = np.array([getattr(Planner.Settings(), field.name) for field in FIELDS])
    path = [logit((start - LOW) / (HIGH - LOW))]
    with ProcessPoolExecutor() as pool:
        for done in range(args.rounds):
            seeds = args.first_seed + done * args.pairs + np.arange(args.pairs)
            nudges = rng.choice([-1, 1], (args.pairs, len(FIELDS)))
            ahead, behind = (
                np.fromiter(pool.map(share_without_luck, seeds.tolist(), map(_named, tried)), float)
                for tried in (path[-1] + NUDGE * nudges, path[-1] - NUDGE * nudges)
            )
            slopes = (ahead - behind) / 2 @ nudges / args.pairs
            path.append(path[-1] + STRIDE * NUDGE * slopes)
            if args.log:
                with args.log.open("a", encoding="utf-8") as log:
                    np.savetxt(log, np.column_stack([seeds, ahead, behind, nudges]), "%.8g", ",")
            # The mean of the later rounds is nearer to the top than the last one is.
            print(done + 1, _named(np.mean(path[len(path) // 2 :], axis=0)), flush=True)


if __name__ == "__main__":
    main()

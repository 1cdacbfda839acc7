#!/usr/bin/env python3
"""Compare raykiln with OSPRay by time to equal error. docs/performance.md gives the method."""

import argparse
import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from peers.frame import Frame, Job, Renderer
from peers.ospray import Ospray
from peers.raykiln import Raykiln

MEAN_TOLERANCE = 0.02


@dataclass(frozen=True)
class Score:
    name: str
    seconds: float
    error: float
    mean: float

    @property
    def cost(self) -> float:
        return self.seconds * self.error


def squared_error(a: Frame, b: Frame) -> float:
    """Half the mean squared difference of two seeds, on values clamped to [0, 1]."""
    pairs = zip(a.pixels, b.pixels, strict=True)
    return statistics.fmean((min(x, 1) - min(y, 1)) ** 2 for x, y in pairs) / 2


def measure(renderers: list[Renderer], job: Job, runs: int) -> list[Score]:
    # The untimed seed goes first and warms up. Then they take turns, to share any drift in speed.
    others = [renderer.render(job, seed=1) for renderer in renderers]
    rounds = [[renderer.render(job, seed=0) for renderer in renderers] for _ in range(runs)]
    return [
        Score(
            renderer.name,
            statistics.median(frame.seconds for frame in frames),
            squared_error(frames[0], other),
            statistics.fmean(other.pixels),
        )
        for renderer, other, *frames in zip(renderers, others, *rounds, strict=True)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, help="from make_bench_scenes.py")
    parser.add_argument("--ospray", type=Path, required=True, help="the folder it is installed in")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build/raykiln")
    parser.add_argument("--devices", nargs="+", default=["cpu", "reference"])
    parser.add_argument("--spp", type=int, default=16)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()

    renderers: list[Renderer] = [Ospray(args.ospray, args.threads)]
    renderers += [Raykiln(args.program, device, args.threads) for device in args.devices]
    print(
        "| Scene | Renderer | Seconds | Error × 10⁴ | Mean | Speed-up |\n|---|---|--:|--:|--:|--:|"
    )
    agree = True
    for scene in args.scenes:
        scores = measure(renderers, Job(scene, args.spp), args.runs)
        for score in scores:
            cells = f"{score.seconds:.3f} | {score.error * 1e4:.3f} | {score.mean:.4f}"
            print(f"| {scene.stem} | {score.name} | {cells} | {scores[0].cost / score.cost:.2f} |")
            agree &= abs(score.mean / scores[0].mean - 1) <= MEAN_TOLERANCE
    if not agree:
        print(f"The image means differ by more than {MEAN_TOLERANCE:.0%}.", file=sys.stderr)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())

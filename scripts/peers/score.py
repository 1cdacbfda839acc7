"""Time to equal error."""

import statistics
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from peers.frame import Frame, Renderer

MEAN_TOLERANCE = 0.02


@dataclass(frozen=True)
class Score:
    timings: list[float]
    error: float
    mean: float

    @property
    def seconds(self) -> float:
        return statistics.median(self.timings)

    @property
    def cost(self) -> float:
        return self.seconds * self.error


@dataclass(frozen=True)
class Contest:
    """One scene at one sample count. A renderer that cannot take part has notes but no score."""

    scene: str
    spp: int
    peers: list[str]
    scores: dict[str, Score]
    notes: dict[str, list[str]]

    def speed_up(self, name: str) -> float | None:
        costs = [score.cost for peer, score in self.scores.items() if peer in self.peers]
        return min(costs) / self.scores[name].cost if costs and name in self.scores else None

    def disagrees(self, name: str) -> bool:
        if name not in self.scores:
            return False
        typical = statistics.median_low(score.mean for score in self.scores.values())
        return abs(self.scores[name].mean / typical - 1) > MEAN_TOLERANCE


def squared_error(a: Frame, b: Frame) -> float:
    """Half the mean squared difference of two seeds, on values clamped to [0, 1]."""
    difference = a.pixels.clip(0, 1) - b.pixels.clip(0, 1)
    return float(np.mean(difference**2, dtype=np.float64)) / 2


def measure(renderers: dict[str, Renderer], spp: int, runs: int) -> dict[str, Score]:
    # They take turns, to share any drift in speed. Each run has its own seed, to give the error.
    rounds = [
        [renderer.render(spp, seed) for renderer in renderers.values()] for seed in range(runs)
    ]
    return {
        name: Score(
            [frame.seconds for frame in frames],
            statistics.fmean(squared_error(a, b) for a, b in pairwise(frames)),
            statistics.fmean(frame.pixels.mean(dtype=np.float64) for frame in frames),
        )
        for name, *frames in zip(renderers, *rounds, strict=True)
    }

"""What every renderer in a comparison is asked for, and gives back."""

from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True)
class Job:
    scene: Path
    spp: int


@dataclass(frozen=True)
class Frame:
    seconds: float
    """Rendering alone, without loading or building."""

    pixels: "array[float]"
    """Linear RGB, bottom row first."""


class Renderer(Protocol):
    name: str

    def render(self, job: Job, seed: int) -> Frame:
        """Different seeds give independent noise. Seed 0 is the one that is timed."""

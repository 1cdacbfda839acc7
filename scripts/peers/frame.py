"""What every renderer in a comparison is asked for, and gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Job:
    scene: Path
    width: int
    height: int
    threads: int
    avx2: bool
    """Whether to do without wider vectors."""


@dataclass(frozen=True)
class Frame:
    seconds: float
    """Rendering alone, without loading, building, compiling or writing."""

    pixels: NDArray[np.float32]
    """Rows of linear RGB, the top one first."""


class Renderer(Protocol):
    """Made for one job, so that it loads the scene once."""

    caveats: list[str]
    """Where it departs from the job, in sentences for the table's footnotes."""

    def render(self, spp: int, seed: int) -> Frame:
        """Consecutive seeds give independent noise, for the same work."""


class CannotRenderAlike(Exception):
    """The scene has something that a peer lacks. The message becomes a footnote."""

"""raykiln itself, through its command line."""

import json
import subprocess
import tempfile
from array import array
from pathlib import Path

from peers.frame import Frame, Job


class Raykiln:
    def __init__(self, program: Path, device: str, threads: int) -> None:
        self.name = f"raykiln {device}"
        self.command = [str(program), "render", "-q", f"--device={device}", f"--threads={threads}"]

    def render(self, job: Job, seed: int) -> Frame:
        with tempfile.TemporaryDirectory() as folder:
            image, stats_file = Path(folder, "image.pfm"), Path(folder, "stats.json")
            flags = [f"--spp={job.spp}", f"--seed={seed}", f"--stats={stats_file}"]
            subprocess.run([*self.command, *flags, "-o", image, job.scene], check=True)
            stats = json.loads(stats_file.read_text())
            raster = image.read_bytes()[-12 * stats["width"] * stats["height"] :]
        return Frame(stats["seconds"]["render"], array("f", raster))

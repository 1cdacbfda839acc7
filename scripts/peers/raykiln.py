"""raykiln itself, through its command line."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from peers.frame import Frame, Job


class Raykiln:
    def __init__(self, job: Job, program: Path, device: str) -> None:
        self.job = job
        self.caveats: list[str] = []
        self.command = [str(program), "render", str(job.scene), "-q", f"--device={device}"]
        self.command += [f"--width={job.width}", f"--height={job.height}", f"-t{job.threads}"]
        self.environment = os.environ | ({"RAYKILN_VECTORS": "avx2"} if job.avx2 else {})

    def render(self, spp: int, seed: int) -> Frame:
        with tempfile.TemporaryDirectory() as folder:
            image, stats = Path(folder, "image.pfm"), Path(folder, "stats.json")
            flags = [f"--spp={spp}", f"--seed={seed}", f"--stats={stats}", f"--output={image}"]
            subprocess.run(self.command + flags, env=self.environment, check=True)
            seconds = json.loads(stats.read_text())["seconds"]["render"]
            raster = image.read_bytes()[-12 * self.job.width * self.job.height :]
        return Frame(
            seconds, np.frombuffer(raster, np.float32).reshape(-1, self.job.width, 3)[::-1]
        )

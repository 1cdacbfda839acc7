#!/usr/bin/env python3
"""Time the whole program, from start to exit. The files take 3 GB of disk."""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from make_bench_scenes import diffuse
from scene_text import scene_text, sphere

ROOT = Path(__file__).parents[1]
WEEKEND = ROOT / "scenes/weekend.json"
FORMATS = {"ppm": 3, "png": 3, "tif": 3, "pfm": 12, "exr": 12}
Command = list[str | Path]


def seconds(command: Command, runs: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def stage(command: Command, name: str) -> float:
    stats = subprocess.run([*command, "--stats=-"], check=True, capture_output=True).stdout
    return float(json.loads(stats)["seconds"][name])


def render(program: Path, scene: Path, *flags: str | Path) -> Command:
    return [program, "render", scene, "-q", "--device=cpu", *flags]


def small_jobs(program: Path, folder: Path) -> None:
    rng = random.Random(1)
    many = [
        sphere([rng.uniform(0, 99) for _ in "xyz"], 0.2, diffuse(*(rng.random() for _ in "rgb")))
        for _ in range(100_000)
    ]
    (folder / "many.json").write_text(scene_text({"objects": many}))
    tiny = folder / "tiny.png"
    jobs: dict[str, Command] = {
        "`render red_sphere.json` to PNG": render(
            program, ROOT / "scenes/red_sphere.json", "-o", tiny
        ),
        "`render weekend.json`, 64×36 at 4 spp": render(
            program, WEEKEND, "--width=64", "--spp=4", "-o", tiny
        ),
        "`diff` of that": [program, "diff", tiny, tiny],
        "`check weekend.json`": [program, "check", WEEKEND],
        "`check` of 100,000 spheres in JSON, each with its material": [
            program,
            "check",
            folder / "many.json",
        ],
    }
    print("| Command | ms |\n|---|--:|")
    for name, command in jobs.items():
        print(f"| {name} | {1000 * seconds(command, runs=11):.0f} |")


def formats(program: Path, folder: Path) -> None:
    """The writer works while the render does, so the two share the cores."""
    width, height = 8192, 4608
    print("| Format | Write, M pixels/s | MB/s in | Bytes a pixel | `diff`, M pixels/s |")
    print("|---|--:|--:|--:|--:|")
    for extension, pixel_bytes in FORMATS.items():
        image = folder / f"image.{extension}"
        flags: Command = [f"--width={width}", "--spp=1", "--checkpoint-every=0", "-o", image]
        rate = width * height / stage(render(program, WEEKEND, *flags), "write") / 1e6
        reading = width * height / seconds([program, "diff", image, image]) / 1e6
        size = image.stat().st_size / (width * height)
        cells = f"{rate:.0f} | {rate * pixel_bytes:.0f} | {size:.1f} | {reading:.0f}"
        print(f"| {extension.upper()} | {cells} |")
        image.unlink()


def poster(program: Path, folder: Path) -> None:
    job = render(program, WEEKEND, "--width=16384", "--spp=16")
    bare = seconds([*job, "-o", os.devnull])
    written = seconds([*job, "-o", folder / "poster.ppm"])
    print(
        f"16384×9216 at 16 spp: {bare:.1f} s to /dev/null, {written:.1f} s with PPM and checkpoints"
    )


def scaling(program: Path, folder: Path) -> None:
    flags: Command = ["--width=2400", "--spp=16", "-o", folder / "image.ppm"]
    ranked = render(program.with_name("raykiln-mpi"), WEEKEND, "-t1", *flags)
    on_this_machine = "--host localhost:2 --mca pml ob1 --mca btl self,vader"
    mpirun = f"mpirun --allow-run-as-root {on_this_machine} -n".split()
    pairs: dict[str, list[Command]] = {
        "threads": [render(program, WEEKEND, f"-t{count}", *flags) for count in "12"],
        "one-thread ranks": [[*mpirun, count, *ranked] for count in "12"],
    }
    for name, (one, two) in pairs.items():
        ratios = [stage(one, "total") / stage(two, "total") for _ in range(5)]
        print(f"Two {name}: {statistics.median(ratios):.2f} times one")


def main() -> None:
    parts = {part.__name__: part for part in (small_jobs, formats, poster, scaling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/raykiln")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    for name in args.parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](args.program, Path(folder))
        print(flush=True)


if __name__ == "__main__":
    main()

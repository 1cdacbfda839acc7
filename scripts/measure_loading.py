#!/usr/bin/env python3
"""Measure how fast large files load, and in how much memory. The files take 1 GB of disk."""

import argparse
import json
import os
import random
import subprocess
import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path

from make_bench_scenes import mesh_scene
from peers.shapes import read_ply
from scene_text import scene_text

MILLION = 1_000_000


def report(program: Path, label: str, path: Path, device: str = "cpu") -> None:
    flags = ["-q", "-o", os.devnull, "--stats", "-", "--width=160", "--spp=1", "--device", device]
    # GNU time, since a child's own count starts from this script's memory.
    command = ["/usr/bin/time", "-f", "%M", str(program), "render", str(path), *flags]
    runs = [subprocess.run(command, capture_output=True, check=True) for _ in range(3)]
    load, build = (
        sorted(json.loads(r.stdout)["seconds"][key] for r in runs)[1] for key in ("load", "build")
    )
    rate = "" if path.suffix == ".json" else f"{path.stat().st_size / load / 1e6:.0f}"
    peak = int(runs[0].stderr) * 1024 / 1e6
    print(f"| {label} | {load:.2f} | {rate} | {build:.2f} | {peak:.0f} |", flush=True)


def ply_header(encoding: str, points: int, faces: int = 0) -> str:
    lines = ["ply", f"format {encoding} 1.0", f"element vertex {points}"]
    lines += [f"property float {axis}" for axis in "xyz"]
    lines += [f"element face {faces}", "property list uchar int vertex_indices", "end_header\n"]
    return "\n".join(lines)


def write_cloud(path: Path, millions: int) -> None:
    """One random cube of points, repeated side by side."""
    rng = random.Random(1)
    cube = array("f", (rng.random() for _ in range(3 * MILLION)))
    x = cube[::3]
    with path.open("wb") as out:
        out.write(ply_header("binary_little_endian", millions * MILLION).encode())
        for step in range(millions):
            cube[::3] = array("f", (value + step for value in x))
            out.write(cube)


def rows(values: "array[float] | array[int]", pattern: str, offset: int = 0) -> Iterator[str]:
    for i in range(0, len(values), 3):
        yield pattern.format(values[i] + offset, values[i + 1] + offset, values[i + 2] + offset)


def write_text_copies(mesh: Path) -> None:
    points, faces = read_ply(mesh)
    point, face = "{:.6f} {:.6f} {:.6f}\n", "{} {} {}\n"
    texts = {
        "text.obj": [*rows(points, "v " + point), *rows(faces, "f " + face, offset=1)],
        "text.ply": [
            ply_header("ascii", len(points) // 3, len(faces) // 3),
            *rows(points, point),
            *rows(faces, "3 " + face),
        ],
        "text.xyz": [f"{len(points) // 3}\n\n", *rows(points, "C " + point)],
    }
    for name, lines in texts.items():
        mesh.with_name(name).write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build/raykiln")
    program = parser.parse_args().program
    print("| Input | Load, s | MB/s | Build, s | Peak, MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        mesh_scene(random.Random(1), MILLION, folder)
        write_text_copies(folder / "mesh.ply")
        report(program, "1 M triangles, binary PLY", folder / "mesh.ply")
        report(program, "The same, ASCII PLY", folder / "text.ply")
        report(program, "The same, OBJ", folder / "text.obj")
        report(program, "Its 0.5 M vertices, XYZ", folder / "text.xyz")

        places = ([{"translate": [6 * (i % 100), 0, 6 * (i // 100)]}] for i in range(10_000))
        instances = [{"type": "instance", "group": "knot", "transform": t} for t in places]
        groups = {"knot": [{"type": "mesh", "file": "mesh.ply"}]}
        (folder / "many.json").write_text(scene_text({"groups": groups, "objects": instances}))
        report(program, "10,000 instances of it", folder / "many.json")

        for millions in (1, 10, 50):
            write_cloud(folder / "cloud.ply", millions)
            report(program, f"{millions} M particles, binary PLY", folder / "cloud.ply")
        report(program, "The same on `reference`", folder / "cloud.ply", "reference")


if __name__ == "__main__":
    main()

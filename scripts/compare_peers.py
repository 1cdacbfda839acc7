"""Compare raykiln with other renderers by time to equal error; see docs/performance.md."""

import argparse
import json
import os
import sys
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from make_bench_scenes import write_scenes
from peers.chart import save_chart
from peers.frame import CannotRenderAlike, Job, Renderer
from peers.raykiln import Raykiln
from peers.score import Contest, measure
from peers.table import table
from peers.worker import Worker

BUILD = Path(__file__).resolve().parents[1] / "build"
SCENES = ["spheres", "cornell", "particles", "mesh"]
PEERS = {"ospray": "OSPRay", "cycles": "Cycles", "mitsuba": "Mitsuba"}
LABELS = PEERS | {"reference": "raykiln reference", "cpu": "raykiln cpu"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("compare-peers", description=__doc__)
    add = parser.add_argument
    add("--spp", nargs="+", type=int, default=[16, 256])
    add("--runs", type=int, default=3, help="at least 2, since their seeds give the error")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)))
    add("--scenes", nargs="+", choices=SCENES, default=SCENES)
    add("--renderers", nargs="+", choices=LABELS, default=list(LABELS))
    add("--program", type=Path, default=BUILD / "raykiln")
    add("--seed", type=int, default=1, help="another gives other scenes of the same kind")
    add("--scale", type=float, default=1, help="multiplies the number of primitives")
    add("--width", type=int, help="in pixels, in place of each scene's own")
    add("--avx2", action="store_true", help="no wider vectors, wherever that can be set")
    add("--out", type=Path, default=BUILD / "peers/results", help="for scenes, chart and figures")
    args = parser.parse_args()
    if args.runs < 2 or min(*args.spp, args.threads, args.scale, args.width or 1) <= 0:
        parser.error("--runs must be at least 2, and counts and sizes positive")
    if set(args.renderers) - set(PEERS) and not args.program.is_file():
        parser.error(f"{args.program} is missing: run scripts/build, or give --program")
    return args


def start(name: str, job: Job, program: Path, cleanup: ExitStack) -> Renderer:
    if name == "ospray":
        prefix = BUILD / "peers/ospray"
        # It needs its own C++ library, and numpy would load the system's older one first.
        return Worker(
            cleanup, "peers.ospray:Ospray", job, prefix, LD_LIBRARY_PATH=str(prefix / "lib")
        )
    if name in PEERS:
        return Worker(cleanup, f"peers.{name}:{PEERS[name]}", job)
    return Raykiln(job, program, device=name)


def compare(scene: Path, args: argparse.Namespace) -> list[Contest]:
    print(f"Rendering {scene.stem}", file=sys.stderr)
    image = json.loads(scene.read_text())["image"]
    width = args.width or image["width"]
    job = Job(
        scene, width, round(width * image["height"] / image["width"]), args.threads, args.avx2
    )
    renderers, notes = {}, {}
    with ExitStack() as cleanup:
        for name in args.renderers:
            try:
                renderers[name] = start(name, job, args.program, cleanup)
                renderers[name].render(spp=1, seed=0)  # To warm up.
                notes[name] = renderers[name].caveats
            except CannotRenderAlike as reason:
                notes[name] = [str(reason)]
        return [
            Contest(scene.stem, spp, list(PEERS), measure(renderers, spp, args.runs), notes)
            for spp in args.spp
        ]


def main() -> int:
    args = parse_arguments()
    write_scenes(args.out, args.seed, args.scale)
    contests = [c for scene in args.scenes for c in compare(args.out / f"{scene}.json", args)]
    labels = {name: LABELS[name] for name in args.renderers}
    print(table(contests, labels))
    settings = {key: value for key, value in vars(args).items() if not isinstance(value, Path)}
    figures = {"settings": settings, "contests": [asdict(contest) for contest in contests]}
    (args.out / "figures.json").write_text(json.dumps(figures, indent=2) + "\n")
    save_chart(contests, labels, args.out / "chart.svg")
    print(f"Saved chart.svg and figures.json in {args.out}", file=sys.stderr)
    return 1 if any(contest.disagrees(name) for contest in contests for name in labels) else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Render the converged images that Mitsuba 3 supplies: make_mitsuba_references.py tests/reference.

Needs the packages mitsuba and numpy.
"""

import argparse
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from make_models import write_knot
from scene_text import Json, lambertian, quad, scene_text, sphere

WIDTH, HEIGHT, ROUGHNESS = 64, 48, 0.12
CAMERA: Json = {"from": [5, 4, 12], "at": [0, 0, 0], "vfov": 38}


def sky(u: Any, v: Any) -> Any:
    """A blue gradient, an orange sun, and a green glow across the seam; v runs down."""
    sun = 60 * np.exp(-(((u - 0.7) / 0.025) ** 2) - ((v - 0.3) / 0.05) ** 2)
    glow = 2 * np.exp(-((np.sin(np.pi * u) / 0.3) ** 2) - ((v - 0.4) / 0.2) ** 2)
    return np.stack(
        [0.2 * (1 - v) + sun, 0.3 * (1 - v) + 0.7 * sun + glow, 0.6 * (1 - v) + 0.3 * sun], -1
    )


def write_sky(path: Path) -> Any:
    """Returns it finely resampled, since Mitsuba puts texels at other places."""
    u, v = np.meshgrid((np.arange(64) + 0.5) / 64, (np.arange(32) + 0.5) / 32)
    texels = sky(u, v).astype(np.float32)
    mi.Bitmap(texels).write(str(path))
    across, down = (np.arange(2048) + 0.5) / 2048, np.linspace(0, 1, 1025)
    wide = np.apply_along_axis(lambda row: np.interp(across, u[0], row, period=1), 1, texels)
    fine = np.apply_along_axis(lambda column: np.interp(down, v[:, 0], column), 0, wide)
    return mi.Bitmap(fine.astype(np.float32))


def save(folder: Path, name: str, ours: Json, theirs: Json) -> None:
    image = {"width": WIDTH, "height": HEIGHT, "spp": 1024, "max_depth": 8}
    (folder / f"{name}.json").write_text(
        scene_text({"image": image, "camera": CAMERA} | ours) + "\n"
    )
    sensor = {
        "type": "perspective",
        "fov": CAMERA["vfov"],
        "fov_axis": "y",
        "to_world": mi.ScalarTransform4f().look_at(CAMERA["from"], CAMERA["at"], [0, 1, 0]),
        "film": {"type": "hdrfilm", "width": WIDTH, "height": HEIGHT, "rfilter": {"type": "box"}},
    }
    tracer = {"type": "path", "max_depth": image["max_depth"]}
    scene = mi.load_dict({"type": "scene", "integrator": tracer, "sensor": sensor} | theirs)
    mi.Bitmap(mi.render(scene, spp=8192)).write(str(folder / f"{name}.pfm"))


def diffuse(albedo: list[float]) -> Json:
    return {
        "type": "twosided",
        "inner": {"type": "diffuse", "reflectance": {"type": "rgb", "value": albedo}},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    mi.set_variant("scalar_rgb")
    write_knot(folder / "facets.ply", along=48, around=6, smooth=False)
    background = {"type": "image", "file": "sky.exr"}
    # Mitsuba's map starts at -z, where ours has its centre.
    turn = mi.ScalarTransform4f().rotate([0, 1, 0], 180)
    floor = mi.ScalarTransform4f().translate([0, -4, 0]).rotate([1, 0, 0], -90).scale(8)
    stage = {
        "sky": {"type": "envmap", "bitmap": write_sky(folder / "sky.exr"), "to_world": turn},
        "floor": {"type": "rectangle", "to_world": floor, "bsdf": diffuse([0.5] * 3)},
    }
    our_floor = quad([-8, -4, -8], [0, 0, 16], [16, 0, 0], lambertian(0.5))

    clay = [0.8, 0.5, 0.3]
    knot = {"type": "ply", "filename": str(folder / "facets.ply"), "face_normals": True}
    our_knot = {"type": "mesh", "file": "facets.ply", "material": lambertian(clay)}
    ours = {"background": background, "objects": [our_floor, our_knot]}
    save(folder, "mesh_under_map", ours, stage | {"knot": knot | {"bsdf": diffuse(clay)}})

    # White metal has no Fresnel term, and at this roughness next to no light is reflected twice.
    metal = {"type": "principled", "base_color": 1, "metallic": 1, "roughness": ROUGHNESS}
    ggx = {"type": "roughconductor", "distribution": "ggx", "alpha": ROUGHNESS**2}
    ours = {"background": background, "objects": [our_floor, sphere([0, 0, 0], 3.5, metal)]}
    save(
        folder,
        "metal_under_map",
        ours,
        stage | {"ball": {"type": "sphere", "radius": 3.5, "bsdf": ggx}},
    )


if __name__ == "__main__":
    main()

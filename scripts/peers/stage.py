"""A benchmark scene, sorted into the kinds of thing that every peer has."""

import json
from pathlib import Path

from peers.frame import CannotRenderAlike
from peers.shapes import spheres_and_quads
from scene_text import Json

MATERIALS = ("lambertian", "metal", "dielectric")


def is_lamp(shape: Json) -> bool:
    material = shape["material"]
    one_sided = not material.get("two_sided", True)
    return shape["type"] == "quad" and material["type"] == "emissive" and one_sided


class Stage:
    def __init__(self, path: Path) -> None:
        scene = json.loads(path.read_text())
        files = [o | {"file": path.parent / o["file"]} for o in scene["objects"] if "file" in o]
        shapes = [shape for item in scene["objects"] for shape in spheres_and_quads(item)]
        surfaces = [shape for shape in shapes if not is_lamp(shape)] + files
        for material in (surface["material"] for surface in surfaces):
            if material["type"] not in MATERIALS or material.get("fuzz"):
                raise CannotRenderAlike(f"The peers have no material like {material}.")

        self.spheres, self.quads, self.particles, self.meshes = (
            [surface for surface in surfaces if surface["type"] == kind]
            for kind in ("sphere", "quad", "particles", "mesh")
        )
        self.lamps = [shape for shape in shapes if is_lamp(shape)]
        self.camera: Json = {"up": [0, 1, 0]} | scene["camera"]
        self.max_depth: int = scene["image"]["max_depth"]
        # A black sky is left out, since it would take half of the light samples.
        color = scene["background"]["color"]
        self.sky: list[float] | None = color if any(color) else None

        # Peers draw many spheres fastest as one cloud, but no ray can hit those from inside.
        by_material = {
            kind: [s for s in self.spheres if s["material"]["type"] == kind] for kind in MATERIALS
        }
        self.glass_spheres = by_material.pop("dielectric")
        self.opaque_sphere_groups = [group for group in by_material.values() if group]

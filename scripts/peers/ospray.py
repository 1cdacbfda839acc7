"""OSPRay's path tracer, with its own defaults wherever the scene does not say."""

import ctypes
import json
import time
from array import array
from pathlib import Path

from peers.frame import Frame, Job
from peers.ospray_api import FLOAT, VEC3F, VEC3UI, VEC4UI, Api, Handle
from peers.shapes import corners, read_ply, spheres_and_quads
from scene_text import Json

RGBA32F, COLOR_CHANNEL, BOX_FILTER, TASK_FINISHED = 3, 1, 1, 100000


class Ospray:
    name = "OSPRay"

    def __init__(self, prefix: Path, threads: int) -> None:
        self.api = Api(prefix / "lib" / "libospray.so.3", threads)
        self.worlds: dict[Path, Handle] = {}

    def material(self, material: Json) -> Handle:
        if material["type"] == "lambertian":
            return self.api.new("Material", "obj", kd=material["albedo"])
        if material["type"] == "metal" and not material.get("fuzz"):
            tint = material["albedo"]
            return self.api.new("Material", "alloy", color=tint, edgeColor=tint, roughness=0.0)
        if material["type"] == "dielectric":
            return self.api.new("Material", "glass", eta=float(material["ior"]))
        raise ValueError(f"OSPRay has no material like {material}")

    def spheres(self, spheres: list[Json]) -> Handle:
        geometry = self.api.new(
            "Geometry",
            "sphere",
            sphere__position=self.api.points([s["center"] for s in spheres]),
            sphere__radius=self.api.data(array("f", [s["radius"] for s in spheres]), FLOAT),
        )
        materials = [self.material(s["material"]) for s in spheres]
        return self.api.new("GeometricModel", geometry, material=materials)

    def quads(self, quads: list[Json]) -> Handle:
        points = [corner for quad in quads for corner in corners(quad)]
        geometry = self.api.new(
            "Geometry",
            "mesh",
            vertex__position=self.api.points(points),
            index=self.api.data(array("I", range(len(points))), VEC4UI),
        )
        materials = [self.material(quad["material"]) for quad in quads]
        return self.api.new("GeometricModel", geometry, material=materials)

    def particles(self, item: Json, folder: Path) -> Handle:
        points, _ = read_ply(folder / item["file"])
        position = self.api.data(points, VEC3F)
        geometry = self.api.new(
            "Geometry", "sphere", sphere__position=position, radius=item["radius"]
        )
        return self.api.new("GeometricModel", geometry, material=self.material(item["material"]))

    def mesh(self, item: Json, folder: Path) -> Handle:
        points, triangles = read_ply(folder / item["file"])
        position, index = self.api.data(points, VEC3F), self.api.data(triangles, VEC3UI)
        geometry = self.api.new("Geometry", "mesh", vertex__position=position, index=index)
        return self.api.new("GeometricModel", geometry, material=self.material(item["material"]))

    def lamp(self, quad: Json) -> Handle:
        if quad["material"].get("two_sided", True):
            raise ValueError("OSPRay's quad lights are one-sided")
        edges = {"edge1": quad["u"], "edge2": quad["v"]}
        radiance = quad["material"]["radiance"]
        return self.api.new("Light", "quad", position=quad["corner"], color=radiance, **edges)

    def world(self, scene: Json, folder: Path) -> Handle:
        shapes = [shape for item in scene["objects"] for shape in spheres_and_quads(item)]
        lamps = [s for s in shapes if s["material"]["type"] == "emissive"]
        spheres = [s for s in shapes if s["type"] == "sphere"]
        quads = [s for s in shapes if s["type"] == "quad" and s not in lamps]
        models = [self.spheres(spheres)] if spheres else []
        models += [self.quads(quads)] if quads else []
        models += [self.particles(i, folder) for i in scene["objects"] if i["type"] == "particles"]
        models += [self.mesh(i, folder) for i in scene["objects"] if i["type"] == "mesh"]
        lights = [self.lamp(quad) for quad in lamps]
        # A black sky would take half of the light samples.
        if any(scene["background"]["color"]):
            lights.append(self.api.new("Light", "ambient", color=scene["background"]["color"]))
        instance = self.api.new("Instance", self.api.new("Group", geometry=models))
        return self.api.new("World", instance=[instance], light=lights)

    def camera(self, scene: Json, margin: int) -> Handle:
        view, width, height = scene["camera"], scene["image"]["width"], scene["image"]["height"]
        return self.api.new(
            "Camera",
            "perspective",
            position=view["from"],
            direction=[at - origin for at, origin in zip(view["at"], view["from"], strict=True)],
            up=view.get("up", [0, 1, 0]),
            fovy=float(view["vfov"]),
            aspect=width / height,
            imageStart=[-margin / width, -margin / height],
        )

    def render(self, job: Job, seed: int) -> Frame:
        scene = json.loads(job.scene.read_text())
        if job.scene not in self.worlds:
            self.worlds[job.scene] = self.world(scene, job.scene.parent)
        tracer = self.api.new(
            "Renderer",
            "pathtracer",
            pixelSamples=job.spp,
            maxPathLength=scene["image"]["max_depth"] - 1,  # It counts bounces, not segments.
            pixelFilter=ctypes.c_uint32(BOX_FILTER),
        )
        # OSPRay takes no seed, but its noise depends on a pixel's place in the frame buffer.
        margin = 37 * seed
        width, height = scene["image"]["width"] + margin, scene["image"]["height"] + margin
        camera = self.camera(scene, margin)
        buffer = self.api.call("ospNewFrameBuffer", width, height, RGBA32F, COLOR_CHANNEL)
        self.api.call("ospCommit", buffer)

        start = time.perf_counter()
        task = self.api.call("ospRenderFrame", buffer, tracer, camera, self.worlds[job.scene])
        self.api.call("ospWait", task, TASK_FINISHED)
        seconds = time.perf_counter() - start

        mapped = self.api.call("ospMapFrameBuffer", buffer, COLOR_CHANNEL)
        rgba = array("f", ctypes.string_at(mapped, 16 * width * height))
        self.api.call("ospUnmapFrameBuffer", mapped, buffer)
        self.api.call("ospRelease", task)
        self.api.call("ospRelease", buffer)
        pixels = array("f")
        for y in range(margin, height):
            pixels += rgba[4 * (y * width + margin) : 4 * (y + 1) * width]
        del pixels[3::4]
        return Frame(seconds, pixels)

"""OSPRay's path tracer."""

import ctypes
import time
from array import array
from pathlib import Path

import numpy as np

from peers.frame import Frame, Job
from peers.ospray_api import FLOAT, VEC3F, VEC3UI, VEC4UI, Api, Handle
from peers.shapes import corners, read_ply
from peers.stage import Stage
from scene_text import Json

RGBA32F, COLOR_CHANNEL, BOX_FILTER, TASK_FINISHED = 3, 1, 1, 100000


class Ospray:
    def __init__(self, job: Job, prefix: Path) -> None:
        self.job, self.stage = job, Stage(job.scene)
        self.caveats = ["OSPRay has no setting that limits it to AVX2."] if job.avx2 else []
        self.api = Api(prefix / "lib" / "libospray.so.3", job.threads)
        self.world = self.new_world()

    def material(self, material: Json) -> Handle:
        if material["type"] == "lambertian":
            return self.api.new("Material", "obj", kd=material["albedo"])
        if material["type"] == "metal":
            tint = material["albedo"]
            return self.api.new("Material", "alloy", color=tint, edgeColor=tint, roughness=0.0)
        return self.api.new("Material", "glass", eta=float(material["ior"]))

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

    def particles(self, item: Json) -> Handle:
        points, _ = read_ply(item["file"])
        position = self.api.data(points, VEC3F)
        geometry = self.api.new(
            "Geometry", "sphere", sphere__position=position, radius=item["radius"]
        )
        return self.api.new("GeometricModel", geometry, material=self.material(item["material"]))

    def mesh(self, item: Json) -> Handle:
        points, triangles = read_ply(item["file"])
        position, index = self.api.data(points, VEC3F), self.api.data(triangles, VEC3UI)
        geometry = self.api.new("Geometry", "mesh", vertex__position=position, index=index)
        return self.api.new("GeometricModel", geometry, material=self.material(item["material"]))

    def lamp(self, quad: Json) -> Handle:
        edges = {"edge1": quad["u"], "edge2": quad["v"]}
        radiance = quad["material"]["radiance"]
        return self.api.new("Light", "quad", position=quad["corner"], color=radiance, **edges)

    def new_world(self) -> Handle:
        stage = self.stage
        models = [self.spheres(stage.spheres)] if stage.spheres else []
        models += [self.quads(stage.quads)] if stage.quads else []
        models += [*map(self.particles, stage.particles), *map(self.mesh, stage.meshes)]
        lights = [self.lamp(quad) for quad in stage.lamps]
        lights += [self.api.new("Light", "ambient", color=stage.sky)] if stage.sky else []
        instance = self.api.new("Instance", self.api.new("Group", geometry=models))
        return self.api.new("World", instance=[instance], light=lights)

    def camera(self, mirror_x: int, mirror_y: int) -> Handle:
        view = self.stage.camera
        return self.api.new(
            "Camera",
            "perspective",
            position=view["from"],
            direction=[at - origin for at, origin in zip(view["at"], view["from"], strict=True)],
            up=view["up"],
            fovy=float(view["vfov"]),
            aspect=self.job.width / self.job.height,
            imageStart=[mirror_x, mirror_y],
            imageEnd=[1 - mirror_x, 1 - mirror_y],
        )

    def tracer(self, spp: int) -> Handle:
        return self.api.new(
            "Renderer",
            "pathtracer",
            pixelSamples=spp,
            maxPathLength=self.stage.max_depth - 1,  # It counts bounces, not segments.
            pixelFilter=ctypes.c_uint32(BOX_FILTER),
            # Sampling an even sky costs more time than it saves noise. -1 samples every light.
            lightSamples=-1 if self.stage.lamps else 0,
        )

    def render(self, spp: int, seed: int) -> Frame:
        # OSPRay takes no seed, but its noise depends on a pixel's place in the frame buffer.
        # Mirroring the view moves the pixels and leaves the work the same.
        mirror_x, mirror_y = seed % 2, seed // 2 % 2
        camera, tracer = self.camera(mirror_x, mirror_y), self.tracer(spp)
        width, height = self.job.width, self.job.height
        buffer = self.api.call("ospNewFrameBuffer", width, height, RGBA32F, COLOR_CHANNEL)
        self.api.call("ospCommit", buffer)

        start = time.perf_counter()
        task = self.api.call("ospRenderFrame", buffer, tracer, camera, self.world)
        self.api.call("ospWait", task, TASK_FINISHED)
        seconds = time.perf_counter() - start

        mapped = self.api.call("ospMapFrameBuffer", buffer, COLOR_CHANNEL)
        rgba = np.frombuffer(ctypes.string_at(mapped, 16 * width * height), np.float32)
        self.api.call("ospUnmapFrameBuffer", mapped, buffer)
        self.api.call("ospRelease", task)
        self.api.call("ospRelease", buffer)
        rows = rgba.reshape(height, width, 4)
        return Frame(seconds, rows[:: 1 if mirror_y else -1, :: -1 if mirror_x else 1, :3])

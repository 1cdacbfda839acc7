"""A benchmark scene as Blender's objects."""

import math
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from peers.shapes import corners, read_ply
from peers.stage import Stage
from scene_text import Json

SHADERS = {
    "lambertian": "ShaderNodeBsdfDiffuse",
    "metal": "ShaderNodeBsdfAnisotropic",
    "dielectric": "ShaderNodeBsdfGlass",
}
BALL_SUBDIVISIONS = 5


def add_object(data: Any) -> Any:
    item = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def new_material(material: Json, color_attribute: str | None = None) -> Any:
    result = bpy.data.materials.new(material["type"])
    nodes, links = result.node_tree.nodes, result.node_tree.links
    shader = nodes.new(SHADERS[material["type"]])
    shader.inputs["Roughness"].default_value = 0
    shader.inputs["Color"].default_value = [*material.get("albedo", [1, 1, 1]), 1]
    if "ior" in material:
        shader.inputs["IOR"].default_value = material["ior"]
    if color_attribute:
        attribute = nodes.new("ShaderNodeAttribute")
        attribute.attribute_name = color_attribute
        links.new(attribute.outputs["Color"], shader.inputs["Color"])
    links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])
    return result


def add_mesh(points: Any, faces: Any, material: Json) -> None:
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(points, [], faces)
    mesh.materials.append(new_material(material))
    add_object(mesh)


def add_points(centers: Any, radii: Any, material: Any) -> Any:
    """Cycles draws a point cloud as exact spheres."""
    vertices = bpy.data.meshes.new("points")
    vertices.vertices.add(len(radii))
    vertices.vertices.foreach_set("co", np.ravel(centers))
    # Python cannot size a point cloud, only convert a mesh to one.
    item = add_object(vertices)
    bpy.ops.object.select_all(action="DESELECT")
    item.select_set(True)
    bpy.context.view_layer.objects.active = item
    bpy.ops.object.convert(target="POINTCLOUD")
    cloud = item.data
    cloud.attributes.new("radius", "FLOAT", "POINT").data.foreach_set("value", radii)
    cloud.materials.append(material)
    return cloud


def add_opaque_spheres(spheres: list[Json]) -> None:
    material = new_material(spheres[0]["material"], color_attribute="albedo")
    cloud = add_points([s["center"] for s in spheres], [s["radius"] for s in spheres], material)
    colors = np.ravel([s["material"]["albedo"] for s in spheres])
    cloud.attributes.new("albedo", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", colors)


def add_glass_sphere(sphere: Json) -> None:
    """As a smooth mesh, since rays cannot hit a point from inside."""
    place = {"location": sphere["center"], "radius": sphere["radius"]}
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=BALL_SUBDIVISIONS, calc_uvs=False, **place)
    bpy.context.object.data.shade_smooth()
    bpy.context.object.data.materials.append(new_material(sphere["material"]))


def aim(item: Any, position: Vector, forward: Vector, up: Vector) -> None:
    """Cameras and lights face along their own -z."""
    right = forward.cross(up)
    axes = [axis.normalized() for axis in (right, right.cross(forward), -forward)]
    item.matrix_world = Matrix.LocRotScale(position, Matrix(axes).transposed(), None)


def add_lamp(quad: Json) -> None:
    u, v, radiance = Vector(quad["u"]), Vector(quad["v"]), quad["material"]["radiance"]
    light = bpy.data.lights.new("lamp", "AREA")
    light.shape, light.size, light.size_y = "RECTANGLE", u.length, v.length
    light.color = [channel / max(radiance) for channel in radiance]
    light.energy = math.pi * u.length * v.length * max(radiance)
    item = add_object(light)
    item.visible_camera = True
    aim(item, Vector(quad["corner"]) + (u + v) / 2, u.cross(v), v)


def add_camera(view: Json) -> None:
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit, camera.clip_end = "VERTICAL", 1e6
    camera.angle_y = math.radians(view["vfov"])
    item = bpy.context.scene.camera = add_object(camera)
    aim(item, Vector(view["from"]), Vector(view["at"]) - Vector(view["from"]), Vector(view["up"]))


def add_sky(color: list[float]) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.node_tree.nodes["Background"].inputs["Color"].default_value = [*color, 1]


def build_scene(stage: Stage) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_camera(stage.camera)
    if stage.sky:
        add_sky(stage.sky)
    for quad in stage.lamps:
        add_lamp(quad)
    for quad in stage.quads:
        add_mesh(corners(quad), [range(4)], quad["material"])
    for spheres in stage.opaque_sphere_groups:
        add_opaque_spheres(spheres)
    for sphere in stage.glass_spheres:
        add_glass_sphere(sphere)
    for item in stage.particles:
        centers, _ = read_ply(item["file"])
        add_points(centers, [item["radius"]] * (len(centers) // 3), new_material(item["material"]))
    for item in stage.meshes:
        points, triangles = (np.reshape(a, (-1, 3)).tolist() for a in read_ply(item["file"]))
        add_mesh(points, triangles, item["material"])

"""Checks exports in Blender, and renders one. Its argument is the folder that tests/apps/run has filled."""

import csv
import sys
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from numpy.testing import assert_allclose

FOLDER = Path(sys.argv[1]).resolve()
# Of shot.toml: simulated seconds in a frame, and m/s.
FRAME_SECONDS, LIQUID_SPEED, BLOCK_SPEED = 0.05, 6, 4


def new_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    return scene


def import_stage(bake):
    scene = new_scene()
    bpy.ops.wm.usd_import(filepath=str(FOLDER / bake / "export/usd/liquid.usdc"))
    scene.camera = scene.objects["camera"]
    return scene


def evaluated(thing):
    return thing.evaluated_get(bpy.context.evaluated_depsgraph_get())


def measure(thing):
    """The volume and the bounds of a mesh, in Blender's world."""
    mesh = evaluated(thing).to_mesh()
    if not mesh.polygons:
        return 0, None
    points = np.array([evaluated(thing).matrix_world @ vertex.co for vertex in mesh.vertices])
    volume = np.linalg.det(points[[tuple(triangle.vertices) for triangle in mesh.loop_triangles]]).sum() / 6
    return volume, np.array([points.min(axis=0), points.max(axis=0)])


def column(bake, name):
    with (FOLDER / bake / "frames.csv").open() as file:
        return [float(row[name]) for row in csv.DictReader(file)]


def render(scene, name):
    scene.render.filepath = str(FOLDER / name)
    bpy.ops.render.render(write_still=True)
    image = bpy.data.images.load(scene.render.filepath)
    return np.array(image.pixels).reshape(image.size[1], image.size[0], 4)


def check_playback(scene):
    assert (scene.frame_start, scene.frame_end) == (1, 5)
    # The import leaves the frame rate alone.
    scene.render.fps = 10
    centres = []
    for frame, (volume, particles) in enumerate(
        zip(column("shot", "volume"), column("shot", "particles"), strict=True)
    ):
        scene.frame_set(frame + 1)
        found, bounds = measure(scene.objects["surface"])
        assert_allclose(found, volume, rtol=0.01)
        assert len(evaluated(scene.objects["particles"]).data.points) == particles
        centres.append(None if bounds is None else bounds.mean(axis=0))
        x = 0.3 + BLOCK_SPEED * FRAME_SECONDS * frame
        # Upwell's y has become z.
        assert_allclose(measure(scene.objects["b_B_r_b"])[1], [[x - 0.1, -0.4, 0.8], [x + 0.1, -0.2, 1]], atol=1e-5)
    assert_allclose(np.diff(centres[1:], axis=0), [[LIQUID_SPEED * FRAME_SECONDS, 0, 0]] * 3, atol=0.005)
    scene.render.resolution_x, scene.render.resolution_y = 400, 240
    top = Vector((1, -0.3, 0.6 + 3.7 * np.tan(np.radians(10))))
    assert_allclose(world_to_camera_view(scene, scene.camera, top), [0.5, 1, 3.7], atol=1e-4)
    print("USD: volume, place and speed of each frame, and the camera, are right")


def check_blur(scene):
    """A streak of length L adds L^2 / 12 to the variance of an outline along it."""
    scene.frame_set(3)
    scene.camera.data.type, scene.camera.data.ortho_scale, scene.camera.data.sensor_fit = "ORTHO", 2, "HORIZONTAL"
    scene.render.film_transparent = True
    scene.cycles.samples, scene.cycles.max_bounces = 64, 0
    scene.view_layers[0].material_override = bpy.data.materials.new("opaque")
    places = np.linspace(0, 2, scene.render.resolution_x, endpoint=False)
    for name, speed in {"surface": LIQUID_SPEED, "particles": LIQUID_SPEED, "b_B_r_b": BLOCK_SPEED}.items():
        for thing in scene.objects:
            thing.hide_render = thing.name != name
        variances = []
        for scene.render.use_motion_blur in (False, True):
            cover = render(scene, f"{name}_{scene.render.use_motion_blur:d}.png")[..., 3].sum(axis=0)
            variances.append(np.cov(places, aweights=cover, ddof=0))
        found = np.sqrt(12 * max(variances[1] - variances[0], 0))
        wanted = speed * FRAME_SECONDS * scene.render.motion_blur_shutter
        print(f"USD: the streak of {name} is {found:.4f} m, and should be {wanted:.4f} m")
        assert_allclose(found, wanted, rtol=0.03)


def check_volume_and_obj():
    scene = new_scene()
    files = [{"name": path.name} for path in sorted((FOLDER / "shot/export/vdb").iterdir())]
    bpy.ops.object.volume_import(directory=str(FOLDER / "shot/export/vdb"), files=files)
    (volume,) = scene.objects
    bpy.ops.mesh.primitive_plane_add()
    mesh = bpy.context.object
    modifier = mesh.modifiers.new("surface", "VOLUME_TO_MESH")
    modifier.object, modifier.grid_name, modifier.threshold = volume, "surface", 0
    scene.frame_set(4)
    grids = evaluated(volume).data.grids
    grids.load()
    assert {grid.name: grid.data_type for grid in grids} == {"surface": "FLOAT", "vel": "VECTOR_FLOAT"}
    found, bounds = measure(mesh)
    bpy.ops.wm.obj_import(filepath=str(FOLDER / "shot/export/obj/0004.obj"), forward_axis="Y", up_axis="Z")
    wanted, wanted_bounds = measure(bpy.context.object)
    print(f"OBJ: {wanted:.5f} m3; VDB: {found:.5f} m3; simulated: {column('shot', 'volume')[3]:.5f} m3")
    assert_allclose(wanted, column("shot", "volume")[3], rtol=0.01)
    assert_allclose(abs(found), wanted, rtol=0.02)
    assert_allclose(bounds, wanted_bounds, atol=0.01)


def render_example():
    scene = import_stage("wheel")
    scene.render.fps = 24
    scene.frame_set(scene.frame_end)
    water = bpy.data.materials["liquid"].node_tree.nodes["Principled BSDF"].inputs
    water["Alpha"].default_value = water["Transmission Weight"].default_value = 1
    water["Base Color"].default_value = (0.9, 0.96, 1, 1)
    bpy.ops.mesh.primitive_plane_add(size=50, location=(0, 0, -0.001))
    bpy.ops.object.light_add(type="SUN", rotation=(0.6, -0.5, 0))
    scene.world = bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.2, 0.35, 0.6, 1)
    scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 800, 450, 24
    scene.render.use_motion_blur = scene.cycles.use_denoising = True
    render(scene, "blender.png")
    print("The picture is", scene.render.filepath)


print("Blender", bpy.app.version_string)
shot = import_stage("shot")
check_playback(shot)
check_blur(shot)
check_volume_and_obj()
render_example()

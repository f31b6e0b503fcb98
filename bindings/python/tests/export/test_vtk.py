import math
from xml.etree import ElementTree

import numpy as np
import pytest
from measures import bounds_of, volume_of
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkMassProperties
from vtkmodules.vtkIOGeometry import vtkOBJReader
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

import upwell


def read(path, reader_type=vtkXMLPolyDataReader):
    reader, complaints = reader_type(file_name=str(path)), []
    for event in ("ErrorEvent", "WarningEvent"):
        reader.AddObserver(event, lambda _reader, name: complaints.append(name))
    reader.Update()
    assert complaints == []
    return reader.GetOutput()


def series_of(bake, **options):
    """By each series' name, a (time, data) for each of its entries."""
    return {
        path.stem: [
            (float(entry.get("timestep")), read(path.parent / entry.get("file")))
            for entry in ElementTree.parse(path).iter("DataSet")
        ]
        for path in upwell.export(bake, "vtk", progress=False, **options)
    }


def mesh_of(data):
    return vtk_to_numpy(data.GetPoints().GetData()), vtk_to_numpy(data.GetPolys().GetConnectivityArray()).reshape(-1, 3)


def measured_volume(data):
    measure = vtkMassProperties(input_data=data)
    measure.Update()
    return measure.GetVolume()


@pytest.fixture(scope="module")
def series(harbour):
    return series_of(harbour)


def test_the_surface_has_the_bakes_times_volume_and_bounds(series, harbour):
    for (time, data), frame in zip(series["surface"], harbour, strict=True):
        surface = frame.surface()
        assert time == frame.time == data.GetFieldData().GetArray("TimeValue").GetValue(0)
        assert volume_of(*mesh_of(data)) == volume_of(surface.positions, surface.triangles)
        assert_array_equal(data.GetBounds(), bounds_of(surface.positions).T.ravel())
        assert_array_equal(vtk_to_numpy(data.GetPointData().GetVectors()), surface.velocities)
        assert_array_equal(vtk_to_numpy(data.GetPointData().GetNormals()), surface.normals)


def test_vtk_measures_the_simulations_volume(shot):
    volumes = [measured_volume(data) for _, data in series_of(shot, out="here")["surface"]]
    assert_allclose(volumes, shot.table("frames")["volume"], rtol=0.01)


def test_each_particle_is_a_vertex(series, harbour):
    data, baked = series["particles"][-1][1], harbour[-1].particles()
    assert_array_equal(vtk_to_numpy(data.GetVerts().GetConnectivityArray()), np.arange(data.GetNumberOfVerts()))
    assert_array_equal(vtk_to_numpy(data.GetPoints().GetData()), baked.positions)
    assert_array_equal(vtk_to_numpy(data.GetPointData().GetArray("velocity")), baked.velocities)
    assert_array_equal(vtk_to_numpy(data.GetPointData().GetArray("id")), baked.ids)


def test_solids_are_where_they_stand_and_their_names_stay_text(series, corner, names):
    (_, fixed), (time, moving) = series["solids"][-2:]
    owners = vtk_to_numpy(fixed.GetCellData().GetArray("solid"))
    assert set(owners) == {0, 2, 3}
    points, triangles = mesh_of(fixed)
    assert volume_of(points, triangles[owners == 0]) == pytest.approx(4 / 3 * math.pi * 0.15**3, rel=0.01)
    angle = math.radians(900 * time)
    wanted = [0.5 + time - 0.1 * math.cos(angle), 0.3 - 0.1 * math.sin(angle), 0.8]
    assert_allclose(mesh_of(moving)[0].mean(axis=0) - corner, wanted, atol=1e-6)
    assert volume_of(*mesh_of(moving)) == pytest.approx(0.002)
    found = moving.GetFieldData().GetAbstractArray("solid_names")
    assert [found.GetValue(i) for i in range(found.GetNumberOfValues())] == names


def test_empty_frames_are_read(trickle):
    series = series_of(trickle, out="here", frames=(0, 3), first_number=7)
    assert set(series) == {"surface_0007-0010", "particles_0007-0010"}
    for entries in series.values():
        assert [data.GetNumberOfCells() > 0 for _, data in entries] == [False, True, True, False]


def test_obj_has_the_bakes_volume_and_bounds(shot):
    (path,) = upwell.export(shot, "obj", out="here", frames=(2, 2), progress=False)
    data, surface = read(path, vtkOBJReader), shot[2].surface()
    assert volume_of(*mesh_of(data)) == pytest.approx(volume_of(surface.positions, surface.triangles), rel=1e-6)
    assert_array_equal(np.float32(data.GetBounds()), bounds_of(surface.positions).T.ravel())
    assert_array_equal(vtk_to_numpy(data.GetPointData().GetNormals()), surface.normals)


def test_whitewater_has_its_kinds(milkshake):
    _, data = series_of(milkshake)["whitewater"][3]
    baked = milkshake[3].whitewater()
    assert_array_equal(vtk_to_numpy(data.GetPoints().GetData()), baked.positions)
    assert_array_equal(vtk_to_numpy(data.GetPointData().GetArray("kind")), baked.kinds)

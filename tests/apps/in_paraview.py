"""Checks the time series in ParaView, and draws one. Its argument is the folder that tests/apps/run has filled."""

import csv
import sys
from pathlib import Path

from numpy.testing import assert_allclose
from paraview import servermanager, simple
from vtkmodules.vtkFiltersCore import vtkMassProperties

FOLDER = Path(sys.argv[1]).resolve()
print(simple.GetParaViewSourceVersion())


def open_series(bake, name):
    return simple.OpenDataFile(str(FOLDER / bake / f"export/vtk/{name}.pvd"))


surface, particles, solids = (open_series("shot", name) for name in ("surface", "particles", "solids"))
with (FOLDER / "shot/frames.csv").open() as file:
    rows = list(csv.DictReader(file))
assert list(surface.TimestepValues) == [float(row["time"]) for row in rows]
for row in rows:
    time = float(row["time"])
    for series in (surface, particles, solids):
        series.UpdatePipeline(time)
    assert particles.GetDataInformation().GetNumberOfCells() == int(row["particles"])
    assert_allclose(solids.GetDataInformation().GetBounds(), [0.2 + 4 * time, 0.4 + 4 * time, 0.8, 1, 0.2, 0.4], 1e-6)
    if surface.GetDataInformation().GetNumberOfCells() == 0:
        assert float(row["volume"]) == 0
        continue
    measure = vtkMassProperties()
    measure.SetInputData(servermanager.Fetch(surface))
    assert_allclose(measure.GetVolume(), float(row["volume"]), rtol=0.01)
    assert_allclose(surface.PointData["velocity"].GetRange(0), [6, 6], rtol=0.01)
print("Times, volumes, velocities, particles and the solid's place are right")

view = simple.CreateRenderView(ViewSize=[800, 450])
surface = open_series("wheel", "surface")
view.ViewTime = surface.TimestepValues[-1]
simple.Show(open_series("wheel", "solids"), view)
liquid = simple.Show(surface, view)
simple.ColorBy(liquid, ("POINTS", "velocity", "Magnitude"))
liquid.RescaleTransferFunctionToDataRange()
view.CameraPosition = [3, 3, 6]
view.ResetCamera()
simple.SaveScreenshot(str(FOLDER / "paraview.png"), view)
print("The picture is", FOLDER / "paraview.png")

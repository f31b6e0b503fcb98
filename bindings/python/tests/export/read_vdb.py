"""Reads files with OpenVDB, whose module only the system's Python has, and writes what it found as a pickle."""

import pickle
import sys

import numpy as np
import pyopenvdb


def describe(grid):
    found = {"metadata": grid.metadata, "class": grid.gridClass, "background": grid.background}
    found |= {"active": grid.activeVoxelCount(), "voxel": grid.transform.voxelSize()}
    if found["active"] == 0:
        return found
    low, high = np.array(grid.evalActiveVoxelBoundingBox())
    values = np.zeros((*(high - low + 1), *np.shape(grid.background)), np.float32)
    grid.copyToArray(values, low.tolist())
    found |= {"values": values.tolist(), "corner": grid.transform.indexToWorld(low.tolist())}
    if grid.name == "surface":
        points, quads = grid.convertToQuads()
        found |= {"points": points.tolist(), "quads": quads.tolist()}
    return found


files = [{grid.name: describe(grid) for grid in pyopenvdb.readAll(path)[0]} for path in sys.argv[1:]]
pickle.dump(files, sys.stdout.buffer)

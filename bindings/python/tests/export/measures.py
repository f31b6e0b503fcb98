import numpy as np


def volume_of(points, triangles):
    """Positive if the triangles are wound outward."""
    points = np.asarray(points, float)
    corners = (points - points.mean(axis=0))[np.asarray(triangles).reshape(-1, 3)]
    return np.linalg.det(corners).sum() / 6


def bounds_of(points):
    return np.array([np.min(points, axis=0), np.max(points, axis=0)])

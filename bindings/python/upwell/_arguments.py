"""Checks of the arguments that are no scene keys."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError


def number(name: str, value: float) -> float:
    if not isinstance(value, Real):
        raise InputError(f"{name}: is {value!r}, but must be a number")
    return float(value)


def duration(name: str, value: float) -> float:
    """The library would refuse it only once the step is under way."""
    if not 0 <= number(name, value) <= 1e9:
        raise InputError(f"{name}: is {value}, but must be from 0 to 1e9")
    return float(value)


def count(name: str, value: int, most: int = 2**31 - 1) -> int:
    if not isinstance(value, Integral) or not 0 <= int(value) <= most:
        raise InputError(f"{name}: is {value!r}, but must be a whole number from 0 to {most}")
    return int(value)


def numbers(name: str, value: ArrayLike) -> NDArray[np.integer | np.floating]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{name}: has rows of unequal length") from None
    if array.dtype.kind not in "iuf":
        raise InputError(f"{name}: has dtype {array.dtype}, but must hold real numbers")
    return array


def vectors(name: str, value: ArrayLike) -> NDArray[np.float64]:
    array = numbers(name, value)
    if array.shape[-1:] != (3,):
        raise InputError(f"{name}: has shape {array.shape}, but must have (3,) or (..., 3)")
    return array.astype(np.float64, copy=False)


def vector(name: str, value: ArrayLike) -> list[float]:
    array = numbers(name, value)
    if array.shape != (3,):
        raise InputError(f"{name}: has shape {array.shape}, but must be three numbers")
    return [float(part) for part in array]


def turn(name: str, value: ArrayLike) -> list[float]:
    array = numbers(name, value)
    if array.shape not in ((3,), (4,)):
        raise InputError(
            f"{name}: has shape {array.shape}, but must be three angles in degrees, or a quaternion x y z w"
        )
    return [float(part) for part in array]


def frame_number(name: str, value: int | None) -> int | None:
    if value is not None and not (hasattr(value, "__index__") and abs(value) < 2**31):
        raise InputError(f"{name}: {value!r} is no frame number")
    return None if value is None else int(value)


def frame_range(frames: tuple[int, int | None]) -> tuple[int, int | None]:
    if not isinstance(frames, tuple | list) or len(frames) != 2:
        raise InputError(f"frames: give the first and the last, as in (10, 20) or (10, None), and not {frames!r}")
    return frame_number("frames", frames[0]) or 0, frame_number("frames", frames[1])

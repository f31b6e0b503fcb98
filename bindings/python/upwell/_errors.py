"""What Upwell raises."""

import re


class Error(Exception):
    """The base of all of Upwell's exceptions."""

    __module__ = "upwell"


class InputError(Error, ValueError):
    """A scene, a mesh or an argument cannot be used. The call has changed nothing."""

    __module__ = "upwell"


class LimitError(InputError):
    """The liquid would pass the `max_particles` of `World.set_limits`."""

    __module__ = "upwell"


class SimulationError(Error, RuntimeError):
    """The state is no longer finite, or the GPU is lost or out of memory. The world can only be reset."""

    __module__ = "upwell"


class OutputError(Error, OSError):
    """A file could not be written."""

    __module__ = "upwell"


class UpwellWarning(UserWarning):
    """A likely slip in a scene, or a solve that stopped short of its tolerance."""

    __module__ = "upwell"


def tidied(message: str) -> str:
    """Drops what does not hold for a keyword, whose place the library gives as none or as `--set`."""
    about_keyword = re.fullmatch(r"(?:--set:? |: )(.*)", message, re.DOTALL)
    return about_keyword[1].removesuffix("; paths are relative to the scene file") if about_keyword else message


def from_library(kind: str, message: bytes) -> Error:
    """Called by `_core`. A message may quote a file that is not UTF-8."""
    types = {"input": InputError, "limit": LimitError, "simulation": SimulationError, "output": OutputError}
    return types[kind](tidied(message.decode(errors="replace")))

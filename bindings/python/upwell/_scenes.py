"""Scenes from files, examples, text and keywords."""

import re
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from . import _core
from ._errors import InputError
from ._items import Solid
from ._toml import Writer

_LISTS = ("liquid", "solid", "spring", "inlet", "drain", "force_field", "probe")


def examples() -> dict[str, str]:
    """The text of each built-in scene, by its name."""
    return dict(_core.examples())


def _changes(tables: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Keys as the command line's `--set` takes them, with their values."""
    for name, table in tables.items():
        if not isinstance(table, Mapping):
            yield name, table
        elif name in _LISTS:
            yield from _changes({f"{name}.{i}" if isinstance(i, str) else f"{name}[{i}]": table[i] for i in table})
        else:
            yield from ((f"{name}.{key}", value) for key, value in table.items())


def overrides_of(writer: Writer, tables: Mapping[str, Any]) -> list[str]:
    return [f"{key}={writer.value(key, value)}" for key, value in _changes(tables) if value is not None]


def _from_keywords(writer: Writer, tables: Mapping[str, Any]) -> _core.SceneFile:
    for name in _LISTS:
        if isinstance(tables.get(name), Mapping):
            raise InputError(f"{name}: is a dictionary, but must be a list of them, as in {name}=[{{...}}]")
    time = tables.get("time") or {}
    if isinstance(time, Mapping) and time.get("duration") is None:
        tables = {**tables, "time": {**time, "duration": 1}}
    return _core.parse_scene("\n".join(writer.entries(tables)), "", [])


def read_scene(scene: str | PathLike[str] | None, text: str | None, tables: Mapping[str, Any]) -> _core.SceneFile:
    with Writer() as writer:
        if scene is None and text is None:
            return _from_keywords(writer, tables)
        overrides = overrides_of(writer, tables)
        if scene is None and isinstance(text, str):
            return _core.parse_scene(text, "text", overrides)
        if text is not None or not isinstance(scene, str | PathLike):
            raise InputError("give one scene: a file's path, an example's name, or a string of TOML as text=")
        if isinstance(scene, str) and "\n" in scene:
            raise InputError("the scene is no file's path or example's name; give TOML as text=")
        if isinstance(scene, PathLike) or "/" in scene or "." in scene or Path(scene).is_file():
            return _core.read_scene(scene, overrides)
        if scene not in examples():
            raise InputError(f'there is no scene file or example "{scene}"; the examples are {", ".join(examples())}')
        return _core.parse_scene(examples()[scene], scene, overrides)


class Setting:
    """A scene without its items, in which the library can read one new item or changed options."""

    def __init__(self, core: _core.Setting) -> None:
        self._core = core
        self.size = core.size()
        self.duration = core.duration()
        self.frame_seconds = core.frame_seconds()

    def with_options(self, **tables: object) -> _core.Scene:
        with Writer() as writer:
            return self._core.read("", overrides_of(writer, tables))

    def with_item(self, kind: str, keys: Mapping[str, object], shown_as: str | None = None) -> _core.Scene:
        """The item is the last of its list."""
        lists: dict[str, list[Mapping[str, object]]] = {"solid": [], kind: []}
        if isinstance(carrier := keys.get("parent"), Solid):
            keys = {**keys, "parent": carrier.name}
        # A parent must exist for the scene to be read. The world checks the item against the real one.
        if isinstance(parent := keys.get("parent"), str):
            lists["solid"].append({"name": parent, "sphere": {"center": [0, 0, 0], "radius": 1}})
        lists[kind].append(keys)
        try:
            with Writer() as writer:
                return self._core.read("\n".join(writer.entries(lists)), [])
        except InputError as error:
            # Its place here is not the one that it would have in the world.
            raise InputError(re.sub(rf'^(".*?": )?{kind}\[\d\]', shown_as or kind, str(error))) from None

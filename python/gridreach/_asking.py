"""Converts a question's map and its per-cell options to the types that the extension takes."""

import copy
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _convert, _core, _positions
from ._arrays import Encoding, cells_and_voids
from ._axes import Axes, aligned, axes_of_array, require_aligned
from ._convert import Collect, Place, Position
from ._map import Map
from ._options import NO_OPTIONS, Meaning, load_options
from ._positions import Native, located

_POSITIVE = load_options(open=">0", values="open")


def native(map: Map | ArrayLike) -> Native:
    """Convert a map whose open cells are all that matter. A plain array is passed on, to avoid building a Map."""
    if type(map) is np.ndarray:
        return map
    if isinstance(map, Map):
        return map._native
    return _core.from_array(*cells_and_voids(map), NO_OPTIONS, wants_a_mask=True)


def native_with_costs(map: Map | ArrayLike, values: Meaning | None, threads: int = 1) -> _core.Map:
    if not isinstance(map, Map):
        options = NO_OPTIONS if values is None else load_options(values=values)
        return _core.from_array(*cells_and_voids(map), options, threads=threads)
    if values is not None:
        raise ValueError("values says how to read an array, and a Map has been read; give it to Map or load instead")
    return map._native


def axes_of(map: Map | ArrayLike) -> Axes | None:
    return map._coordinates() if isinstance(map, Map) else axes_of_array(map)


def allowed_cells(given: ArrayLike, encoding: Encoding | None = None) -> Map:
    """Return a Map in which the positive cells are open, which means allowed."""
    return Map._of(_core.from_array(*cells_and_voids(given, None, encoding), _POSITIVE, wants_a_mask=True))


def second_map(name: str, given: Map | ArrayLike | None, values: Meaning, map: Map | ArrayLike) -> Map | None:
    """Convert a per-cell option to a new Map aligned with `map`. Later changes to `given` do not affect it."""
    if given is None:
        return None
    if isinstance(given, Map):
        if given._axes is not None or not isinstance(map, Map) or map._axes is not None:  # else the extension compares
            require_aligned(name, axes_of(given), axes_of(map))
        return copy.copy(given)
    if isinstance(given, str | os.PathLike):
        raise TypeError(f"{name} is an array or a Map; read this file with gridreach.load(path, values={values!r})")
    cells = aligned(name, given, axes_of(map))
    return allowed_cells(cells) if values == "open" else Map._of(native_with_costs(cells, values))


def sources(map: Map | ArrayLike, cells: Native, given: ArrayLike | None) -> dict[str, Any]:
    """Convert the sources. `cells` is the native form of `map`."""
    return _positions.sources(cells, axes_of(map) if hasattr(given, "attrs") else None, given)


def place(map: Native, name: str, at: Place | None) -> Position | None:
    return _convert.one_position(name, located(map, at))


def objective(map: Native, start: Place | None, to: Place | None, collect: Collect | None) -> dict[str, Any]:
    return _convert.objective(located(map, start), located(map, to), collect)

"""Converts a question's map and its per-cell options to the types that the extension takes."""

import copy
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _convert, _core
from ._arrays import Encoding, cells_and_voids
from ._axes import Axes, aligned, axes_of_array, require_aligned
from ._convert import Collect, Per, Place
from ._geo import features_of, is_file, is_geo_frame, placement_of_xarray, require_known_lengths, require_same_system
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
    return _core.from_array(*cells_and_voids(map), NO_OPTIONS, wants_a_mask=True, placement=placement_of_xarray(map))


def native_map(cells: Native) -> _core.Map:
    return cells if isinstance(cells, _core.Map) else _core.from_array(cells, None, NO_OPTIONS, wants_a_mask=True)


def native_with_costs(
    map: Map | ArrayLike, values: Meaning | None, threads: int = 1, per: Per | None = "cell"
) -> _core.Map:
    if isinstance(map, Map):
        if values is not None:
            raise ValueError(
                "values says how to read an array, and a Map has been read; give it to Map or load instead"
            )
        cells = map._native
    else:
        options = NO_OPTIONS if values is None else load_options(values=values)
        cells = _core.from_array(*cells_and_voids(map), options, threads=threads, placement=placement_of_xarray(map))
    if per != "cell" and type(map) is not np.ndarray and cells.transform is None:
        require_known_lengths(map, axes_of(map))
    return cells


def axes_of(map: Map | ArrayLike) -> Axes | None:
    return map._coordinates() if isinstance(map, Map) else axes_of_array(map)


def allowed_cells(given: ArrayLike, encoding: Encoding | None = None) -> Map:
    """Return a Map in which the positive cells are open, which means allowed."""
    return Map._of(_core.from_array(*cells_and_voids(given, None, encoding), _POSITIVE, wants_a_mask=True))


def second_map(
    name: str, given: Map | ArrayLike | None, values: Meaning, map: Map | ArrayLike, converted: Native
) -> Map | None:
    """Convert a per-cell option to a new Map aligned with `map`. Later changes to `given` do not affect it.

    `converted` is the native form of `map`.
    """
    if given is None:
        return None
    if isinstance(given, Map):
        if given._axes is not None or not isinstance(map, Map) or map._axes is not None:  # else the extension compares
            require_aligned(name, axes_of(given), axes_of(map))
        return copy.copy(given)
    if isinstance(given, str | os.PathLike):
        raise TypeError(f"{name} is an array or a Map; read this file with gridreach.load(path, values={values!r})")
    require_same_system(name, given, converted)
    cells = aligned(name, given, axes_of(map))
    return allowed_cells(cells) if values == "open" else Map._of(native_with_costs(cells, values))


def with_allowed(map: Map | ArrayLike, given: Any) -> tuple[Native, Map | None]:
    """Return the native form of the map, and the walls that may break."""
    cells = native(map)
    if not is_file(given) and not is_geo_frame(given):
        return cells, second_map("allowed", given, "open", map, cells)
    cells, mask = _core.read_mask(native_map(cells), features_of(given))
    return cells, Map._of(mask)


def objective(map: Native, start: Place | None, to: Place | None, collect: Collect | None) -> dict[str, Any]:
    return _convert.objective(located(map, start), located(map, to), collect)

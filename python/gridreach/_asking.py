"""The map of a question, and its places on that map, as the extension takes them."""

import copy
import os
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _core
from ._convert import Collect, Place, Position
from ._errors import warn
from ._map import Map, located
from ._options import Meaning, load_options


def native(map: Map | ArrayLike) -> _core.Map | NDArray[Any]:
    """What the extension's questions take. They read a plain array themselves, which saves making a Map."""
    if type(map) is np.ndarray:
        return map
    return (map if isinstance(map, Map) else Map(map))._native


def second_map(name: str, given: Map | ArrayLike | None, values: Meaning) -> Map | None:
    """An option that says something of each cell, as a Map of its own, which later changes do not reach."""
    if given is None or isinstance(given, Map):
        return copy.copy(given)
    if isinstance(given, str | os.PathLike):
        raise TypeError(f"{name} is an array or a Map; read this file with gridreach.load(path, values={values!r})")
    return Map(given, values=values, open="<0,>0" if values == "open" else None)


def with_values(map: Map | ArrayLike, values: Meaning | None, *, threads: int = 1, sums_costs: bool) -> Map | ArrayLike:
    """For a question that may be about costs, and would take an array of them as a mask unless it is told."""
    if isinstance(map, Map):
        if values is not None:
            raise ValueError(
                "values says how to read an array, and a Map has been read; give it to Map or load instead"
            )
        return map
    if values is None:
        if sums_costs:
            _warn_if_costs(_convert.array(map))
        return map
    options = load_options(open=None, unknown="void", radius=None, values=values)
    return Map._of(_core.from_array(*_convert.cells_and_voids(map, None), options, threads=threads))


def _warn_if_costs(cells: NDArray[Any]) -> None:
    if cells.dtype.kind not in "iuf" or not cells.size:
        return
    is_mask = (cells == 0) | (cells == 1) | (cells == 255) if cells.dtype == np.uint8 else (cells == 0) | (cells == 1)
    if not np.all(is_mask | np.isnan(cells)):
        warn(
            "this array's non-zero cells were all taken as open, at a cost of 1; "
            "if its values are costs, pass values='costs', and else values='open'"
        )


def sources(map: _core.Map | NDArray[Any], given: ArrayLike | None) -> dict[str, Any]:
    """An array of numbers with the map's shape is a raster of sources, unless it could be a list of positions."""
    if len(map.shape) != 2:
        return {}  # the question will refuse the map, which is the first thing to say
    shape = (map.shape[0], map.shape[1])
    if type(given) is np.ndarray and given.dtype == bool and given.shape == shape:
        runs = _core.sources_in(given, in_order=True)
    elif _is_raster_of_numbers(given, shape):
        values, voids = _convert.cells_and_voids(given, None)
        runs = _core.sources_in(values if voids is None else np.where(voids, 0, values), in_order=False)
    else:
        return {"sources": _convert.sources(located(map, given), shape)}
    return {"source_runs": np.frombuffer(runs, np.int64).reshape(-1, 5)}


def _is_raster_of_numbers(given: Any, shape: Position) -> TypeGuard[ArrayLike]:
    if isinstance(given, list) and len(given) == shape[0] and all(np.shape(row) == shape[1:] for row in given):
        given = np.asarray(given)
    kind = getattr(getattr(given, "dtype", None), "kind", None)
    return getattr(given, "shape", None) == shape and (kind == "f" or (kind in ("i", "u") and shape[1] != 2))


def place(map: _core.Map | NDArray[Any], name: str, at: Place | None) -> Position | None:
    return _convert.one_position(name, located(map, at))


def objective(
    map: _core.Map | NDArray[Any], start: Place | None, to: Place | None, collect: Collect | None
) -> dict[str, Any]:
    return _convert.objective(located(map, start), located(map, to), collect)

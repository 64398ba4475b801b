"""The coordinates of an xarray, a DataFrame or a georeferenced map, used to align a second array with the map."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError


class Axis(NamedTuple):
    name: Hashable  # None for a georeferenced map
    labels: NDArray[Any] | None
    is_default: bool = False  # pandas' default labels 0, 1, 2, ..., which are not coordinates


Axes: TypeAlias = tuple[Axis, Axis]
_X_NAMES = ("x", "lon", "longitude", "easting", "col", "column")


def is_data_frame(given: Any) -> bool:
    return hasattr(given, "iloc") and hasattr(given, "columns")


def is_xarray(given: Any) -> bool:
    return hasattr(given, "isel") and hasattr(given, "dtype")


def without_single_band(given: Any) -> Any:
    """Drop an xarray's `band` or `time` of length 1, as a raster has when rioxarray opens it."""
    if getattr(given, "ndim", 2) <= 2 or not is_xarray(given):
        return given
    return given.isel({name: 0 for name in ("band", "time") if given.sizes.get(name) == 1})


def axes_of_array(given: Any) -> Axes | None:
    if type(given) is np.ndarray or getattr(given := without_single_band(given), "ndim", None) != 2:
        return None
    if is_data_frame(given):
        rows, cols = (np.asarray(labels) for labels in given.axes)
        return Axis("index", rows, _counts_up(rows)), Axis("columns", cols, _counts_up(cols))
    if is_xarray(given):
        coords = getattr(given, "coords", {})
        first, second = (Axis(name, np.asarray(coords[name]) if name in coords else None) for name in given.dims)
        return first, second
    return None


def axes_of_transform(transform: Sequence[float] | None, shape: Sequence[int]) -> Axes | None:
    """`transform` is in GDAL's order. A rotated map has no coordinate for a whole row or column."""
    if transform is None or transform[2] or transform[4] or len(shape) != 2:
        return None
    left, width, _, top, _, height = transform
    return Axis(None, top + height * (np.arange(shape[0]) + 0.5)), Axis(
        None, left + width * (np.arange(shape[1]) + 0.5)
    )


def aligned(name: str, given: Any, wanted: Axes | None) -> Any:
    """Return `given` with its rows and columns in the map's order. A lazy array stays lazy."""
    own = None if wanted is None else axes_of_array(given)
    if own is None or wanted is None:
        return given
    given = without_single_band(given)
    if _is_transposed(own, wanted):
        given, own = given.T, (own[1], own[0])
    rows, cols = _orders(name, own, wanted)
    if isinstance(rows, slice) and isinstance(cols, slice):
        return given
    return given.iloc[rows, cols] if is_data_frame(given) else given[rows, cols]


def require_aligned(name: str, own: Axes | None, wanted: Axes | None) -> None:
    """Raise InputError unless the axes are already aligned. This is for a Map, which cannot be reordered."""
    if own is None or wanted is None:
        return
    if _is_transposed(own, wanted) or not all(isinstance(order, slice) for order in _orders(name, own, wanted)):
        raise InputError(f"{name} has the map's coordinates in another order; give it as an xarray, which is reordered")


def indices_along(axis: Axis, points: NDArray[Any]) -> NDArray[np.int64]:
    """The row or column that holds each coordinate."""
    assert axis.labels is not None
    places = _places(points, axis.labels, 0.5)
    if (places < 0).any():
        raise InputError(f"{axis.name} = {points[places < 0][0]} is off the map, which has {_span(axis.labels)}")
    return places


def _counts_up(labels: NDArray[Any]) -> bool:
    return labels.dtype.kind in "iu" and np.array_equal(labels, np.arange(len(labels)))


def _is_transposed(own: Axes, wanted: Axes) -> bool:
    names, wanted_names = ([axis.name for axis in axes] for axes in (own, wanted))
    if set(names) == set(wanted_names) and names[0] != names[1]:
        return names != wanted_names
    fits, fits_turned = (
        all(_order(*pair) is not None for pair in zip(axes, wanted, strict=True)) for axes in (own, own[::-1])
    )
    has_x_first, wants_x_first = (str(first).lower() in _X_NAMES for first in (names[0], wanted_names[0]))
    return fits_turned and (not fits or has_x_first != wants_x_first)


def _orders(name: str, own: Axes, wanted: Axes) -> list[slice | NDArray[np.int64]]:
    orders = []
    for word, one, other in zip(("rows", "columns"), own, wanted, strict=True):
        order = _order(one, other)
        if order is None:
            raise InputError(
                f"the {word} of {name} are at {_span(one.labels)} and the map's at {_span(other.labels)}; "
                "resample it onto the map's grid, or give its plain values if the coordinates mean nothing"
            )
        orders.append(order)
    return orders


def _order(own: Axis, wanted: Axis) -> slice | NDArray[np.int64] | None:
    """Return the index in `own` of each of the map's rows or columns, or None if the labels do not match."""
    if own.labels is None or wanted.labels is None or np.array_equal(own.labels, wanted.labels):
        return slice(None)
    places = _places(wanted.labels, own.labels, 0.05)  # programs round a cell's size differently
    is_same = np.array_equal(np.sort(places), np.arange(len(own.labels)))
    if (own.is_default or wanted.is_default) and not (is_same and own.name == wanted.name):
        return slice(None)
    if not is_same:
        return None
    return slice(None) if _counts_up(places) else places


def _places(points: NDArray[Any], labels: NDArray[Any], tolerance: float) -> NDArray[np.int64]:
    """Return the index of each point's label, or -1. Numbers match to within `tolerance` of a cell's size."""
    if points.dtype.kind not in "iuf" or labels.dtype.kind not in "iuf" or not len(labels):
        known = {label: place for place, label in enumerate(labels.tolist())}
        return np.array([known.get(point, -1) for point in points.tolist()], np.int64)
    order = np.argsort(labels)
    ordered = labels[order].astype(np.float64)
    nearest = np.searchsorted((ordered[1:] + ordered[:-1]) / 2, points)
    cells = np.abs(np.gradient(ordered)) if len(labels) > 1 else np.abs(ordered) * 1e-6
    return np.where(np.abs(ordered[nearest] - points) <= tolerance * cells[nearest], order[nearest], -1)


def _span(labels: NDArray[Any] | None) -> str:
    return "no place" if labels is None or not len(labels) else f"{labels[0]} to {labels[-1]} ({len(labels)} of them)"

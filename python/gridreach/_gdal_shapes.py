"""Transforms coordinates with pyproj, and lays shapes on a grid with rasterio. This runs in the worker process."""

import functools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyproj
from numpy.typing import NDArray

from ._gis_process import Refusal

_MOST_CELLS_AT_ONCE = 1 << 24


@functools.cache
def _transformer(source: str, target: str) -> Any:
    return pyproj.Transformer.from_crs(source, target, always_xy=True)


def _moved(points: NDArray[np.float64], source: str, target: str) -> NDArray[np.float64]:
    return np.column_stack(_transformer(source, target).transform(points[:, 0].tolist(), points[:, 1].tolist()))


def transform(points: bytes, source: str, target: str) -> bytes:
    return _moved(np.frombuffer(points).reshape(-1, 2), source, target).tobytes()


def _single_parts(shape: Any) -> Iterator[Any]:
    for part in getattr(shape, "geoms", [shape]):
        if hasattr(part, "geoms"):
            yield from _single_parts(part)
        elif not part.is_empty:
            yield part


def _in_target_system(part: Any, source: str, target: str, in_degrees: bool) -> Any:
    """Return the part, or None if the target system cannot hold it. A straight edge becomes a curve."""
    import shapely

    left, bottom, right, top = part.bounds
    size = max(right - left, top - bottom)
    dense = shapely.segmentize(part, size / 256) if size > 0 else part
    points = _moved(shapely.get_coordinates(dense), source, target)
    if not np.isfinite(points).all():
        return None
    if in_degrees:  # so that a shape across the antimeridian stays in one piece
        points[:, 0] -= 360 * np.round((points[:, 0] - np.unwrap(points[:, 0], period=360)) / 360)
    return shapely.set_coordinates(dense, points)


def _runs_of(part: Any, grid: Any, shape: tuple[int, int]) -> Iterator[NDArray[np.int64]]:
    """Yield the covered cells as rows of (row, first column, end column)."""
    from rasterio import Affine
    from rasterio.features import rasterize

    left, bottom, right, top = part.bounds
    cols, rows = zip(*(~grid * (x, y) for x in (left, right) for y in (bottom, top)), strict=True)
    first_col, end_col = max(math.floor(min(cols)) - 1, 0), min(math.ceil(max(cols)) + 1, shape[1])
    first_row, end_row = max(math.floor(min(rows)) - 1, 0), min(math.ceil(max(rows)) + 1, shape[0])
    if first_col >= end_col:
        return
    step = max(_MOST_CELLS_AT_ONCE // (end_col - first_col), 1)
    for row in range(first_row, end_row, step):
        cells = rasterize(
            [part],
            (min(step, end_row - row), end_col - first_col),
            transform=grid * Affine.translation(first_col, row),
            all_touched=part.geom_type != "Polygon",
            dtype="uint8",
        )
        changes = np.argwhere(np.diff(cells.view(bool), axis=1, prepend=False, append=False))
        yield np.column_stack([changes[::2] + (row, first_col), changes[1::2, 1] + first_col])


def cover(
    texts: list[str], source: str, target: str, gdal_grid: list[float], shape: tuple[int, int], in_degrees: bool
) -> list[tuple[bytes, bytes]]:
    import rasterio
    import shapely
    from shapely.affinity import translate

    grid = rasterio.Affine.from_gdal(*gdal_grid)
    covers = []
    with rasterio.Env():
        for text in texts:
            try:
                given = list(_single_parts(shapely.from_wkt(text)))
            except shapely.errors.ShapelyError as error:
                raise Refusal(f"the shape {text[:60]!r} is not valid: {error}") from None
            moved = [_in_target_system(part, source, target, in_degrees) for part in given] if source else given
            parts = [part for part in moved if part is not None]
            turned = [translate(part, turn) for part in parts for turn in (-360, 360) if in_degrees]
            runs = b"".join(some.tobytes() for part in parts + turned for some in _runs_of(part, grid, shape))
            inside = (
                []
                if runs
                else [part.representative_point().coords[0][:2] for part in _largest_on_map(parts, grid, shape)]
            )
            if given and not parts:
                inside = [(math.inf, math.inf)]
            covers.append((runs, np.array(inside, np.float64).tobytes()))
    return covers


def _largest_on_map(parts: list[Any], grid: Any, shape: tuple[int, int]) -> list[Any]:
    """Return the largest piece that lies on the map, or else the largest part. It is in a list, which may be empty."""
    import shapely

    outline = shapely.Polygon([grid * corner for corner in ((0, 0), (shape[1], 0), shape[::-1], (0, shape[0]))])
    pieces = [piece for part in parts for piece in _single_parts(shapely.make_valid(part) & outline) if piece.area]
    return sorted(pieces or parts, key=lambda part: -part.area)[:1]

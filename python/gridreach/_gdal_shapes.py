"""Transforms coordinates, and lays shapes on a grid. This runs in the worker process."""

import functools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyproj
from numpy.typing import NDArray

from ._gis_process import Refusal

_MOST_CELLS_AT_ONCE = 1 << 24
_BLOCK = 64  # cells a side


@functools.cache
def _transformer(source: str, target: str) -> Any:
    return pyproj.Transformer.from_crs(source, target, always_xy=True)


def _moved(points: NDArray[np.float64], source: str, target: str) -> NDArray[np.float64]:
    xs, ys = points.T if len(points) > 1 else points.T.tolist()  # pyproj takes an array of one number for a scalar
    return np.column_stack(_transformer(source, target).transform(xs, ys))


def transform(points: bytes, source: str, target: str) -> bytes:
    return _moved(np.frombuffer(points).reshape(-1, 2), source, target).tobytes()


def _single_parts(shape: Any) -> Iterator[Any]:
    for part in getattr(shape, "geoms", [shape]):
        if hasattr(part, "geoms"):
            yield from _single_parts(part)
        elif not part.is_empty:
            yield part


def _moved_line(line: Any, source: str, target: str) -> list[Any]:
    """A straight edge becomes a curve. It is cut where the target system cannot hold it, or has its own edge."""
    import shapely

    given = shapely.get_coordinates(shapely.segmentize(line, line.length / 1024) if line.length else line)
    points, middles = _moved(given, source, target), _moved((given[1:] + given[:-1]) / 2, source, target)
    lengths = np.hypot(*np.diff(points, axis=0).T)
    is_whole = (np.hypot(*((points[1:] + points[:-1]) / 2 - middles).T) <= lengths / 4) & np.isfinite(lengths)
    pieces = np.split(points, np.flatnonzero(~is_whole) + 1)
    return [
        (shapely.Point(piece[0]) if len(piece) == 1 else shapely.LineString(piece))
        for piece in pieces
        if np.isfinite(piece).all()
    ]


def _runs_in(cells: NDArray[np.bool_], row: int, col: int) -> NDArray[np.int64]:
    """Return the true cells of a window with this corner, as rows of (row, first column, end column)."""
    changes = np.argwhere(np.diff(cells, axis=1, prepend=False, append=False))
    return np.column_stack([np.add(changes[::2], (row, col)), changes[1::2, 1] + col])


def _runs_by_centres(
    polygons: list[Any], source: str, target: str, grid: Any, shape: tuple[int, int]
) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Yield runs with the index of their polygon.

    The centres are transformed to the polygons' system. A polygon itself could not be: it may hold a pole, cross the
    edge of the map's projection, or reach far beyond it. Only blocks of cells near a polygon's outline need that.
    """
    import shapely
    from shapely.affinity import translate

    def centres(rows: Any, cols: Any) -> Any:
        xs, ys = grid * np.broadcast_arrays(cols + 0.5, rows + 0.5)
        return _moved(np.column_stack([xs.ravel(), ys.ravel()]), target, source).reshape(*xs.shape, 2)

    turns = (0, -360, 360) if pyproj.CRS(source).is_geographic else (0,)
    copies = [translate(polygon, turn) for polygon in polygons for turn in turns]
    shapely.prepare(copies)
    tree, samples = shapely.STRtree(copies), np.linspace(0, _BLOCK - 1, 5)
    for top in range(0, shape[0], _BLOCK):
        lefts = np.arange(0, shape[1], _BLOCK)
        some = centres(top + samples[:, None], lefts[:, None, None] + samples).reshape(len(lefts), -1, 2)
        low, high = some.min(axis=1), some.max(axis=1)
        margin = (high - low).max(axis=1, keepdims=True) / 2
        bounds = np.hstack([low - margin, high + margin])
        boxes = shapely.box(*np.where(np.isfinite(margin), bounds, [-1e30, -1e30, 1e30, 1e30]).T)
        for left, box in zip(lefts.tolist(), boxes, strict=True):
            rows, cols = np.ogrid[top : min(top + _BLOCK, shape[0]), left : min(left + _BLOCK, shape[1])]
            points = None
            for index in sorted(tree.query(box).tolist()):
                if copies[index].contains(box):
                    yield index // len(turns), _runs_in(np.ones((rows.size, cols.size), bool), top, left)
                elif copies[index].intersects(box):
                    points = centres(rows, cols) if points is None else points
                    inside = shapely.intersects_xy(copies[index], points[..., 0], points[..., 1])
                    yield index // len(turns), _runs_in(inside, top, left)


def _runs_of(part: Any, grid: Any, shape: tuple[int, int]) -> Iterator[NDArray[np.int64]]:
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
        yield _runs_in(cells.view(bool), row, first_col)


def cover(
    texts: list[str], source: str, target: str, gdal_grid: list[float], shape: tuple[int, int], in_degrees: bool
) -> list[tuple[bytes, bytes]]:
    """Return each shape's runs, and one point in it if it has none. `source` is empty if it is the grid's system."""
    import rasterio
    import shapely
    from shapely.affinity import translate

    grid = rasterio.Affine.from_gdal(*gdal_grid)
    parts = [_parts_of(text) for text in texts]
    runs: list[list[bytes]] = [[] for _ in texts]
    polygons, owners = [], []
    with rasterio.Env():
        for owner, part in ((owner, part) for owner, some in enumerate(parts) for part in some):
            if source and part.geom_type == "Polygon":
                polygons.append(part)
                owners.append(owner)
                continue
            if not source:
                pieces = [part]
            elif part.geom_type == "Point":
                pieces = list(shapely.points(_moved(shapely.get_coordinates(part), source, target).clip(-1e15, 1e15)))
            else:
                pieces = _moved_line(part, source, target)
            pieces += [translate(piece, turn) for piece in pieces for turn in (-360, 360) if in_degrees]
            runs[owner] += [found.tobytes() for piece in pieces for found in _runs_of(piece, grid, shape)]
    for index, found in _runs_by_centres(polygons, source, target, grid, shape) if polygons else ():
        runs[owners[index]].append(found.tobytes())
    return [
        (b"".join(own), b"" if any(own) or not some else _point_in(some, source, target, grid, shape).tobytes())
        for own, some in zip(runs, parts, strict=True)
    ]


def _parts_of(text: str) -> list[Any]:
    import shapely

    try:
        return list(_single_parts(shapely.from_wkt(text)))
    except shapely.errors.ShapelyError as error:
        raise Refusal(f"the shape {text[:60]!r} is not valid: {error}") from None


def _point_in(parts: list[Any], source: str, target: str, grid: Any, shape: tuple[int, int]) -> Any:
    """Return a point in the largest part that has its point on the map, or else in the largest."""
    points = np.array([part.representative_point().coords[0][:2] for part in sorted(parts, key=lambda one: -one.area)])
    points = _moved(points, source, target) if source else points
    cols, rows = ~grid * tuple(points.T)
    return points[np.argmax((rows >= 0) & (rows < shape[0]) & (cols >= 0) & (cols < shape[1]))]

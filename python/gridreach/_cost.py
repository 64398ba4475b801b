"""What is the least cost from any source?"""

import os
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._answer import Answer, field, member
from ._asking import native_with_costs
from ._convert import Corners, FilePath, Integers, Names, Per, Wrap, key_names, sizes, whole
from ._errors import InputError
from ._geo import is_file, is_in_degrees
from ._map import Map
from ._options import Meaning
from ._places import PlaceReader, Places, has_features
from ._progress import Progress
from ._volume import Volume, as_volume
from ._voxels import VoxelReader

Write: TypeAlias = Literal["cost", "nearest", "corridor"]


class Cost(Answer):
    """The accumulated cost of every cell."""

    _question = "cost"
    _pickled = ("cost",)
    _shown = ("reached", "greatest")
    _saved = "cost"

    cost = member[NDArray[np.float64]]("0 at a source, and infinity where not reached.")

    reached = field[int]("How many cells were reached, sources included.")
    greatest = field[float | None]("The highest cost of a cell that was reached; None if none was.")
    nearest = member[Integers](
        "The number of each cell's cheapest source: the lowest in a tie, and 0 where not reached."
    )

    def path(self, to: Places) -> list[tuple[int, ...]] | None:
        """A cheapest walk from a source to a cell, with both ends; None if the cell was not reached.

        Here and in the other methods, `to` may be several positions, a mask, a file or a GeoDataFrame. The walk then
        ends on the cheapest of their cells.
        """
        path: list[tuple[int, ...]] | None = self._native.member("path", self._cells_of(to))
        return path

    def corridor(self, to: Places) -> NDArray[np.float64]:
        """How much more the best route through each cell costs than the best route overall, or infinity."""
        grid: NDArray[np.float64] = self._native.member("corridor", self._cells_of(to))
        return grid

    def _cells_of(self, to: Any) -> NDArray[np.int64]:
        if isinstance(self._map, Map) and self._options.get("snap") is None and not has_features(to):
            return np.asarray(self._map._at(to), np.int64)
        return np.array(self._native.targets(self._ends(to)) or [], np.int64).reshape(-1, len(self.shape))

    def _ends(self, to: Places | None) -> dict[str, Any]:
        map, snap = self._map, None if to is None else self._options.get("snap")
        places = VoxelReader(map, snap) if isinstance(map, Volume) else PlaceReader(map, map._native, snap)
        return places.ends("to", to) | {"snap": snap}

    def to_dict(self, *, to: Places | None = None) -> dict[str, Any]:
        """The same as the command's JSON, which includes the route to `to` if that is given."""
        return self._to_dict(**self._ends(to))

    def save(self, path: FilePath, *, write: Write = "cost", to: Places | None = None) -> None:
        """Write the costs, the nearest sources or the corridor to `to`, or their picture, as the command's -o does."""
        if is_file(to) and os.path.exists(to) and os.path.exists(path) and os.path.samefile(to, path):
            raise InputError(f"{os.fspath(path)}: it is the file of targets, so it is not overwritten")
        self._save(path, "" if write == "corridor" else write, write=write, **self._ends(to))


def cost(
    map: Map | Volume | ArrayLike,
    sources: Places | None = None,
    *,
    values: Meaning | None = None,
    max_cost: float | None = None,
    connectivity: int | None = None,
    corners: Corners | None = None,
    threads: int = 0,
    have: Names | None = None,
    wrap: Wrap | None = None,
    per: Per | None = None,
    id: str | None = None,
    snap: float | None = None,
    spacing: Sequence[float] | None = None,
    progress: Progress | None = None,
) -> Cost:
    """Find the accumulated cost (cost distance) from the nearest source to every cell.

    A step costs the mean of its two cells, times its length.
    On a georeferenced map a cost is per metre, unless `per` says otherwise, and `connectivity` is 8; elsewhere it is 4.
    In a volume it is 6, 18 or 26. `spacing` is a cell's size along each axis, and a cost is then per unit of it.
    An array of booleans, or of 0 and 1, is read as a mask. An array of other values with no 0 is read as costs. For any
    other array, set `values` to "costs" (0 is then free to cross) or "open".

    `sources` are positions or a boolean mask, numbered in order from 1; an array of the map's shape whose non-zero
    values are their numbers; "edge"; or a file or GeoDataFrame, whose features are numbered in order or by the field
    `id`. Without them, they are the map's starts. One that has no open cell moves to the nearest within `snap`.
    Cells that cost more than `max_cost` are not reached. `corners` is how many closed cells a diagonal may
    pass between.

    >>> found = gr.cost([[1, 3, 5, -1, 1]], (0, 0), values="costs")
    >>> found.cost.tolist(), found.path((0, 2))
    ([[0.0, 2.0, 6.0, inf, inf]], [(0, 0), (0, 1), (0, 2)])
    """
    map = as_volume(map, values, connectivity, whole("threads", threads), wants_a_mask=False) or map
    places: PlaceReader | VoxelReader
    if not isinstance(map, Volume):
        places = PlaceReader(map, native_with_costs(map, values, threads, per if spacing is None else "cell"), snap)
    elif is_in_degrees(map._axes) and per != "cell" and spacing is None and map.spacing is None:
        raise InputError("the volume lies in degrees, so its steps have no known length; give spacing, or per='cell'")
    else:
        places = VoxelReader(map, snap)
    options = places.sources(sources, id)
    return Cost._ask(
        map,
        places.cells,
        progress,
        **options,
        max_cost=max_cost,
        connectivity=connectivity,
        corners=corners,
        threads=threads,
        have=key_names(have),
        wrap=wrap,
        per=per,
        spacing=sizes(spacing),
    )

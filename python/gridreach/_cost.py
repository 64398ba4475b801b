"""What is the least cost from any source?"""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _asking
from ._answer import Answer, field, member
from ._convert import Corners, FilePath, Integers, Names, Place, Position, key_names, whole
from ._map import Map
from ._options import Meaning
from ._progress import Progress

Write: TypeAlias = Literal["cost", "nearest", "corridor"]


class Cost(Answer):
    """The least cost to every cell."""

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

    def path(self, to: Place) -> list[Position] | None:
        """A cheapest walk to a cell from its nearest source, with both ends; None if the cell was not reached."""
        cells = np.array([self._place(to)], np.int64)
        path: list[Position] | None = self._native.member("path", cells)
        return path

    def corridor(self, to: ArrayLike) -> NDArray[np.float64]:
        """How much more the best route through each cell costs than the best route overall; infinity if there is none.

        `to` is one position, several or a mask, and a route ends on any of them.
        """
        grid: NDArray[np.float64] = self._native.member("corridor", self._map._at(to))
        return grid

    def _place(self, to: Place | None) -> Position | None:
        return _asking.place(self._map._native, "to", to)

    def to_dict(self, *, to: Place | None = None) -> dict[str, Any]:
        """The same as the command's JSON, which includes the route to `to` if that is given."""
        return self._to_dict(to=self._place(to))

    def save(self, path: FilePath, *, write: Write = "cost", to: Place | None = None) -> None:
        """Write the costs, the nearest sources or the corridor to `to`, or their picture, as the command's -o does."""
        self._save(path, "" if write == "corridor" else write, write=write, to=self._place(to))


def cost(
    map: Map | ArrayLike,
    sources: ArrayLike | None = None,
    *,
    values: Meaning | None = None,
    max_cost: float | None = None,
    connectivity: int = 4,
    corners: Corners = "any",
    threads: int = 0,
    have: Names | None = None,
    progress: Progress | None = None,
) -> Cost:
    """Find the least cost from any source to every cell. A step costs the mean of its two cells, times its length.

    An array of booleans, or of 0 and 1, is read as a mask. An array of other values with no 0 is read as costs. For any
    other array, set `values` to "costs" (0 is then free to cross) or "open". `sources` are positions or a boolean mask,
    numbered in order from 1; an array of the map's shape whose non-zero values are their numbers; or "edge". Without
    them, they are the map's starts. Cells that cost more than `max_cost` are not reached. `corners` is how many closed
    cells a diagonal may pass between.

    >>> found = gr.cost([[1, 3, 5, -1, 1]], (0, 0), values="costs")
    >>> found.cost.tolist(), found.path((0, 2))
    ([[0.0, 2.0, 6.0, inf, inf]], [(0, 0), (0, 1), (0, 2)])
    """
    cells = _asking.native_with_costs(map, values, whole("threads", threads))
    found = Cost._ask(
        cells,
        progress,
        **_asking.sources(map, cells, sources),
        max_cost=max_cost,
        connectivity=connectivity,
        corners=corners,
        threads=threads,
        have=key_names(have),
    )
    found._map._axes = _asking.axes_of(map)  # for the mask that `corridor` may be given
    return found

"""What is the least cost from any source?"""

import json
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _asking, _convert, _core
from ._answer import Answer, lazy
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

    @lazy
    def cost(self) -> NDArray[np.float64]:
        """0 at a source, and infinity where not reached."""
        self.__dict__.pop("_untouched", None)
        grid: NDArray[np.float64] = self._native.grid()
        return grid

    @lazy
    def _untouched(self) -> Any:
        """What paths and the like follow from. Whoever has `cost` may have changed it, so then it is found anew."""
        return self._ask_again() if "cost" in self.__dict__ else self._native

    @property
    def reached(self) -> int:
        """How many cells were reached, sources included."""
        return int(self._fields["reached"])

    @property
    def greatest(self) -> float | None:
        """The greatest cost of a cell that was reached; None if none was."""
        greatest: float | None = self._fields["greatest"]
        return greatest

    @lazy
    def nearest(self) -> Integers:
        """The number of each cell's cheapest source: the lowest at a tie, and 0 where not reached."""
        grid: Integers = self._untouched.nearest().copy()
        return grid

    def path(self, to: Place) -> list[Position] | None:
        """A cheapest walk to a cell from its nearest source, with both ends; None if the cell was not reached."""
        return self._untouched.path(_asking.place(self._map._native, "to", to)) or None

    def corridor(self, to: ArrayLike) -> NDArray[np.float64]:
        """How much dearer than the best route the best one through each cell is; infinity where there is none.

        `to` is one position, several or a mask, and a route ends on any of them.
        """
        grid: NDArray[np.float64] = self._untouched.corridor(self._map._at(to))
        return grid

    def _report_of(self, write: Write, to: Place | None) -> _core.Report:
        if write not in get_args(Write):
            raise ValueError(f"write is 'cost', 'nearest' or 'corridor', not {write!r}")
        report: _core.Report = self._untouched.report_of(
            write=get_args(Write).index(write), to=_asking.place(self._map._native, "to", to)
        )
        return report

    def to_dict(self, *, to: Place | None = None) -> dict[str, Any]:
        """The same as the command's JSON, which with `to` has the route there."""
        return self._to_dict() if to is None else dict(json.loads(self._report_of("cost", to).json()))

    def save(self, path: FilePath, *, write: Write = "cost", to: Place | None = None) -> None:
        """Write the costs, the nearest sources or the corridor to `to`, or their picture, as the command's -o does."""
        self._report_of(write, to).save([_convert.file_path(path)])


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

    An array of booleans, or of 0 and 1, is a mask, and one of other values with no 0 holds costs. For any other, `values`
    says which it is: "costs", among which 0 is free, or "open".
    `sources` are positions or a boolean mask, numbered in order from 1; an array of the map's shape whose non-zero
    values are their numbers; or "edge". Without them, they are the map's starts. Cells past `max_cost` are not reached.
    `corners` is how many closed cells a diagonal may pass between.

    >>> found = gr.cost([[1, 3, 5, -1, 1]], (0, 0), values="costs")
    >>> found.cost.tolist(), found.path((0, 2))
    ([[0.0, 2.0, 6.0, inf, inf]], [(0, 0), (0, 1), (0, 2)])
    """
    cells = _asking.native_with_costs(map, values, whole("threads", threads))
    found = Cost._ask(
        cells,
        progress,
        **_asking.sources(map, cells, sources),
        max_cost=_convert.number("max_cost", max_cost),
        connectivity=whole("connectivity", connectivity),
        corners=_convert.corners(corners),
        threads=whole("threads", threads),
        have=key_names(have),
    )
    found._map._axes = _asking.axes_of(map)  # for the mask that `corridor` may be given
    return found

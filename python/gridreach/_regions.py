"""Which open cells are connected?"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._answer import TabledAnswer, lazy
from ._asking import native
from ._convert import Integers, Names, Wrap, key_names
from ._map import Map
from ._progress import Progress, with_progress


class Regions(TabledAnswer):
    """The connected open areas of a map."""

    _question = "regions"
    _pickled = ("labels", "count", "sizes")
    _shown = ("count", "open_cells")

    @lazy
    def labels(self) -> Integers:
        """1 to `count`, in the order of each region's first cell, as SciPy numbers them; 0 where closed."""
        return self._grid()

    @lazy
    def count(self) -> int:
        """How many regions there are."""
        return int(self._native.count())

    @lazy
    def sizes(self) -> Integers:
        """The cells of each region, indexed by label; `sizes[0]` is 0."""
        sizes: Integers = self._native.sizes()
        return sizes

    @property
    def open_cells(self) -> int:
        """The cells of all regions."""
        return int(self._fields["open_cells"])

    @property
    def largest_sizes(self) -> list[int]:
        """The ten greatest sizes, descending."""
        return list(self._fields["largest_sizes"])

    @property
    def sum_squares(self) -> int:
        """The sum of the squared sizes, exactly."""
        return int(self._fields["sum_squares"])

    @property
    def mesh_size(self) -> float:
        """The effective mesh size: `sum_squares` over the cells that hold data, times a cell's area."""
        return float(self._fields["mesh_size"])

    def to_dict(self, *, top: int = 10) -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict(top)


def regions(
    map: Map | ArrayLike,
    *,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    labels: bool = True,
    wrap: Wrap | None = None,
    progress: Progress | None = None,
) -> Regions:
    """Find the connected open areas.

    `connectivity` 8 joins cells at corners too. `threads` 0 chooses by the size of the map. A door is floor if its key
    is in `have` (names, or "all"), and void otherwise. With `labels=False` the result's `labels` is None.
    With `wrap`, the last row, or column, touches the first.
    `progress(stage, done)` is called some times a second, with `done` from 0 to 1; if it raises, the work is cancelled.

    >>> found = gr.regions([[1, 0, 1], [1, 0, 0]])
    >>> found.count, found.sizes.tolist()
    (2, [0, 2, 1])
    """
    # A small map takes only as long as a few Python calls, so the usual case makes none.
    cells = map if type(map) is np.ndarray else native(map)
    options: dict[str, Any] = {"connectivity": connectivity, "threads": threads}
    if have is not None or labels is not True or wrap is not None:
        options.update(have=key_names(have), labels=bool(labels), wrap=wrap)
    answer = (
        _core.regions(cells, options) if progress is None else with_progress(progress, _core.regions, cells, options)
    )
    found = object.__new__(Regions)
    found._native = answer
    found._options = options
    found.labels = answer.grid()
    return found

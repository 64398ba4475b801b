"""Which open cells are connected?"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._answer import TabledAnswer, field, lazy, member
from ._asking import native
from ._convert import Integers, Names, Per, Wrap, key_names
from ._map import Map
from ._progress import Progress, with_progress


class Regions(TabledAnswer):
    """The connected open areas of a map."""

    _question = "regions"
    _pickled = ("labels", "count", "sizes")
    _shown = ("count", "open_cells")
    _saved = "labels"

    labels = member[Integers](
        "1 to `count`, in the order of each region's first cell, as SciPy numbers them; 0 where closed."
    )
    count = member[int]("How many regions there are.")

    @lazy
    def sizes(self) -> Integers:
        """The number of cells in each region, indexed by label; `sizes[0]` is 0."""
        sizes: Integers = self._native.member("sizes").reshape(-1)
        return sizes

    open_cells = field[int]("The total number of cells in all regions.")
    largest_sizes = field[list[int]]("The ten largest sizes, descending.")
    sum_squares = field[int]("The sum of the squared sizes, exactly.")
    mesh_size = field[float](
        "The effective mesh size: `sum_squares` divided by the number of non-void cells, times a cell's area."
    )

    def to_dict(self, *, top: int = 10) -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict(top=top)


def regions(
    map: Map | ArrayLike,
    *,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    labels: bool = True,
    wrap: Wrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Regions:
    """Find the connected open areas.

    `connectivity` 8 joins cells at corners too. `threads` 0 chooses by the size of the map. A door is floor if its key
    is in `have` (names, or "all"), and void otherwise. With `labels=False` the result's `labels` is None.
    With `wrap`, the last row, or column, touches the first; a map that spans 360 degrees wraps unless it is "none".
    `per="cell"` takes a map in degrees or Mercator as a flat grid.
    `progress(stage, done)` is called several times a second, with `done` from 0 to 1; if it raises, the work is
    cancelled.

    >>> found = gr.regions([[1, 0, 1], [1, 0, 0]])
    >>> found.count, found.sizes.tolist()
    (2, [0, 2, 1])
    """
    # Labelling a small map takes as long as a few Python calls, so the usual case avoids helper calls.
    cells = map if type(map) is np.ndarray else native(map)
    options: dict[str, Any] = {"connectivity": connectivity, "threads": threads}
    if have is not None or labels is not True or wrap is not None or per is not None:
        options.update(have=key_names(have), labels=labels, wrap=wrap, per=per)
    if progress is None:
        answer = _core.ask("regions", cells, options)
    else:
        answer = with_progress(progress, _core.ask, "regions", cells, options)
    found = object.__new__(Regions)
    found._native = answer
    found._options = options
    found.labels = answer.held("labels")
    if cells is not map:
        found._keep_axes_of(map)
    return found

"""Which open cells are connected?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._answer import TabledAnswer, field, lazy, member
from ._asking import native, native_with_costs
from ._convert import Integers, Names, Per, Wrap, key_names, sizes, whole
from ._map import Map
from ._options import Meaning
from ._progress import Progress, with_progress
from ._volume import Volume, as_volume


class Regions(TabledAnswer):
    """The connected components of a map's open cells."""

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
        by_label: Integers = self._native.member("sizes").reshape(-1)
        return by_label

    open_cells = field[int]("The total number of cells in all regions.")
    largest_sizes = field[list[int]]("The ten largest sizes, descending.")
    sum_squares = field[int]("The sum of the squared sizes, exactly.")
    mesh_size = field[float](
        "The effective mesh size: `sum_squares` divided by the number of non-void cells, times a cell's area."
    )

    @lazy
    def spanning(self) -> list[int]:
        """For each axis, the cells in the regions that touch both its ends."""
        fields = self._fields if "spanning" in self._fields else self._native.fields({})  # an old pickle lacks it
        return list(fields["spanning"])

    def to_dict(self, *, top: int = 10) -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict(top=top)


def regions(
    map: Map | Volume | ArrayLike,
    *,
    connectivity: int | None = None,
    values: Meaning | None = None,
    min_cells: int = 0,
    spacing: Sequence[float] | None = None,
    threads: int = 0,
    have: Names | None = None,
    labels: bool = True,
    wrap: Wrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Regions:
    """Label the connected components (regions) of the open cells.

    `connectivity` is 4, or 8 to join cells at corners too. In a volume it is 6, or 18 with edges, or 26 with corners.
    With `values="classes"`, only cells of equal value in an array connect. Regions of under `min_cells` cells are left
    out. `spacing` is a cell's size along each axis. `threads` 0 chooses by the size of the map. A door is floor if its
    key is in `have` (names, or "all"), and void otherwise. With `labels=False` the result's `labels` is None.
    With `wrap`, the last row, or column, touches the first; a map that spans 360 degrees wraps unless it is "none".
    `per="cell"` takes a map in degrees or Mercator as a flat grid.
    `progress(stage, done)` is called several times a second, with `done` from 0 to 1; if it raises, the work is
    cancelled.

    >>> found = gr.regions([[1, 0, 1], [1, 0, 0]])
    >>> found.count, found.sizes.tolist()
    (2, [0, 2, 1])
    """
    # Labelling a small map takes as long as a few Python calls, so the usual case avoids helper calls.
    is_plain = type(map) is np.ndarray and map.ndim == 2 and values is None
    cells: Any = map
    if not is_plain:
        map = as_volume(map, values, connectivity, whole("threads", threads), wants_a_mask=True) or map
        if isinstance(map, Volume):
            cells = map._native
        else:
            cells = native(map) if values is None else native_with_costs(map, values, threads)
    options: dict[str, Any] = {} if connectivity is None else {"connectivity": connectivity}
    if threads or type(threads) is not int:
        options["threads"] = threads
    if (
        have is not None
        or labels is not True
        or wrap is not None
        or per is not None
        or min_cells
        or spacing is not None
    ):
        options.update(
            have=key_names(have), labels=labels, wrap=wrap, per=per, min_cells=min_cells, spacing=sizes(spacing)
        )
    if progress is None:
        answer = _core.ask("regions", cells, options)
    else:
        answer = with_progress(progress, _core.ask, "regions", cells, options)
    found = object.__new__(Regions)
    found._native = answer
    found._options = options
    found.labels = answer.held("labels")
    if not is_plain:
        found._keep_axes_of(map)
    return found

"""How many steps from the nearest source?"""

from numpy.typing import ArrayLike

from . import _asking, _convert
from ._answer import Answer, lazy
from ._asking import native
from ._convert import Corners, Integers, Names, key_names, whole
from ._map import Map
from ._progress import Progress


class Spread(Answer):
    """The steps to every cell."""

    _question = "spread"
    _pickled = ("distance",)
    _shown = ("reached", "farthest")

    @lazy
    def distance(self) -> Integers:
        """0 at a source, -1 where not reached."""
        return self._grid()

    @property
    def reached(self) -> int:
        """How many cells were reached, sources included."""
        return int(self._fields["reached"])

    @property
    def farthest(self) -> int | None:
        """The greatest distance; None if nothing was reached."""
        steps: int | None = self._fields["farthest"]
        return steps


def spread(
    map: Map | ArrayLike,
    sources: ArrayLike | None = None,
    *,
    steps: int | None = None,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    distance: bool = True,
    corners: Corners = "any",
    progress: Progress | None = None,
) -> Spread:
    """Count the steps from the nearest source, through pipes, one-way cells and links.

    `sources` are positions, an array of the map's shape that is non-zero at each, or "edge"; without them, the map's
    starts. The search stops after `steps`. `corners` is how many closed cells a diagonal may pass between.
    With `distance=False` the result's `distance` is None, and a short search costs the same on a map of any size.
    `threads` does nothing: the search runs on one.

    >>> gr.spread([[1, 1, 1, 0, 1]], [(0, 0)]).distance.tolist()
    [[0, 1, 2, -1, -1]]
    """
    whole("threads", threads)
    cells = native(map)
    limit = None if steps is None else whole("steps", steps, 63)
    return Spread._ask(
        cells,
        progress,
        **_asking.sources(map, cells, sources),
        steps=limit,
        connectivity=whole("connectivity", connectivity),
        have=key_names(have),
        distance=bool(distance),
        corners=_convert.corners(corners),
    )

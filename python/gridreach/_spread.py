"""How many steps from the nearest source?"""

from numpy.typing import ArrayLike

from . import _asking
from ._answer import Answer, field, member
from ._asking import native
from ._convert import Corners, Integers, Names, key_names
from ._map import Map
from ._progress import Progress


class Spread(Answer):
    """The steps to every cell."""

    _question = "spread"
    _pickled = ("distance",)
    _shown = ("reached", "farthest")
    _saved = "distance"

    distance = member[Integers]("0 at a source, -1 where not reached.")
    reached = field[int]("How many cells were reached, sources included.")
    farthest = field[int | None]("The greatest distance; None if nothing was reached.")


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
    The search runs on one thread.

    >>> gr.spread([[1, 1, 1, 0, 1]], [(0, 0)]).distance.tolist()
    [[0, 1, 2, -1, -1]]
    """
    cells = native(map)
    return Spread._ask(
        cells,
        progress,
        **_asking.sources(map, cells, sources),
        steps=steps,
        threads=threads,
        connectivity=connectivity,
        have=key_names(have),
        distance=distance,
        corners=corners,
    )

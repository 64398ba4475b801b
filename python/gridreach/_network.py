"""Which patches are linked, at what cost, and by what route?"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._answer import TabledAnswer, field, lazy, member
from ._asking import native_with_costs
from ._convert import Corners, Names, Per, Position, Wrap, key_names, sizes, whole
from ._map import Map
from ._options import Meaning
from ._places import PlaceReader, Places
from ._progress import Progress

Links: TypeAlias = Literal["neighbours", "tree", "all"]
Link = TypedDict("Link", {"from": int, "to": int, "cost": float, "length": float, "in_tree": bool})


class Network(TabledAnswer):
    """The links between patches."""

    _question = "network"
    _pickled = ()
    _shown = ("sources",)
    _saved = "corridors"

    sources = field[int]("How many sources there are.")
    numbers = member[list[int]]("The numbers of the sources, ascending.")
    links = field[list[Link]]("In order, with `from` below `to`. `in_tree` marks the minimum spanning forest.")
    corridors = member[NDArray[np.float64]](
        "Each cell's lowest extra cost over all links: how much more the best path through it costs. It is infinity "
        "above `max_extra`, and where no route passes. The first use runs a search from each source."
    )

    def matrix(self) -> NDArray[np.float64]:
        """Each link's cost, with a row and a column for each of `numbers`; infinity for a pair that is not a link."""
        costs: NDArray[np.float64] = self._native.member("matrix")
        return costs

    def path(self, first: int, second: int) -> list[Position]:
        """The cells of the link between the sources with these numbers, from the first to the second."""
        place = self._places.get((min(first, second), max(first, second)))
        if place is None:
            raise ValueError(f"sources {first} and {second} have no link; links='all' gives every pair with a route")
        path: list[Position] = self._native.member("path", np.array([[place, 0]], np.int64))
        return path if first < second else path[::-1]

    @lazy
    def _places(self) -> dict[Any, int]:
        return {(link["from"], link["to"]): place for place, link in enumerate(self._fields["links"])}


def network(
    map: Map | ArrayLike,
    sources: Places | None = None,
    *,
    links: Links = "neighbours",
    max_extra: float | None = None,
    values: Meaning | None = None,
    connectivity: int | None = None,
    corners: Corners | None = None,
    threads: int = 0,
    have: Names | None = None,
    wrap: Wrap | None = None,
    per: Per | None = None,
    spacing: Sequence[float] | None = None,
    id: str | None = None,
    snap: float | None = None,
    progress: Progress | None = None,
) -> Network:
    """Link patches by their least-cost routes. The cells of one source number are one patch.

    `links` is "neighbours" for the pairs whose zones in `Cost.nearest` touch, "tree" for a minimum spanning forest, or
    "all" for every pair that has a route. The other options are as for `cost`.

    >>> gr.network([[1, 3, 5, 1]], [(0, 0), (0, 3)]).links
    [{'from': 1, 'to': 2, 'cost': 9.0, 'length': 3.0, 'in_tree': True}]
    """
    places = PlaceReader(map, native_with_costs(map, values, whole("threads", threads), per), snap)
    options = places.sources(sources, id)
    return Network._ask(
        map,
        places.cells,
        progress,
        **options,
        links=links,
        max_extra=max_extra,
        connectivity=connectivity,
        corners=corners,
        threads=threads,
        have=key_names(have),
        wrap=wrap,
        per=per,
        spacing=sizes(spacing),
    )

"""What can be reached by picking up keys and opening their doors?"""

from typing import Literal, TypedDict

from numpy.typing import ArrayLike

from . import _positions
from ._answer import Answer, field, member
from ._asking import axes_of, native
from ._convert import Integers, Names, NoWrap, Per, Position, key_names
from ._map import Map
from ._progress import Progress


class Sphere(TypedDict):
    cells: int
    keys: list[str]
    items: int


class _Needs(TypedDict, total=False):
    needs: list[str]  # the required names that were never held, if any


class LockedDoor(_Needs):
    at: Position
    keys: list[str]
    reason: Literal["missing", "sealed", "behind"]
    behind: list[Position]


class Keys(Answer):
    """Everything that can be reached by collecting keys."""

    _question = "keys"
    _pickled = ("sphere",)
    _shown = ("items", "items_total", "cells", "keys")
    _saved = "sphere"

    sphere = member[Integers]("Each cell's sphere; -1 where not reached.")
    items = field[int]("How many items were picked up.")
    items_total = field[int]("How many items the map has.")
    cells = field[int]("How many cells were reached.")
    keys = field[list[str]]("The names picked up, sorted.")
    spheres = field[list[Sphere]](
        "What each round adds: sphere 0 needs only the keys in hand, and each later sphere needs keys found before it."
    )
    locked = field[list[LockedDoor]]("The doors that were met and never opened, each with the reason.")
    upper_bound = field[bool](
        "True if spent keys, one-way moves or reversible state may make a single walk reach less than this."
    )


def keys(
    map: Map | ArrayLike,
    sources: ArrayLike | None = None,
    *,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    sphere: bool = True,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Keys:
    """Flood from the sources with every key found so far.

    `sources` are as for `spread`; without them, the map's starts, or its edge if it has none. `have` names the keys in
    hand, and `spend` those that a door uses up. With `sphere=False` the result's `sphere` is None.

    >>> found = gr.keys(gr.parse("$B@aA$"))
    >>> found.items, found.keys, found.locked
    (1, ['a'], [{'at': (0, 1), 'keys': ['b'], 'reason': 'missing', 'behind': []}])
    """
    cells = native(map)
    return Keys._ask(
        map,
        cells,
        progress,
        **_positions.sources(cells, axes_of(map) if hasattr(sources, "attrs") else None, sources),
        wrap=wrap,
        per=per,
        connectivity=connectivity,
        threads=threads,
        have=key_names(have),
        spend=key_names(spend),
        sphere=sphere,
    )

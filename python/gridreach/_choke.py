"""Which cells must not be lost?"""

from typing import Any, TypedDict

from numpy.typing import ArrayLike, NDArray

from ._answer import Table, TabledAnswer, copied, field, member
from ._asking import native
from ._convert import FilePath, Integers, Names, NoWrap, Per, Position, key_names
from ._map import Map
from ._progress import Progress


class _ChokepointInTheWorld(TypedDict, total=False):
    xy: list[float]
    cut_off_area: float
    mesh_loss: float


class Chokepoint(_ChokepointInTheWorld):
    at: Position
    loss: int
    cut_off: int
    alternatives: int


class Choke(TabledAnswer):
    """The effect of each open cell becoming a wall, one cell at a time."""

    _question = "choke"
    _pickled = ("loss", "cut_off")
    _shown = ("cut_cells",)
    _saved = "loss"

    loss = member[NDArray[Any]](
        "At each open cell, the decrease in the sum of squared region sizes if it alone became a wall; 0 elsewhere."
    )
    cut_off = member[Integers](
        "At each open cell, how many cells its loss would separate from the largest remaining piece of its region."
    )

    cut_cells = field[int]("How many cells cut something off.")

    def top(self, count: int = 10) -> list[Chokepoint]:
        """The worst cells to lose. Of adjacent ones only the worst is listed; `alternatives` counts the others."""
        cells: list[Chokepoint] = copied(self._fields_with(top=count)["top"], tuple)
        return cells

    def to_dict(self, *, top: int = 10) -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict(top=top)

    def table(self, *, top: int = 10) -> Table:
        """A row for each of the `top` cells."""
        return self._table(top=top)

    def save_table(self, path: FilePath, *, top: int = 10) -> None:
        """Write the table to a .csv, .geojson or .gpkg file."""
        self._save_table(path, top=top)


def choke(
    map: Map | ArrayLike,
    *,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Choke:
    """Find what losing each open cell would cut off. The options are those of `regions`.

    >>> found = gr.choke([[1, 1, 1, 1]])
    >>> found.loss.tolist(), found.cut_off.tolist()
    ([[7, 11, 11, 7]], [[0, 1, 1, 0]])
    >>> found.top()
    [{'at': (0, 1), 'loss': 11, 'cut_off': 1, 'alternatives': 1}]
    """
    return Choke._ask(
        map,
        native(map),
        progress,
        wrap=wrap,
        per=per,
        connectivity=connectivity,
        threads=threads,
        have=key_names(have),
    )

"""How much would breaking each wall join?"""

from typing import Any, TypedDict

from numpy.typing import ArrayLike, NDArray

from ._answer import Table, TabledAnswer, copied, member
from ._asking import with_allowed
from ._convert import FilePath, Integers, Names, NoWrap, Per, Position, Score, key_names
from ._map import Map
from ._progress import Progress


class _WallInTheWorld(TypedDict, total=False):
    xy: list[float]
    joined_area: float
    mesh_gain: float


class Wall(_WallInTheWorld):
    at: Position
    joined: int
    gain: int
    region_sizes: list[int]
    alternatives: int


class Breach(TabledAnswer):
    """The score of every wall, if only that wall is broken."""

    _question = "breach"
    _pickled = ("joined", "walls")
    _shown = ("walls",)
    _saved = "joined"

    joined = member[Integers](
        "At each wall, the size of the region it would be in if it alone became floor; 0 elsewhere."
    )
    gain = member[NDArray[Any]](
        "At each wall, the increase in the sum of squared region sizes: int64, or float64 above 2^31 cells."
    )
    walls = member[int]("How many walls there are.")

    def top(self, count: int = 10, *, score: Score = "joined") -> list[Wall]:
        """The best walls, one for each set of regions; `alternatives` counts the others that join the same set."""
        walls: list[Wall] = copied(self._fields_with(top=count, score=score)["top"], tuple)
        return walls

    def to_dict(self, *, top: int = 10, score: Score = "joined") -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict(top=top, score=score)

    def save(self, path: FilePath, *, score: Score = "joined") -> None:
        """Write each wall's score atomically. The file's extension selects the format."""
        self._save(path, score, score=score)

    def table(self, *, top: int = 10, score: Score = "joined") -> Table:
        """A row for each of the `top` walls."""
        return self._table(top=top, score=score)

    def save_table(self, path: FilePath, *, top: int = 10, score: Score = "joined") -> None:
        """Write the table to a .csv, .geojson or .gpkg file."""
        self._save_table(path, top=top, score=score)


def breach(
    map: Map | ArrayLike,
    *,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    joined: bool = True,
    allowed: Map | ArrayLike | FilePath | None = None,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Breach:
    """Find what breaking each wall would join. Only walls that are positive in `allowed` may break.

    The other options are those of `regions`.

    >>> found = gr.breach([[1, 1, 0, 1]])
    >>> found.joined.tolist(), found.gain.tolist()
    ([[0, 0, 4, 0]], [[0, 0, 11, 0]])
    >>> found.top(1)
    [{'at': (0, 2), 'joined': 4, 'gain': 11, 'region_sizes': [2, 1], 'alternatives': 0}]
    """
    cells, may_break = with_allowed(map, allowed)
    return Breach._ask(
        map,
        cells,
        progress,
        wrap=wrap,
        per=per,
        connectivity=connectivity,
        threads=threads,
        have=key_names(have),
        joined=joined,
        allowed=may_break,
    )

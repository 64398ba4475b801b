"""regions and breach on Dask arrays. The results equal the in-memory ones for any chunking. Needs `gridreach[dask]`.

Everything here is lazy: arrays and counts are Dask arrays, and the rest are `dask.delayed` values. Compute all that you
want in one `dask.compute` call, which reads the input once.

>>> import dask.array as da
>>> found = gr.dask.regions(da.from_array(np.array([[1, 0, 1], [1, 0, 0]]), chunks=1))
>>> found.labels.compute().tolist(), int(found.count)
([[1, 0, 2], [1, 0, 0]], 2)
"""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np

try:
    import dask.array as da
    from dask.delayed import Delayed
except ImportError as missing:
    raise ImportError("gridreach.dask needs Dask; install it with: pip install 'gridreach[dask]'") from missing

from . import _core
from ._answer import lazy
from ._convert import Integers, NoWrap, Per, Score, Wrap, by_gain, whole
from ._graph import Labelling, derive, number
from ._map import Map
from ._options import Meaning, OpenValues, Unknown
from ._place import placement
from ._report import Report
from ._volume import Volume

__all__ = ["Breach", "Regions", "breach", "regions"]


def _top(count: int) -> int:
    if whole("top", count, 63) < 0:
        raise ValueError(f"top must be 0 or more, not {count}")
    return int(count)


def _report(shares: list[bytes], *, question: str, sample: Map | Volume, **options: Any) -> Report:
    return Report(getattr(_core, f"{question}_report")(shares, sample=sample._native, **options))


def _sizes_by_label(tables: list[Integers]) -> Integers:
    """The regions that begin in one band of chunks have consecutive labels."""
    labels, sizes = np.concatenate(tables).T
    ordered: Integers = np.empty_like(sizes)
    ordered[labels - (labels.min() if labels.size else 0)] = sizes
    return ordered


def _field(report: Delayed, name: str) -> Delayed:
    return derive(report, name, attrgetter(name))


class _Answer:
    def __init__(self, labelling: Labelling) -> None:
        self._labelling = labelling

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the map or the volume."""
        return self._labelling.shape

    def _report(self, question: str, **options: Any) -> Delayed:
        share = methodcaller(f"{question}_share", **options)
        whole_map: dict[str, Any] = {"shape": self.shape, "connectivity": self._labelling.connectivity}
        combine = partial(_report, question=question, sample=self._labelling.sample, **whole_map, **options)
        if question == "breach":
            combine = partial(combine, has_allowed=self._labelling.has_allowed)
        else:
            combine = partial(combine, min_cells=self._labelling.min_cells)
        return self._labelling.gather("-".join(map(str, [question, *options.values()])), share, combine)

    def __repr__(self) -> str:
        return f"gridreach.dask.{type(self).__name__}(shape={self.shape})"


class Regions(_Answer):
    """The lazy counterpart of `gridreach.Regions`."""

    @lazy
    def labels(self) -> da.Array:
        """1 to `count`, in the order of each region's first cell in the whole map; 0 where closed."""
        cells = self._labelling.cells
        return self._labelling.grid("labels", _core.number_type(False, cells), methodcaller("labels", cells))

    @lazy
    def count(self) -> da.Array:
        """How many regions there are."""
        return number(self._labelling.count())

    @lazy
    def sizes(self) -> da.Array:
        """Each region's size, by label; `sizes[0]` is 0. To index it lazily, call its compute_chunk_sizes()."""
        return self._labelling.by_bands("sizes", methodcaller("size_table"), _sizes_by_label)

    @lazy
    def open_cells(self) -> da.Array:
        """The total number of cells in all regions."""
        return number(_field(self._report("regions", top=10), "open_cells"))

    @lazy
    def largest_sizes(self) -> Delayed:
        """The ten largest sizes, descending."""
        return _field(self._report("regions", top=10), "largest_sizes")

    @lazy
    def sum_squares(self) -> Delayed:
        """The sum of the squared sizes, exactly."""
        return _field(self._report("regions", top=10), "sum_squares")

    @lazy
    def mesh_size(self) -> Delayed:
        """`sum_squares` divided by the number of non-void cells, times a cell's area."""
        return _field(self._report("regions", top=10), "mesh_size")

    @lazy
    def spanning(self) -> Delayed:
        """For each axis, the cells in the regions that touch both its ends."""
        return _field(self._report("regions", top=10), "spanning")

    def to_dict(self, *, top: int = 10) -> Delayed:
        """The same as the command's JSON."""
        return derive(self._report("regions", top=_top(top)), "to_dict", Report.to_dict)

    def table(self) -> dict[str, da.Array]:
        """A row for each region, as a dict of Dask arrays. Compute them together: `dask.compute(found.table())`."""
        return self._labelling.table()


class Breach(_Answer):
    """The lazy counterpart of `gridreach.Breach`."""

    @lazy
    def joined(self) -> da.Array:
        """At each wall, the size of the region it would be in if it alone became floor; 0 elsewhere."""
        return self._scores("joined")

    @lazy
    def gain(self) -> da.Array:
        """At each wall, the increase in the sum of squared region sizes: int64, or float64 above 2^31 cells."""
        return self._scores("gain")

    @lazy
    def walls(self) -> da.Array:
        """How many walls there are."""
        return number(_field(self._report("breach", top=10, by_gain=False), "walls"))

    def top(self, count: int = 10, *, score: Score = "joined") -> Delayed:
        """The best walls, one for each set of regions."""
        return _field(self._report("breach", top=_top(count), by_gain=by_gain(score)), "top")

    def to_dict(self, *, top: int = 10, score: Score = "joined") -> Delayed:
        """The same as the command's JSON."""
        return derive(self._report("breach", top=_top(top), by_gain=by_gain(score)), "to_dict", Report.to_dict)

    def _scores(self, score: Score) -> da.Array:
        options = by_gain(score), self._labelling.cells
        return self._labelling.grid(score, _core.number_type(*options), methodcaller("scores", *options))


def regions(
    array: Any,
    *,
    connectivity: int | None = None,
    void: Any = None,
    open: OpenValues | None = None,
    unknown: Unknown = "void",
    values: Meaning | None = None,
    wrap: Wrap | None = None,
    transform: Sequence[float] | None = None,
    crs: Any = None,
    radius: float | None = None,
    per: Per | None = None,
    spacing: Sequence[float] | None = None,
    min_cells: int = 0,
) -> Regions:
    """Label the connected components of a 2-D or 3-D Dask array, or of a Zarr or xarray array.

    `connectivity`, `min_cells` and `wrap` are as for `gridreach.regions`, and the rest as for `gridreach.Map`. The mask
    `void` may have different chunks from the array.

    >>> gr.dask.regions(np.array([[1, 0], [0, 1]]), connectivity=8).sizes.compute().tolist()
    [0, 2]
    """
    return Regions(
        Labelling(
            array,
            void=void,
            connectivity=connectivity,
            halos=False,
            open=open,
            unknown=unknown,
            values=values,
            wrap=wrap,
            placement=placement(transform, crs),
            radius=radius,
            per=per,
            spacing=spacing,
            min_cells=min_cells,
        )
    )


def breach(
    array: Any,
    *,
    connectivity: int = 4,
    void: Any = None,
    open: OpenValues | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    allowed: Any = None,
    transform: Sequence[float] | None = None,
    crs: Any = None,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    spacing: Sequence[float] | None = None,
) -> Breach:
    """Find what breaking each wall would join. Only walls that are positive in the array `allowed` may break.

    The other options are as for `regions`.

    >>> gr.dask.breach(np.array([[1, 1, 0, 1]])).top(1).compute()
    [{'at': (0, 2), 'joined': 4, 'gain': 11, 'region_sizes': [2, 1], 'alternatives': 0}]
    """
    return Breach(
        Labelling(
            array,
            void=void,
            connectivity=connectivity,
            halos=True,
            open=open,
            unknown=unknown,
            placement=placement(transform, crs),
            radius=radius,
            allowed=allowed,
            wrap=wrap,
            per=per,
            spacing=spacing,
        )
    )

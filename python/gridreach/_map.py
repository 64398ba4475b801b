"""Maps from arrays, and their cells."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _core, _pickles
from ._arrays import cells_and_voids, mask_of_bits, numbers_or_zero
from ._axes import Axes, Axis, aligned, axes_of_array, axes_of_transform
from ._convert import Per, Position
from ._geo import placement_of_xarray
from ._marks import Marks
from ._options import NO_OPTIONS, Meaning, OpenValues, Unknown, load_options
from ._place import placement
from ._positions import positions


class Map(Marks):
    """A grid of open, wall and void cells, with marks on it.

    In `array`, non-zero is open and zero a wall, unless `open` names the open values: `0`, `[41, 42]`, `">=0.5"`.
    If there are several values and none is 0, they are also the cells' costs, for `cost` and `route`.
    NaN, masked cells, an xarray's no-data value and the true cells of `void` are void. The arrays are not kept.
    `unknown`, `radius`, `values`, `spacing` and `per` are as for `load`. `transform`, an Affine or six numbers in
    GDAL's order, georeferences the map, and `crs` names the coordinate system: an EPSG code, well-known text, or a CRS
    of rasterio or pyproj. An xarray that has a coordinate system, or longitudes and latitudes, needs neither.

    `set` and the `add_` methods take one (row, col), many, or a boolean mask, and return the map:

    >>> level = gr.Map(np.ones((1, 5))).add_starts((0, 1)).add_keys("red", (0, 0)).add_doors("red", (0, 3))
    >>> gr.keys(level).cells
    5

    A mark works only while all that it `needs` is held, and nothing in `unless` is: "gear", or ["gear", "coin*3"].
    """

    __slots__ = ("_axes",)
    _axes: Axes | None  # of the xarray or DataFrame that it was made from

    def __init__(
        self,
        array: ArrayLike,
        *,
        void: ArrayLike | None = None,
        open: OpenValues | None = None,
        unknown: Unknown = "void",
        radius: float | None = None,
        values: Meaning | None = None,
        transform: Sequence[float] | None = None,
        crs: Any = None,
        per: Per | None = None,
        spacing: Sequence[float] | None = None,
    ) -> None:
        options = NO_OPTIONS
        if unknown != "void" or not (
            open is None and radius is None and values is None and per is None and spacing is None
        ):
            options = load_options(open=open, unknown=unknown, radius=radius, values=values, per=per, spacing=spacing)
        # Level generators make millions of maps.
        if type(array) is np.ndarray and void is None and transform is None and crs is None:
            self._axes, self._native = None, _core.from_array(array, None, options)
            return
        self._axes = axes_of_array(array)
        place = placement(transform, crs) or placement_of_xarray(array)
        if void is not None:
            void = aligned("void", void, self._axes or axes_of_transform(place and place[0], np.shape(array)))
        self._native = _core.from_array(*cells_and_voids(array, void), options, placement=place)

    @classmethod
    def from_costs(
        cls,
        array: ArrayLike,
        *,
        void: ArrayLike | None = None,
        unknown: Unknown = "void",
        radius: float | None = None,
        transform: Sequence[float] | None = None,
        crs: Any = None,
    ) -> "Map":
        """Each number is what its cell costs to cross. Negative and infinite are walls, and NaN is void.

        >>> gr.Map.from_costs([[0, 2.5, -1]]).costs.tolist()
        [[0.0, 2.5, inf]]
        """
        return cls(array, void=void, unknown=unknown, radius=radius, values="costs", transform=transform, crs=crs)

    @classmethod
    def from_classes(
        cls,
        array: ArrayLike,
        *,
        void: ArrayLike | None = None,
        open: OpenValues | None = None,
        transform: Sequence[float] | None = None,
        crs: Any = None,
    ) -> "Map":
        """For `regions` and `choke`: only cells of equal value connect. 0 is a wall, unless `open` names the classes.

        >>> gr.regions(gr.Map.from_classes([[7, 7, 3, 0, 3]])).labels.tolist()
        [[1, 1, 2, 0, 3]]
        """
        return cls(array, void=void, open=open, values="classes", transform=transform, crs=crs)

    @classmethod
    def _of(cls, native: _core.Map, axes: Axes | None = None) -> "Map":
        made = cls.__new__(cls)
        made._native = native
        made._axes = axes
        return made

    def _coordinates(self) -> Axes | None:
        return self._axes or axes_of_transform(self._native.transform, self.shape)

    @classmethod
    def from_sides(cls, array: ArrayLike, *, exit: ArrayLike | None = None) -> "Map":
        """Pipes: each cell is the sum of its open sides, N=1, E=2, S=4, W=8, and 0 is void.

        With `exit`, `array` holds the sides that a cell is entered by, and `exit` those that it is left by.

        >>> gr.regions(gr.Map.from_sides([[2, 8, 8]])).labels.tolist()
        [[1, 1, 2]]
        """
        axes = axes_of_array(array)
        both = [numbers_or_zero(array), numbers_or_zero(array if exit is None else aligned("exit", exit, axes))]
        for sides in both:
            if sides.ndim != 2 or sides.shape != both[0].shape:
                raise ValueError(f"sides are 2-D arrays of one shape, not {' and '.join(str(a.shape) for a in both)}")
            _require_sides(sides, lambda place: place)
        return cls._of(_core.from_sides(*(np.ascontiguousarray(sides, np.uint8) for sides in both)), axes)

    @property
    def shape(self) -> Position:
        """Rows and columns."""
        return self._native.stored_shape

    @property
    def open(self) -> NDArray[np.bool_]:
        """A new mask of the open cells, including doors."""
        return self._mask("open")

    @property
    def void(self) -> NDArray[np.bool_]:
        """A new mask of the void cells. Cells that are neither open nor void are walls."""
        return self._mask("void")

    @property
    def ice(self) -> NDArray[np.bool_]:
        """A new mask of the open cells that are ice."""
        return self._mask("ice") & self.open

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """A new array of each cell's cost, with infinity where it is closed; None if the map has no costs."""
        stored = self._native.costs()
        if stored is None:
            return None
        are_floats = len(stored) == 4 * self.shape[0] * self.shape[1]
        costs = np.frombuffer(stored, np.float32 if are_floats else np.float64).reshape(self.shape)
        return np.where(self.open, costs.astype(np.float64), np.inf)

    def xy(self, at: Position) -> tuple[float, float]:
        """A cell's centre in the map's own coordinates, if its file has them."""
        return self._native.xy((_convert.whole("a row", at[0]), _convert.whole("a column", at[1])))

    def position(self, x: float, y: float) -> Position:
        """The cell that holds a point in the map's own coordinates, for use as a source or a goal."""
        return self._native.position(float(x), float(y))

    @property
    def level(self) -> str | None:
        """The level's name, if its file holds several levels."""
        return self._native.level or None

    @property
    def maps(self) -> list[dict[str, Any]]:
        """For a world, each of its maps as {name, at, rows, cols}. A question takes a cell of one as "name:3,5"."""
        return [dict(zip(("name", "at", "rows", "cols"), part, strict=True)) for part in self._native.maps()]

    def _mask(self, name: str) -> NDArray[np.bool_]:
        return mask_of_bits(self._native.plane(name), self.shape)

    def _at(self, given: Any) -> NDArray[np.int64] | list[Position]:
        if _convert.is_position(given):
            return [given]  # fast path: level generators add millions of marks one by one
        return positions(self._native, self._coordinates() if hasattr(given, "attrs") else None, given)

    def set(self, at: ArrayLike, cell: Unknown) -> "Map":
        """Make cells "open", a "wall" or "void". The map keeps its marks and its georeferencing."""
        self._native.set(self._at(at), str(cell))
        return self

    def set_cost(self, at: ArrayLike, cost: ArrayLike) -> "Map":
        """Give cells one cost, or one each. A closed cell is opened."""
        cells = self._at(at)
        self._native.set_costs(cells, _each_cell("cost", np.asarray(cost, np.float64), len(cells)))
        return self

    def set_sides(self, at: ArrayLike, sides: ArrayLike, *, exit: ArrayLike | None = None) -> "Map":
        """Open cells with just these sides, as `from_sides` takes them: one sum for all, or one each.

        >>> ledge = gr.parse("@.!").set_sides((0, 1), 8, exit=2)  # entered from the west, and left to the east
        >>> gr.route(ledge).steps, gr.route(ledge, (0, 2), (0, 0)).steps
        (2, None)
        """
        cells = self._at(at)
        both = [_each_cell("sum of sides", one, len(cells)) for one in (sides, sides if exit is None else exit)]
        for sums in both:
            _require_sides(sums, lambda place: cells[place[0]])
        self._native.set_sides(cells, np.stack(both, axis=1).astype(np.uint8))
        return self

    def set_ice(self, at: ArrayLike) -> "Map":
        """Make cells ice. A block or a player that enters it slides until it leaves the ice or is blocked.

        >>> found = gr.route(gr.parse("@...!").set_ice([(0, 1), (0, 2), (0, 3)]))
        >>> found.steps, found.moves
        (4, 1)
        """
        self._native.set_ice(self._at(at))
        return self

    def __copy__(self) -> "Map":
        return self._of(self._native.copy(), self._axes)

    def __getstate__(self) -> dict[str, Any]:
        axes = {} if self._axes is None else {"axes": [tuple(axis) for axis in self._axes]}
        return self._native.__getstate__() | axes

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native = _core.Map.__new__(_core.Map)
        self._native.__setstate__(_pickles.map_state(state))
        self._axes = (Axis(*state["axes"][0]), Axis(*state["axes"][1])) if "axes" in state else None

    def __repr__(self) -> str:
        marks = "".join(f", {kind}={len(some)}" for kind, some in self._native.marks().items() if some)
        return f"Map(shape={self.shape}{marks})"


def _each_cell(what: str, given: ArrayLike, count: int) -> NDArray[Any]:
    numbers = np.asarray(given)
    if numbers.shape not in ((), (count,)):
        raise ValueError(f"give one {what}, or one for each of the {count} cells; these have shape {numbers.shape}")
    return np.full(count, numbers)


def _require_sides(sides: NDArray[Any], cell_of: Callable[[Any], Any]) -> None:
    """`cell_of` gives the position that an index of the array stands for."""
    if sides.size and sides.dtype.kind not in "iu":
        raise TypeError(f"sides are whole numbers, not {sides.dtype}")
    if sides.size and not 0 <= sides.min() <= sides.max() <= 15:
        place = tuple(np.argwhere((sides < 0) | (sides > 15))[0])
        row, col = cell_of(place)
        raise ValueError(f"the sides of {row},{col} are {sides[place]}; give a sum of N=1, E=2, S=4 and W=8")

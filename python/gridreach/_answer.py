"""The base classes of all results."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar
from warnings import catch_warnings, simplefilter

import numpy as np
from numpy.typing import NDArray

from . import _convert, _core, _geo, _pickles
from ._axes import axes_of_array
from ._convert import FilePath
from ._errors import MapWarning
from ._map import Map
from ._positions import Native
from ._progress import Progress, with_progress
from ._volume import Volume, map_or_volume

Table: TypeAlias = dict[str, NDArray[Any]]
T = TypeVar("T")
SomeAnswer = TypeVar("SomeAnswer", bound="Answer")


class _Once(Generic[T]):
    """An attribute that is computed once. Unlike functools.cached_property it takes no lock, so a fork is safe."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def compute(self, instance: Any) -> T:
        raise NotImplementedError

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


class lazy(_Once[T]):
    """A cached attribute that a method computes."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self.method = method
        self.__doc__ = method.__doc__

    def compute(self, instance: Any) -> T:
        return self.method(instance)


class field(_Once[T]):
    """One of the result's JSON fields. `missing` is the value if the result does not have the field."""

    def __init__(self, doc: str, missing: Any = None) -> None:
        self.__doc__ = doc
        self.missing = missing

    def compute(self, instance: Any) -> T:
        value: T = copied(instance._fields.get(self.name, self.missing), tuple)
        return value


class member(_Once[T]):
    """An array, or a value that the extension returns without computing all the fields."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def compute(self, instance: Any) -> T:
        value: T = instance._native.member(self.name)
        return value


def copied(value: Any, position: type) -> Any:
    """A deep copy of some fields, with each position as a tuple or as a list."""
    if isinstance(value, dict):
        return {name: copied(part, position) for name, part in value.items()}
    if isinstance(value, list):
        return [position(part) if type(part) is tuple else copied(part, position) for part in value]
    return position(value) if type(value) is tuple else value


def arrays_of(columns: dict[str, Any]) -> Table:
    """Convert a table from the extension to a dict of 1-D arrays."""
    return {
        name: np.array(one, object if name == "wkt" else str) if isinstance(one, list) else one.reshape(-1)
        for name, one in columns.items()
    }


class Answer:
    """Each field of the command's JSON is an attribute, with positions as tuples. `str()` gives the summary.

    You may modify a result's arrays: `save` writes their current contents, and no other attribute changes.
    A pickle holds the map, the options, the fields and the main arrays. Anything else is computed again when needed.
    """

    _question: ClassVar[str]
    _pickled: ClassVar[tuple[str, ...]]
    _shown: ClassVar[tuple[str, ...]]
    _saved: ClassVar[str] = ""  # the array that `save` writes

    warnings = field[list[str]]("The warnings from loading and from the question. They do not change the answer.", [])

    def __init__(self, native: _core.Result, options: dict[str, Any]) -> None:
        self.__dict__["_native"] = native
        self._options = options

    @classmethod
    def _ask(cls: type[SomeAnswer], given: Any, map: Native, progress: Progress | None, **options: Any) -> SomeAnswer:
        """`map` is the native form of `given`."""
        answer = cls(with_progress(progress, _core.ask, cls._question, map, options), options)
        if type(given) is not np.ndarray:
            answer._keep_axes_of(given)
        return answer

    def _keep_axes_of(self, given: Any) -> None:
        if (axes := given._axes if isinstance(given, (Map, Volume)) else axes_of_array(given)) is not None:
            self._map._axes = axes

    @lazy
    def _native(self) -> _core.Result:
        """Recompute an unpickled result. Timing is not repeatable, so the time limit is set to give the same answer."""
        options = self._options
        if options.get("time_limit") is not None:
            options = options | {"time_limit": 0.0 if self._fields["stopped_by"] == "time" else None}
        with catch_warnings():
            simplefilter("ignore", MapWarning)
            return _core.ask(self._question, self._map._native, options)

    @lazy
    def _map(self) -> Any:
        """A Map or a Volume."""
        return map_or_volume(self._native.map)

    @lazy
    def _fields(self) -> dict[str, Any]:
        return self._native.fields({})

    def _fields_with(self, **options: Any) -> dict[str, Any]:
        is_usual = all(
            type(value) is type(usual := _USUAL.get(name)) and value == usual for name, value in options.items()
        )
        return self._fields if is_usual else self._native.fields(options)

    def _to_dict(self, **options: Any) -> dict[str, Any]:
        fields: dict[str, Any] = copied(self._fields_with(**options), list)
        return fields

    def _array_as_it_is(self, name: str) -> NDArray[Any] | None:
        """Return the array with the user's changes, or None if the user has never accessed it."""
        if (given := self.__dict__.get(name)) is None:
            return None
        array = np.asarray(given)
        kind = np.float64 if array.dtype.kind == "f" else np.int32 if np.can_cast(array.dtype, np.int32) else np.int64
        return np.ascontiguousarray(array, kind)

    def _save(self, path: FilePath, array: str, **options: Any) -> None:
        self._native.save(options, self._array_as_it_is(array), _convert.file_path(path))

    @property
    def shape(self) -> tuple[int, ...]:
        """The map's rows and columns, or the volume's planes, rows and columns."""
        shape: tuple[int, ...] = self._map.shape
        return shape

    def to_dict(self) -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict()

    def save(self, path: FilePath) -> None:
        """Write the per-cell answer, or a picture for .png and .html, like the command's -o."""
        self._save(path, self._saved)

    def to_xarray(self) -> Any:
        """The per-cell answer that `save` writes, as a DataArray with the map's coordinates and coordinate system."""
        cells = getattr(self, self._saved) if self._saved else self._native.member("cells")
        if cells is None:
            raise ValueError("the per-cell answer was left out")
        return _geo.to_xarray(cells, self._saved or self._question, self._map._native, self._map._axes)

    def _repr_png_(self) -> bytes | None:
        """Return the picture for a notebook, or None if the per-cell answer was left out."""
        try:
            return self._native.png(self._array_as_it_is(self._saved))
        except ValueError:
            return None

    def __getattr__(self, name: str) -> Any:
        """Look up a field that has no declared attribute."""
        if name.startswith("_") or hasattr(type(self), name) or name not in self._fields:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return copied(self._fields[name], tuple)

    def __str__(self) -> str:
        return self._native.summary().rstrip("\n")

    def __repr__(self) -> str:
        fields = "".join(f", {name}={getattr(self, name)!r}" for name in self._shown)
        return f"{type(self).__name__}(shape={self.shape}{fields})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("_map", "_options", "_fields", *self._pickled)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(_pickles.result_state(self._question, state))


_USUAL: dict[str, Any] = {"top": 10, "score": "joined"}


class TabledAnswer(Answer):
    def _table(self, **options: Any) -> Table:
        return arrays_of(self._native.table(options))

    def _save_table(self, path: FilePath, **options: Any) -> None:
        self._native.save_table(options, _convert.file_path(path))

    def table(self) -> Table:
        """Return the table that --table writes, as a new dict of arrays that pandas.DataFrame accepts."""
        return self._table()

    def save_table(self, path: FilePath) -> None:
        """Write the table to a .csv, .geojson or .gpkg file."""
        self._save_table(path)

    def to_geopandas(self, **options: Any) -> Any:
        """The table as a GeoDataFrame of points or lines, in the map's system. It takes the options of `table`."""
        return _geo.to_geopandas(self.table(**options), self._map._native)

"""What all results share."""

import json
from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar
from warnings import catch_warnings, simplefilter

import numpy as np
from numpy.typing import NDArray

from . import _convert, _core, _pickles
from ._convert import FilePath, Integers, Position
from ._errors import MapWarning
from ._map import Map
from ._progress import Progress, with_progress

Table: TypeAlias = dict[str, NDArray[Any]]
T = TypeVar("T")
SomeAnswer = TypeVar("SomeAnswer", bound="Answer")


class lazy(Generic[T]):
    """A property that is computed once. Unlike functools.cached_property it takes no lock, so a fork is safe."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


def tuples(positions: list[list[int]] | None) -> list[Position] | None:
    """Positions from the JSON as tuples, which index NumPy arrays."""
    return None if positions is None else [(row, col) for row, col in positions]


def with_tuples(record: dict[str, Any], *lists: str) -> Any:
    return {**record, "at": tuple(record["at"]), **{name: tuples(record[name]) for name in lists}}


def arrays_of(columns: dict[str, Any]) -> Table:
    """From the extension's form of a table."""
    return {name: np.array(one, str) if isinstance(one, list) else one.reshape(-1) for name, one in columns.items()}


class Answer:
    """A pickle holds the map, the options and the results. What it lacks is found by asking the question again."""

    _question: ClassVar[str]
    _pickled: ClassVar[tuple[str, ...]]
    _shown: ClassVar[tuple[str, ...]]

    def __init__(self, native: Any, options: dict[str, Any]) -> None:
        self.__dict__["_native"] = native
        self._options = options

    @classmethod
    def _ask(
        cls: type[SomeAnswer], map: _core.Map | NDArray[Any], progress: Progress | None, **options: Any
    ) -> SomeAnswer:
        return cls(with_progress(progress, cls._answer, map, options), options)

    @classmethod
    def _answer(cls, map: _core.Map | NDArray[Any], options: dict[str, Any]) -> Any:
        return getattr(_core, cls._question)(map, options)

    @lazy
    def _native(self) -> Any:
        return self._ask_again()

    def _ask_again(self) -> Any:
        with catch_warnings():
            simplefilter("ignore", MapWarning)
            return self._answer(self._map._native, self._options_to_ask_again())

    def _options_to_ask_again(self) -> dict[str, Any]:
        """The clock will not run as it did, so it is set to give the same answer."""
        if self._options.get("time_limit") is None:
            return self._options
        return self._options | {"time_limit": 0.0 if self._fields["stopped_by"] == "time" else None}

    @lazy
    def _map(self) -> Map:
        return Map._of(self._native.map)

    @lazy
    def _json(self) -> str:
        return self._report().json()

    @lazy
    def _fields(self) -> dict[str, Any]:
        return dict(json.loads(self._json))

    def _report(self, top: int = 10, score: str = "joined") -> _core.Report:
        report: _core.Report = self._native.report(top=_convert.whole("top", top, 63), by_gain=_convert.by_gain(score))
        return report

    def _to_dict(self, top: int = 10, score: str = "joined") -> dict[str, Any]:
        return dict(json.loads(self._json if (top, score) == (10, "joined") else self._report(top, score).json()))

    def _grid(self) -> Integers:
        grid: Integers = self._native.grid()
        return grid

    @property
    def shape(self) -> Position:
        """The map's rows and columns."""
        return self._map.shape

    @property
    def warnings(self) -> list[str]:
        """What was said while the map was read and the question answered. None of it changes the answer."""
        return list(self._fields.get("warnings", []))

    def to_dict(self) -> dict[str, Any]:
        """The same as the command's JSON."""
        return self._to_dict()

    def save(self, path: FilePath) -> None:
        """Write the per-cell answer, or for .png and .html its picture, as the command's -o does."""
        self._report().save([_convert.file_path(path)])

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. A result whose per-cell answer was left out has no picture."""
        try:
            return self._report().png()
        except ValueError:
            return None

    def __getattr__(self, name: str) -> Any:
        """The fields of the JSON that have no attribute of their own."""
        if name.startswith("_") or hasattr(type(self), name) or name not in self._fields:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return self._fields[name]

    def __str__(self) -> str:
        return self._report().summary().rstrip("\n")

    def __repr__(self) -> str:
        fields = "".join(f", {name}={getattr(self, name)!r}" for name in self._shown)
        return f"{type(self).__name__}(shape={self.shape}{fields})"

    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in ("_map", "_options", "_json", *self._pickled)}
        return state | {"_format": _pickles.FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(_pickles.up_to_date(self._question, state))


class TabledAnswer(Answer):
    @staticmethod
    def _table(report: _core.Report) -> Table:
        return arrays_of(report.table())

    def table(self) -> Table:
        """What the command's --table writes, as a new dict of arrays, which pandas.DataFrame takes as it is."""
        return self._table(self._report())

    def save_table(self, path: FilePath) -> None:
        """Write that to a .csv or .geojson file."""
        self._report().save_table(_convert.file_path(path))

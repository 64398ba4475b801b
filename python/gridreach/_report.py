"""regions and breach from file to file, for rasters of any size."""

import json
import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _core
from ._answer import with_tuples
from ._convert import FilePath, Names, Score, Wrap, by_gain, file_path, key_names, whole
from ._files import file_options
from ._map import Meaning, Unknown, Values
from ._progress import Progress, with_progress

Outputs: TypeAlias = FilePath | Iterable[FilePath] | None


class Report:
    """The figures of an answer whose cells went to files. The fields of `to_dict()` are its attributes too."""

    def __init__(self, native: _core.Report) -> None:
        self._json = native.json()
        self._summary = native.summary()
        vars(self).update(self.to_dict())
        if "top" in vars(self):
            self.top = [with_tuples(wall) for wall in vars(self)["top"]]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this report has no {name!r}; to_dict() gives all that it has")

    def to_dict(self) -> dict[str, Any]:
        """The same as the command's JSON."""
        return dict(json.loads(self._json))

    def __str__(self) -> str:
        return self._summary.rstrip("\n")

    def __repr__(self) -> str:
        numbers = (f"{name}={value}" for name, value in self.to_dict().items() if isinstance(value, int))
        return f"Report({', '.join(numbers)})"


def _ask(
    question: str,
    path: FilePath,
    output: Outputs,
    *,
    load: _core.LoadOptions,
    top: int,
    score: Score = "joined",
    connectivity: int,
    threads: int,
    have: Names | None,
    memory: int | str | None,
    progress: Progress | None,
    table: FilePath | None,
    wrap: Wrap | None = None,
    allowed: FilePath | None = None,
) -> Report:
    several = isinstance(output, Iterable) and not isinstance(output, str | bytes | os.PathLike)
    given: Any = output
    outputs = [] if output is None else given if several else [given]
    native = with_progress(
        progress,
        _core.of_file,
        question,
        file_path(path),
        outputs=[file_path(one) for one in outputs],
        load=load,
        top=whole("top", top, 63),
        by_gain=by_gain(score),
        connectivity=whole("connectivity", connectivity),
        threads=whole("threads", threads),
        have=key_names(have),
        memory=None if memory is None else str(memory),
        table=None if table is None else file_path(table),
        wrap=wrap,
        allowed=None if allowed is None else file_path(allowed),
    )
    return Report(native)


def regions_of_file(
    path: FilePath,
    output: Outputs = None,
    *,
    memory: int | str | None = None,
    progress: Progress | None = None,
    top: int = 10,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    legend: FilePath | None = None,
    level: str | None = None,
    open: Values | None = None,
    band: int | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    values: Meaning = "open",
    wrap: Wrap | None = None,
    table: FilePath | None = None,
) -> Report:
    """Do what `gridreach regions PATH -o OUTPUT` does: a raster that would not fit in `memory` is streamed.

    `output` is a file for the labels, several, or None. `memory` is in bytes, or as "8G"; it is 256 MiB unless given.
    `table` is a .csv or .geojson file for the table. The other options are those of `regions` and `load`.

    >>> gr.regions_of_file("examples/habitat.asc", open=2).largest_sizes
    [10, 9, 8, 4, 3]
    """
    load = file_options(legend=legend, level=level, open=open, band=band, unknown=unknown, radius=radius, values=values)
    return _ask(
        "regions",
        path,
        output,
        load=load,
        top=top,
        connectivity=connectivity,
        threads=threads,
        have=have,
        memory=memory,
        progress=progress,
        table=table,
        wrap=wrap,
    )


def breach_of_file(
    path: FilePath,
    output: Outputs = None,
    *,
    memory: int | str | None = None,
    progress: Progress | None = None,
    top: int = 10,
    score: Score = "joined",
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    legend: FilePath | None = None,
    level: str | None = None,
    open: Values | None = None,
    band: int | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    allowed: FilePath | None = None,
    table: FilePath | None = None,
) -> Report:
    """The same for `gridreach breach`. `score` ranks the walls, and is what `output` holds. `allowed` is a raster file.

    >>> gr.breach_of_file("examples/habitat.asc", open=2, score="gain").top[0]["gain"]
    219
    """
    load = file_options(legend=legend, level=level, open=open, band=band, unknown=unknown, radius=radius)
    return _ask(
        "breach",
        path,
        output,
        load=load,
        top=top,
        score=score,
        connectivity=connectivity,
        threads=threads,
        have=have,
        memory=memory,
        progress=progress,
        table=table,
        allowed=allowed,
    )

"""regions and breach from file to file, for rasters of any size."""

import json
from typing import Any

from . import _core
from ._answer import with_tuples
from ._convert import FilePath, Names, Paths, Score, Wrap, by_gain, file_path, file_paths, key_names, whole
from ._files import file_options
from ._options import Meaning, OpenValues, Unknown, YesOrNo
from ._progress import Progress, with_progress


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


def _job(
    path: FilePath, output: Paths, table: FilePath | None, memory: int | str | None, top: int, have: Names | None
) -> dict[str, Any]:
    return {
        "files": [file_path(path)],
        "outputs": file_paths(output),
        "table": None if table is None else file_path(table),
        "memory": None if memory is None else str(memory),
        "top": whole("top", top, 63),
        "have": key_names(have),
    }


def regions_of_file(
    path: FilePath,
    output: Paths = None,
    *,
    memory: int | str | None = None,
    progress: Progress | None = None,
    top: int = 10,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    legend: FilePath | None = None,
    level: str | None = None,
    open: OpenValues | None = None,
    band: int | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    values: Meaning | None = None,
    wrap: Wrap | None = None,
    table: FilePath | None = None,
    header: YesOrNo | None = None,
    index: YesOrNo | None = None,
) -> Report:
    """Do what `gridreach regions PATH -o OUTPUT` does: a raster that would not fit in `memory` is streamed.

    `output` is a file for the labels, several, or None. `memory` is in bytes, or as "8G"; it is 256 MiB unless given.
    `table` is a .csv or .geojson file for the table. The other options are those of `regions` and `load`.

    >>> gr.regions_of_file("examples/habitat.asc", open=2).largest_sizes
    [10, 9, 8, 4, 3]
    """
    load = file_options(
        legend=legend,
        level=level,
        open=open,
        band=band,
        unknown=unknown,
        radius=radius,
        values=values,
        header=header,
        index=index,
    )
    job = _job(path, output, table, memory, top, have)
    job |= {"load": load, "connectivity": connectivity, "threads": threads, "wrap": wrap}
    return Report(with_progress(progress, _core.regions_of_file, job))


def breach_of_file(
    path: FilePath,
    output: Paths = None,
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
    open: OpenValues | None = None,
    band: int | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    values: Meaning | None = None,
    allowed: FilePath | None = None,
    table: FilePath | None = None,
    header: YesOrNo | None = None,
    index: YesOrNo | None = None,
) -> Report:
    """The same for `gridreach breach`. `score` ranks the walls, and is what `output` holds. `allowed` is a raster file.

    >>> gr.breach_of_file("examples/habitat.asc", open=2, score="gain").top[0]["gain"]
    219
    """
    load = file_options(
        legend=legend,
        level=level,
        open=open,
        band=band,
        unknown=unknown,
        radius=radius,
        values=values,
        header=header,
        index=index,
    )
    job = _job(path, output, table, memory, top, have)
    job |= {"load": load, "connectivity": connectivity, "threads": threads, "by_gain": by_gain(score)}
    job["allowed_file"] = None if allowed is None else file_path(allowed)
    return Report(with_progress(progress, _core.breach_of_file, job))

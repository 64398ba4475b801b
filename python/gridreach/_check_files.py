"""Runs `check` on all the files of a project."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _convert, _core
from ._check import Check, check_options
from ._convert import Collect, FilePath, Names, NoWrap, Paths, Per, Place, file_paths
from ._options import Format, Meaning, OpenValues, Unknown, YesOrNo, reading_options
from ._progress import Progress, with_progress


@dataclass(frozen=True, repr=False)
class CheckedMap:
    """One map of one file. It is truthy if its verdict is "always" or "winnable".

    `level` is its name, if the file holds several. `check` is None if it could not be read or checked, and `error`
    then gives the reason.
    """

    file: str
    level: str | None
    check: Check | None
    error: str | None

    def __repr__(self) -> str:
        """Include the reason, so that a failed assertion shows it."""
        words = [self.error] if self.check is None else [self.check.verdict, self.check.reason]
        return f"CheckedMap({': '.join(word for word in (self.file, self.level, *words) if word)})"

    def __bool__(self) -> bool:
        return bool(self.check)


def check_files(
    paths: FilePath | Iterable[FilePath],
    output: Paths = None,
    *,
    start: Place | None = None,
    to: Place | None = None,
    collect: Collect | None = None,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    budget: int = _core.default_budget,
    explain: bool = True,
    can_return: bool = False,
    winnable: bool = False,
    time_limit: float | None = None,
    legend: FilePath | None = None,
    level: str | int | None = None,
    each_level: bool = False,
    open: OpenValues | None = None,
    band: int | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    values: Meaning | None = None,
    header: YesOrNo | None = None,
    index: YesOrNo | None = None,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    format: Format | None = None,
    progress: Progress | None = None,
) -> list[CheckedMap]:
    """Check every map of every file in parallel. A failure does not stop the others, so test the list with `all`.

    `output` is one .html page for all the maps, and `time_limit` is the total for all of them. The other options are
    those of `check` and `load_levels`.

    >>> found = gr.check_files(["examples/cellar.txt", "examples/nothing.txt"], spend="a")
    >>> found[0].check.verdict, found[1].check, all(found)
    ('softlock', None, False)
    """
    options = _convert.objective(None, None, collect) | check_options(
        connectivity, threads, have, spend, budget, explain, can_return, winnable, time_limit
    )
    options["wrap"] = wrap
    for name, place in (("start", start), ("to", to)):
        options[name] = place if isinstance(place, str) else _convert.one_position(name, place)
    load = reading_options(
        legend=legend,
        level=level,
        open=open,
        band=band,
        unknown=unknown,
        radius=radius,
        values=values,
        header=header,
        index=index,
        per=per,
        format=format,
    )
    files = {"files": file_paths(paths), "outputs": file_paths(output), "each_level": each_level, **load}
    return [
        CheckedMap(file, name or None, None if found is None else Check(found, options), error or None)
        for file, name, found, error in with_progress(progress, _core.check_files, options | files)
    ]

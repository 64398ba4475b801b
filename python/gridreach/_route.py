"""What is the shortest walk?"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _core
from ._answer import TabledAnswer, field, lazy, member
from ._asking import axes_of, native_with_costs
from ._axes import is_data_frame
from ._convert import By, Collect, Corners, Names, Per, Position, Wrap, key_names
from ._geo import features_of, is_file
from ._map import Map
from ._options import Meaning
from ._places import PlaceReader, Places, has_features
from ._progress import Progress, with_progress

Limit: TypeAlias = Literal["budget", "time", "memory"]


class Flip(TypedDict):
    step: int
    at: Position


class BlockMove(TypedDict):
    step: int
    at: Position
    to: Position
    kind: Literal["push", "sink", "reset"]


class Route(TabledAnswer):
    """A shortest walk. It is truthy if one was found."""

    _question = "route"
    _pickled = ("status", "steps", "cost")
    _shown = ("status", "steps")

    status = member[Literal["found", "none", "unknown"]]('"found", "none", or "unknown"; then see `stopped_by`.')
    steps = member[int | None]("None unless a route was found, as are `cost`, `path` and `broken`.")
    cost = member[float | None]("What its steps cost, as `gridreach.cost` adds them up.")
    path = field[list[Position] | None]("Every cell, the start included.")
    broken = field[list[Position] | None]("The walls on the path, in its order.")
    flips = field[list[Flip]]("The switches that the player chooses to flip, each while on `path[step]`.", [])
    moves = field[int | None]("The steps that the player chooses: not those of a slide, or of a forced link.", None)
    pushes = field[int | None]("The steps that push a block.", None)
    block_moves = field[list[BlockMove]]("Each block that moves as the player steps onto `path[step]`.", [])
    lurd = field[str | None]("On a map with blocks: the steps as Sokoban programs write them.", None)
    stopped_by = field[Limit | None]('For "unknown": the limit that stopped the search.')

    @lazy
    def _options(self) -> dict[str, Any]:
        """Build the options of a result of `routes`, which creates them only on demand."""
        (rules, starts, goals), i = self.__dict__["_pair"]
        return {**rules, "pairs": (starts[i : i + 1], goals[i : i + 1])}

    def __bool__(self) -> bool:
        return self.status == "found"


def route(
    map: Map | ArrayLike,
    start: Places | None = None,
    to: Places | None = None,
    *,
    collect: Collect | None = None,
    breaks: int = 0,
    connectivity: int | None = None,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    budget: int = _core.default_budget,
    time_limit: float | None = None,
    by: By | None = None,
    corners: Corners | None = None,
    values: Meaning | None = None,
    wrap: Wrap | None = None,
    per: Per | None = None,
    spacing: Sequence[float] | None = None,
    snap: float | None = None,
    progress: Progress | None = None,
) -> Route:
    """Find a shortest walk that picks up all that `collect` names, and ends on `to` or on any of the map's goals.

    With no goal and no `collect`, it collects every item. `start` is the map's own unless given. `start` and `to`
    may each be several positions, a mask, a file or a GeoDataFrame, and the walk then uses the best of their cells.
    Up to `breaks` steps may enter a wall. The search runs on one thread, and gives up after `budget` states of play or
    `time_limit` seconds. `by` is what to minimise: "steps", "cost", "moves" or "pushes". The default is "cost" on a map
    that has costs or is georeferenced, and else "steps". `connectivity`, `corners`, `values`, `wrap`, `per`,
    `spacing` and `snap` are as for `cost`.

    >>> found = gr.route([[1, 0, 1]], (0, 0), (0, 2), breaks=1)
    >>> found.steps, found.broken
    (2, [(0, 1)])
    """
    rules = _rules(
        collect, breaks, connectivity, have, spend, budget, time_limit, by, corners, wrap, per, spacing, snap
    )
    places = PlaceReader(map, native_with_costs(map, values, per=per), snap)
    ends = places.ends("start", start) | places.ends("to", to)
    return Route._ask(map, places.cells, progress, **ends, **rules, threads=threads)


def routes(
    map: Map | ArrayLike,
    starts: Places,
    goals: ArrayLike | None = None,
    *,
    collect: Collect | None = None,
    breaks: int = 0,
    connectivity: int | None = None,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    budget: int = _core.default_budget,
    time_limit: float | None = None,
    by: By | None = None,
    corners: Corners | None = None,
    values: Meaning | None = None,
    wrap: Wrap | None = None,
    per: Per | None = None,
    spacing: Sequence[float] | None = None,
    snap: float | None = None,
    progress: Progress | None = None,
) -> list[Route]:
    """Find the route from each start to its goal, with the options of `route`. The pairs are shared among threads.

    Without `goals`, `starts` holds the pairs: a file as the command's --pairs takes, or a DataFrame or GeoDataFrame.
    A pair that has an end on a closed cell has no route, and gets a warning. `time_limit` is the total for all pairs.

    >>> [found.steps for found in gr.routes([[1, 1, 1, 0, 1]], [(0, 0), (0, 0)], [(0, 2), (0, 4)])]
    [2, None]
    """
    rules = _rules(
        collect, breaks, connectivity, have, spend, budget, time_limit, by, corners, wrap, per, spacing, snap
    )
    level = Map._of(native_with_costs(map, values, per=per), axes_of(map))
    first, last = _pairs_on(level, starts, goals, rules["snap"])
    options = rules | {"threads": threads, "pairs": (first, last)}
    found = with_progress(progress, _core.ask_many, "route", level._native, options)
    asked = (rules, first, last)
    answers = [Route.__new__(Route) for _ in found]
    for i, answer in enumerate(answers):  # building the options would take longer than finding a short route
        answer.__dict__ = {"_native": found[i], "cost": found[i].held("cost"), "_pair": (asked, i)}
    return answers


def _pairs_on(level: Map, starts: Any, goals: Any, snap: float | None) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """After a file is read, `level` is a map that will not overwrite it."""
    if goals is not None:
        if has_features(starts) and is_file(starts):
            raise TypeError("a file holds the starts and the goals, so leave out goals")
        return np.asarray(level._at(starts), np.int64), np.asarray(level._at(goals), np.int64)
    if not has_features(starts) and not is_data_frame(starts):
        raise TypeError("routes needs goals, unless starts is a file or a table of pairs")
    level._native, *ends = _core.read_pairs(level._native, features_of(starts), snap)
    first, last = (np.array(cells, np.int64).reshape(-1, 2) for cells in ends)
    return first, last


def _rules(
    collect: Collect | None,
    breaks: int,
    connectivity: int | None,
    have: Names | None,
    spend: Names | None,
    budget: int,
    time_limit: float | None,
    by: By | None,
    corners: Corners | None,
    wrap: Wrap | None,
    per: Per | None,
    spacing: Sequence[float] | None,
    snap: float | None,
) -> dict[str, Any]:
    return {
        "collect": collect,
        "breaks": breaks,
        "connectivity": connectivity,
        "have": key_names(have),
        "spend": key_names(spend),
        "budget": budget,
        "time_limit": time_limit,
        "by": by,
        "corners": corners,
        "wrap": wrap,
        "per": per,
        "spacing": _convert.sizes(spacing),
        "snap": _convert.number("snap", snap),
    }

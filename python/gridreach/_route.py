"""What is the shortest walk?"""

from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from . import _core
from ._answer import TabledAnswer, field, lazy, member
from ._asking import axes_of, native_with_costs, objective
from ._convert import By, Collect, Corners, Names, Place, Position, key_names
from ._map import Map
from ._options import Meaning
from ._progress import Progress, with_progress

Limit: TypeAlias = Literal["budget", "time", "memory"]


class Flip(TypedDict):
    step: int
    at: Position


class Route(TabledAnswer):
    """A shortest walk. It is truthy if one was found."""

    _question = "route"
    _pickled = ("status", "steps", "cost")
    _shown = ("status", "steps")

    status = member[Literal["found", "none", "unknown"]]('For "unknown", see `stopped_by`.')
    steps = member[int | None]("None unless a route was found, as are `cost`, `path` and `broken`.")
    cost = member[float | None]("What its steps cost, as `gridreach.cost` adds them up.")
    path = field[list[Position] | None]("Every cell, the start included.")
    broken = field[list[Position] | None]("The walls on the path, in its order.")
    flips = field[list[Flip]]("The switches that the player chooses to flip, each while on `path[step]`.", [])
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
    start: Place | None = None,
    to: Place | None = None,
    *,
    collect: Collect | None = None,
    breaks: int = 0,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    budget: int = _core.default_budget,
    time_limit: float | None = None,
    by: By | None = None,
    corners: Corners = "any",
    values: Meaning | None = None,
    progress: Progress | None = None,
) -> Route:
    """Find a shortest walk that picks up all that `collect` names, and ends on `to` or on any of the map's goals.

    With no goal and no `collect`, it collects every item. `start` is the map's own unless given. Up to `breaks` steps
    may enter a wall. The search runs on one thread, and gives up after `budget` states of play or `time_limit`
    seconds. `by` is what to minimise: "steps" or "cost". The default is "cost" on a map that has costs. `corners` is
    how many closed cells a diagonal may pass between. `values` says how to read an array, as for `cost`.

    >>> found = gr.route([[1, 0, 1]], (0, 0), (0, 2), breaks=1)
    >>> found.steps, found.broken
    (2, [(0, 1)])
    """
    rules = _rules(breaks, connectivity, have, spend, budget, time_limit, by, corners)
    cells = native_with_costs(map, values)
    return Route._ask(cells, progress, **objective(cells, start, to, collect), **rules, threads=threads)


def routes(
    map: Map | ArrayLike,
    starts: ArrayLike,
    goals: ArrayLike,
    *,
    collect: Collect | None = None,
    breaks: int = 0,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    budget: int = _core.default_budget,
    time_limit: float | None = None,
    by: By | None = None,
    corners: Corners = "any",
    values: Meaning | None = None,
    progress: Progress | None = None,
) -> list[Route]:
    """Find the route from each start to its goal, with the options of `route`. The pairs are shared among threads.

    A pair that has an end on a closed cell has no route, and gets a warning. `time_limit` is the total for all pairs.

    >>> [found.steps for found in gr.routes([[1, 1, 1, 0, 1]], [(0, 0), (0, 0)], [(0, 2), (0, 4)])]
    [2, None]
    """
    rules = _rules(breaks, connectivity, have, spend, budget, time_limit, by, corners)
    level = Map._of(native_with_costs(map, values), axes_of(map))
    rules |= objective(level._native, None, None, collect)
    first, last = level._at(starts), level._at(goals)
    options = rules | {"threads": threads, "pairs": (first, last)}
    found = with_progress(progress, _core.ask_many, "route", level._native, options)
    asked = (rules, first, last)
    answers = [Route.__new__(Route) for _ in found]
    for i, answer in enumerate(answers):  # building the options would take longer than finding a short route
        answer.__dict__ = {"_native": found[i], "cost": found[i].held("cost"), "_pair": (asked, i)}
    return answers


def _rules(
    breaks: int,
    connectivity: int,
    have: Names | None,
    spend: Names | None,
    budget: int,
    time_limit: float | None,
    by: By | None,
    corners: Corners,
) -> dict[str, Any]:
    return {
        "breaks": breaks,
        "connectivity": connectivity,
        "have": key_names(have),
        "spend": key_names(spend),
        "budget": budget,
        "time_limit": time_limit,
        "by": by,
        "corners": corners,
    }

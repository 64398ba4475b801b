"""spread, against a C++ queue search and the path-finding libraries."""

import ctypes
from typing import Any

import dijkstra3d
import numpy as np
import tcod.path
from skimage.graph import MCP

import gridreach as gr
from harness import BUILD, FAMILIES, all_equal, compare, load, print_ratios, race
from workloads import Mask, central_source

baselines = ctypes.CDLL(str(BUILD / "bench" / "libqueue_search.so"))


def same_steps(answers: dict[str, Any]) -> bool:
    """Each library uses a different value for a cell that is not reached."""
    ours, *others = answers.values()
    return all(np.array_equal(ours, np.where((theirs >= 0) & (theirs < ours.size), theirs, -1)) for theirs in others)


def race_queue(grid: Mask) -> dict[str, float]:
    source = central_source(grid)
    queue = np.ones(grid.size, np.int32)

    def search() -> Any:
        padded = np.empty(np.add(grid.shape, 2), np.int32)
        baselines.queue_spread(grid.ctypes, *grid.shape, *source, padded.ctypes, queue.ctypes)
        return padded[1:-1, 1:-1]

    return race({"gridreach": lambda: gr.spread(grid, source, threads=1).distance, "C++ queue": search}, same_steps)


def race_libraries(grid: Mask) -> dict[str, float]:
    # The peers' inputs are made outside the timer, in the layout that each prefers.
    source = central_source(grid)
    costs = np.where(grid, 1.0, -1.0)
    four_ways = np.full(grid.T.shape, 0b1111, np.uint32, order="F")

    def with_tcod() -> Any:
        distance = tcod.path.maxarray(grid.shape, np.int32)
        distance[source] = 0
        return tcod.path.dijkstra2d(distance, grid, 1, None, out=distance)

    calls = {
        "gridreach": lambda: gr.spread(grid, source, threads=1).distance,
        "tcod": with_tcod,
        "dijkstra3d": lambda: dijkstra3d.euclidean_distance_field(grid.T, source[::-1], voxel_graph=four_ways).T,
        "scikit-image": lambda: MCP(costs, fully_connected=False).find_costs([source])[0] - 1,
    }
    return race(calls, same_steps)


def race_threads(grid: Mask) -> dict[str, float]:
    source = central_source(grid)
    calls = {
        "2 threads": lambda: gr.spread(grid, source, threads=2).distance,
        "1 thread": lambda: gr.spread(grid, source, threads=1).distance,
    }
    return race(calls, all_equal, rounds=15)


def spread() -> None:
    compare("spread from the centre", {family: race_queue(load(family)) for family in FAMILIES})


def spread_libraries() -> None:
    compare("spread, against libraries", {family: race_libraries(load(family)) for family in FAMILIES})


def spread_threads() -> None:
    print_ratios("spread on two threads", {family: race_threads(load(family)) for family in FAMILIES})

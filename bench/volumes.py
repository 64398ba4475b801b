"""Volumes in memory, against cc3d, dijkstra3d and a C++ queue."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cc3d
import dijkstra3d
import numpy as np
import tifffile
from numpy.typing import NDArray

import gridreach as gr
import harness
import workloads
from harness import all_equal, cached, compare, print_ratios, race_apart
from spreading import baselines, same_steps
from workloads import Mask, central_source

SIDES = (256, 512)
# The first use of so much memory can take seconds, and must not be the only round.
race = partial(harness.race, rounds=5, patience=20)


def load_volume(family: str, side: int) -> NDArray[Any]:
    cells: NDArray[Any] = np.load(cached(f"volume-{family}", side, lambda: workloads.make_volume(family, side)))
    return cells


def masks(real: list[Path]) -> Iterator[tuple[str, Mask]]:
    """The open cells of a real stack are those of the value 0."""
    for side in SIDES:
        for family in workloads.VOLUME_FAMILIES:
            yield f"{family} {side}", load_volume(family, side)
    for file in real:
        yield file.stem, (tifffile.imread(file) == 0).astype(np.uint8)


def same_regions(answers: dict[str, Any]) -> bool:
    """In its binary mode, cc3d numbers the regions in another order."""
    ours, *others = answers.values()

    def is_renumbering(theirs: NDArray[Any]) -> bool:
        renumbered = np.zeros(int(theirs.max()) + 1, ours.dtype)
        renumbered[theirs] = ours
        return bool(theirs.max() == ours.max() and np.array_equal(renumbered[theirs], ours))

    return all(map(is_renumbering, others))


def race_labels(cells: NDArray[Any], connectivity: int, values: Any = None) -> dict[str, float]:
    def with_sizes() -> Any:
        found = gr.regions(cells, connectivity=connectivity, values=values, threads=1)
        return (found.labels, found.sizes)[0]

    calls = {"gridreach": with_sizes, "cc3d": lambda: cc3d.connected_components(cells, connectivity=connectivity)}
    if values is None:
        calls["cc3d, binary"] = lambda: cc3d.connected_components(cells, connectivity=connectivity, binary_image=True)
    return race(calls, same_regions)


def labels(real: list[Path]) -> None:
    for connectivity in (6, 26):
        times = {name: race_labels(cells, connectivity) for name, cells in masks(real)}
        compare(f"A volume's labels and sizes at {connectivity}", times)


def classes() -> None:
    names = [(f"cells {width}", side) for side in SIDES for width in (8, 32)]
    times = {f"{name}, {side}": race_labels(load_volume(name, side), 26, "classes") for name, side in names}
    compare("A volume's labels by class at 26", times)


def race_table(cells: Mask) -> dict[str, float]:
    def theirs(is_binary: bool) -> Any:
        found = cc3d.connected_components(cells, connectivity=6, binary_image=is_binary)
        return cc3d.statistics(found, no_slice_conversion=True)["voxel_counts"][1:]

    calls = {
        "gridreach": lambda: gr.regions(cells, threads=1).table()["cells"],
        "cc3d": lambda: theirs(False),
        "cc3d, binary": lambda: theirs(True),
    }
    return race_apart(calls, lambda answers: all_equal({name: np.sort(sizes) for name, sizes in answers.items()}))


def tables(real: list[Path]) -> None:
    compare("A volume's labels and table at 6", {name: race_table(cells) for name, cells in masks(real)})


def race_threads(cells: Mask) -> dict[str, float]:
    calls = {"2 threads": lambda: gr.regions(cells, threads=2).labels, "1": lambda: gr.regions(cells, threads=1).labels}
    return race(calls, all_equal)


def threads(real: list[Path]) -> None:
    times = {name: race_threads(cells) for name, cells in masks(real)}
    print_ratios(f"A volume's labels on two threads, of {os.cpu_count()}", times)


def race_spread(cells: Mask) -> dict[str, float]:
    source = central_source(cells)
    queue = np.ones(cells.size, np.int32)

    def search() -> Any:
        padded = np.empty(np.add(cells.shape, 2), np.int32)
        baselines.queue_spread_in_cube(cells.ctypes, len(cells), *source, padded.ctypes, queue.ctypes)
        return padded[1:-1, 1:-1, 1:-1]

    return race({"gridreach": lambda: gr.spread(cells, source, threads=1).distance, "C++ queue": search}, same_steps)


def spread(real: list[Path]) -> None:
    cubes = ((name, cells) for name, cells in masks(real) if len(set(cells.shape)) == 1)
    compare("spread in a volume at 6", {name: race_spread(cells) for name, cells in cubes})


def race_cost(cells: Mask) -> dict[str, float]:
    # dijkstra3d gets its input in Fortran order, and its weights are made outside the timer.
    source = central_source(cells)
    weights = np.where(cells, np.float32(1), np.float32(np.inf)).T
    calls = {
        "gridreach": lambda: gr.cost(cells, source, connectivity=26, threads=1).cost,
        "dijkstra3d, Euclidean": lambda: dijkstra3d.euclidean_distance_field(cells.T, source[::-1]).T,
        "dijkstra3d, weights": lambda: dijkstra3d.distance_field(weights, source[::-1]).T,
    }

    def agree(answers: dict[str, Any]) -> bool:
        """With weights, dijkstra3d gives every step the same length, so only the cells that it reaches can agree."""
        ours, euclidean, weighted = answers.values()
        reached = np.isfinite(ours)
        return np.allclose(ours[reached], euclidean[reached], 1e-4) and np.array_equal(reached, np.isfinite(weighted))

    return race_apart(calls, agree)


def race_weighted(cells: Mask) -> dict[str, float]:
    """Closed cells cost ten times as much as open ones."""
    costs = np.where(cells, np.float32(1), np.float32(10))
    source = central_source(cells)
    calls = {
        "gridreach": lambda: gr.cost(costs, source, connectivity=26, threads=1).cost,
        "dijkstra3d": lambda: dijkstra3d.distance_field(costs.T, source[::-1]).T,
    }
    return race_apart(calls, lambda answers: all(np.isfinite(one).all() for one in answers.values()))


def cost(real: list[Path]) -> None:
    compare("cost in a volume at 26", {name: race_cost(cells) for name, cells in masks(real)})
    times = {name: race_weighted(cells) for name, cells in masks(real) if len(cells) < SIDES[-1]}
    compare("cost in a volume at 26, where closed cells cost 10", times)

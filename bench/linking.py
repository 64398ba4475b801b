"""network, against one search of the whole map."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gridreach as gr
from harness import all_equal, race, table

PATCHES = 600


def scattered_patches(ground: gr.Map) -> NDArray[Any]:
    """Squares of 5 x 5 cells at seeded random places."""
    numbers = np.zeros(ground.shape, np.int32)
    cells = np.argwhere(ground.open[::6, ::6]) * 6
    for number, (row, col) in enumerate(np.random.default_rng(1).permutation(cells)[:PATCHES], 1):
        numbers[row : row + 5, col : col + 5] = number
    return numbers * ground.open


def habitat_patches(ground: gr.Map) -> NDArray[Any]:
    """The largest connected patches of the cheapest tenth of the cells."""
    costs = ground.costs
    assert costs is not None
    found = gr.regions(costs <= np.quantile(costs[ground.open], 0.1), connectivity=8)
    numbers = np.zeros(found.count + 1, np.int32)
    largest = np.sort(np.argsort(-found.sizes, kind="stable")[:PATCHES])
    numbers[largest] = np.arange(1, len(largest) + 1)
    return numbers[found.labels]


def times_of(ground: gr.Map, patches: NDArray[Any]) -> list[object]:
    link = partial(gr.network, ground, patches, threads=1)
    first = patches == 1
    calls = {
        "search": lambda: gr.cost(ground, first, threads=1).cost,
        "lines": lambda: link().table(),
        "corridors": lambda: link(max_extra=20_000).corridors,
    }

    def is_right(found: dict[str, Any]) -> bool:
        links = found["lines"]
        expected = [found["search"][patches == other].min() for other in links["to"][links["from"] == 1]]
        return np.allclose(links["cost"][links["from"] == 1], expected, rtol=1e-12) and found["corridors"].min() == 0

    ms = race(calls, is_right, rounds=15)
    every = {str(threads): lambda n=threads: link(links="all", threads=n).matrix() for threads in (1, 2)}
    one, two = race(every, all_equal, rounds=3, patience=20).values()
    searches = [ms[name] / ms["search"] for name in ("lines", "corridors")]
    return [int(patches.max()), len(link().links), ms["search"], *searches, one, one / two]


def network(resistance: Path | None) -> None:
    if resistance is None:
        print("\nThe network part needs --resistance FILE: a georeferenced raster of costs.")
        return
    ground = gr.load(resistance, values="costs")
    makers = {"scattered": scattered_patches, "habitat": habitat_patches}
    header = ["patches", "count", "links", "one search (ms)", "with lines", "with corridors", "all (ms)", "two threads"]
    table("network, in searches", header, ([name, *times_of(ground, make(ground))] for name, make in makers.items()))

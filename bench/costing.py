"""cost, against a C++ heap and the libraries; and many routes, against A*."""

from functools import partial
from pathlib import Path
from typing import Any

import dijkstra3d
import numpy as np
from skimage.graph import MCP_Geometric

import gridreach as gr
from harness import Call, all_equal, compare, load_costs, print_ratios, race, table
from spreading import baselines
from workloads import COST_FAMILIES, Costs, central_source


def source_of(costs: Costs) -> tuple[int, ...]:
    return central_source(np.isfinite(costs).astype(np.uint8))


def ours(costs: Costs, source: tuple[int, ...], threads: int = 1) -> Call:
    return lambda: gr.cost(costs, source, values="costs", connectivity=8, threads=threads).cost


def race_heap(costs: Costs) -> dict[str, float]:
    source = source_of(costs)

    def search() -> Any:
        padded, least = np.empty((2, *np.add(costs.shape, 2)))
        baselines.heap_cost(costs.ctypes, *costs.shape, *source, padded.ctypes, least.ctypes)
        return least[1:-1, 1:-1]

    return race({"gridreach": ours(costs, source), "C++ heap": search}, all_equal, rounds=5, patience=6)


def race_libraries(costs: Costs) -> dict[str, float]:
    # dijkstra3d charges a cell's whole cost for any step into it, and in float32, so only its time is compared.
    source = source_of(costs)
    in_its_layout = np.asfortranarray(costs.T, np.float32)
    calls = {
        "gridreach": ours(costs, source),
        "scikit-image": lambda: MCP_Geometric(costs).find_costs([source])[0],
        "dijkstra3d": lambda: dijkstra3d.distance_field(in_its_layout, source[::-1], connectivity=8),
    }
    return race(calls, lambda found: np.array_equal(found["gridreach"], found["scikit-image"]), rounds=5)


def race_threads(costs: Costs) -> dict[str, float]:
    source = source_of(costs)
    return race({"2 threads": ours(costs, source, 2), "1 thread": ours(costs, source)}, all_equal, patience=5)


def cost() -> None:
    compare("cost from the centre", {family: race_heap(load_costs(family)) for family in COST_FAMILIES})


def cost_libraries() -> None:
    compare("cost, against libraries", {family: race_libraries(load_costs(family)) for family in COST_FAMILIES})


def cost_threads() -> None:
    print_ratios("cost on two threads", {family: race_threads(load_costs(family)) for family in COST_FAMILIES})


def race_degrees(costs: Costs) -> dict[str, float]:
    """The cells are 30 m high on both maps. In degrees they are at latitude 14, where they are nearly square."""
    side = 1 / 3686
    maps = {
        "degrees": gr.Map.from_costs(costs, transform=(0, side, 0, 14.5, 0, -side), crs=4326),
        "flat": gr.Map.from_costs(costs, transform=(0, 30, 0, 0, 0, -30), crs=32633),
    }
    source = source_of(costs)
    calls = {name: partial(gr.cost, one, source, threads=1) for name, one in maps.items()}
    return race(calls, lambda found: np.allclose(found["degrees"].cost, found["flat"].cost, rtol=0.05), patience=5)


def race_nearest(costs: Costs) -> dict[str, float]:
    ground = gr.Map.from_costs(costs)
    cells = np.argwhere(ground.open)
    sources = cells[np.random.default_rng(1).choice(len(cells), 600, replace=False)]
    search = partial(gr.cost, ground, sources, connectivity=8, threads=1)
    calls = {"with nearest": lambda: search().nearest, "cost alone": lambda: search().cost}
    return race(
        calls, lambda found: np.array_equal(found["with nearest"] > 0, found["cost alone"] < np.inf), patience=5
    )


def print_slowdowns(title: str, times: dict[str, dict[str, float]]) -> None:
    rows = [[name, first, second, first / second] for name, row in times.items() for first, second in [row.values()]]
    table(f"{title} (ms)", ["map", *next(iter(times.values())), "times as long"], rows)


def cost_degrees() -> None:
    print_slowdowns("cost in degrees", {family: race_degrees(load_costs(family)) for family in COST_FAMILIES})


def cost_nearest() -> None:
    print_slowdowns("nearest of 600 sources", {family: race_nearest(load_costs(family)) for family in COST_FAMILIES})


def race_pairs(scenario: Path) -> dict[str, float]:
    grid = gr.load(scenario.with_suffix("")).open
    ends = np.loadtxt(scenario, np.int64, skiprows=1, usecols=(5, 4, 7, 6)).reshape(-1, 2, 2)
    padded = np.pad(grid, 1).astype(np.uint8)
    cells = np.ascontiguousarray((ends[..., 0] + 1) * padded.shape[1] + ends[..., 1] + 1, np.int32)

    def with_gridreach() -> Any:
        found = gr.routes(grid, ends[:, 0], ends[:, 1], connectivity=8, corners="none", by="cost", threads=1)
        return [route.cost for route in found]

    def with_a_star() -> Any:
        lengths = np.empty(len(ends))
        baselines.octile_lengths(padded.ctypes, padded.size, padded.shape[1], cells.ctypes, len(ends), lengths.ctypes)
        return lengths

    calls = {"gridreach": with_gridreach, "C++ A*": with_a_star}
    return race(calls, lambda found: np.allclose(found["gridreach"], found["C++ A*"], rtol=1e-9), patience=4)


def pairs(scenarios: list[Path]) -> None:
    if not scenarios:
        print("\nThe pairs part needs --scenario FILE: a Moving AI NAME.map.scen, beside its NAME.map.")
        return
    compare("every pair of a scenario", {path.name.split(".")[0]: race_pairs(path) for path in scenarios})

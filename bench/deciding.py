"""Benchmarks of the region table, labelling by class, choke and join."""

import ctypes
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cc3d
import cv2
import numpy as np
import rasterio
from numpy.typing import NDArray

import gridreach as gr
from harness import FAMILIES, compare, load, load_costs, map_file, race, table
from labelling import same_partition
from large import run
from spreading import baselines
from workloads import Mask


def race_tables(grid: Mask, connectivity: int) -> dict[str, float]:
    def ours() -> Any:
        found = gr.regions(grid, connectivity=connectivity, threads=1)
        return found.labels, found.table()

    def agree(answers: dict[str, Any]) -> bool:
        (labels, rows), (_, their_labels, stats, _) = answers.values()
        same_sizes = np.array_equal(np.sort(rows["cells"]), np.sort(stats[1:, cv2.CC_STAT_AREA]))
        return same_sizes and same_partition({"ours": labels, "theirs": their_labels})

    calls = {
        "gridreach": ours,
        "OpenCV": lambda: cv2.connectedComponentsWithStats(grid, connectivity=connectivity, ltype=cv2.CV_32S),
    }
    return race(calls, agree)


def tables() -> None:
    for connectivity in (4, 8):
        times = {family: race_tables(load(family), connectivity) for family in FAMILIES}
        compare(f"labels and table, connectivity {connectivity}", times)


def read_band(path: Path) -> NDArray[Any]:
    with rasterio.open(path) as file:
        band: NDArray[Any] = file.read(1, masked=True).filled(0)
        return band


def race_classes(cover: NDArray[Any], connectivity: int) -> dict[str, float]:
    calls = {
        "gridreach": lambda: gr.regions(gr.Map.from_classes(cover), connectivity=connectivity, threads=1).labels,
        "cc3d": lambda: cc3d.connected_components(cover, connectivity=connectivity, out_dtype=np.uint32),
    }
    return race(calls, same_partition)


def classes(real: list[Path]) -> None:
    """A real land cover is mirrored until it fills 4096 x 4096."""
    covers = {}
    for family in ("cover", "speckle"):
        costs = load_costs(family)
        covers[family] = (np.searchsorted(np.unique(costs), costs) + 1).astype(np.uint8)
    for path in real:
        band = read_band(path)[:4096, :4096]
        covers[path.name] = np.pad(band, [(0, 4096 - side) for side in band.shape], "symmetric")
    for connectivity in (4, 8):
        times = {name: race_classes(cover, connectivity) for name, cover in covers.items()}
        compare(f"labels by class, connectivity {connectivity}", times)


def race_cuts(grid: Mask) -> dict[str, float]:
    def ours() -> Any:
        found = gr.choke(grid, threads=1)
        return found.loss, found.cut_off

    def plain() -> Any:
        loss, cut_off = np.zeros(grid.shape, np.int64), np.zeros(grid.shape, np.int32)
        cells, *arrays = (ctypes.c_void_p(one.ctypes.data) for one in (grid, loss, cut_off))
        baselines.cut_search(cells, *grid.shape, *arrays)
        return loss, cut_off

    return race({"gridreach": ours, "plain C++": plain}, lambda answers: all(map(np.array_equal, *answers.values())))


def choke() -> None:
    compare("choke", {family: race_cuts(load(family)) for family in FAMILIES})
    cells, answer = 4096**2, 12
    peaks = ((family, run("choke", map_file(family, 4096), "--threads", 1).peak_mib) for family in FAMILIES)
    table(
        "choke: the whole command's peak beyond its answer",
        ["map", "bytes a cell"],
        ([family, peak * 2**20 / cells - answer] for family, peak in peaks),
    )


def plans(habitat: Path | None, landscape: Path | None) -> Iterator[tuple[str, gr.Map, dict[str, Any]]]:
    caves = gr.Map(load("caves"))
    yield "caves, all joined", caves, {}
    yield "caves, price 1000", caves, {"max_price": 1000}
    if habitat:
        yield f"{habitat.name}, price 1000", gr.load(habitat), {"max_price": 1000}
    if not landscape:
        return
    cells, allowed = gr.load(landscape / "habitat.tif"), gr.load(landscape / "allowed.tif")
    options = {"allowed": allowed, "prices": gr.load(landscape / "price.tif", values="costs")}
    plain = gr.Map(cells.open, void=cells.void)
    for price, metres in ((220, 2400), (100, 2500), (220, None)):
        within = metres and metres / 447.17918
        yield f"restoptr, price {price}, within {metres}", plain, options | {"max_price": price, "within": within}


def join(habitat: Path | None, landscape: Path | None) -> None:
    def row(name: str, grid: gr.Map, options: dict[str, Any]) -> list[object]:
        start = time.perf_counter()
        plan = gr.join(grid, threads=1, **options)
        return [name, time.perf_counter() - start, plan.price, plan.sum_squares, "yes" if plan.optimal else "no"]

    table(
        "join",
        ["plan", "seconds", "price", "sum_squares", "proved"],
        (row(*plan) for plan in plans(habitat, landscape)),
    )

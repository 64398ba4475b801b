"""regions and breach, against OpenCV, cc3d and SciPy."""

import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cc3d
import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import gridreach as gr
from harness import BUILD, COMMAND, FAMILIES, all_equal, compare, load, print_ratios, race, table
from workloads import Mask

cv2.setNumThreads(1)


def labels_and_sizes(grid: Mask, connectivity: int = 4, threads: int = 1) -> Any:
    found = gr.regions(grid, connectivity=connectivity, threads=threads)
    return (found.labels, found.sizes)[0]


def same_partition(answers: dict[str, Any]) -> bool:
    """Compares labels up to renumbering, since other libraries number regions in a different order."""
    ours, *others = answers.values()
    for theirs in others:
        renamed = np.zeros(int(ours.max()) + 1, theirs.dtype)
        renamed[ours] = theirs
        if theirs.max() != ours.max() or not np.array_equal(renamed[ours], theirs):
            return False
    return True


def race_labels(grid: Mask, connectivity: int) -> dict[str, float]:
    def opencv(algorithm: int) -> Any:
        return cv2.connectedComponentsWithAlgorithm(grid, connectivity, cv2.CV_32S, algorithm)[1]

    algorithms = [cv2.CCL_SPAGHETTI, cv2.CCL_BBDT, cv2.CCL_SAUF]
    best = min(algorithms, key=lambda one: min(timeit.repeat(partial(opencv, one), number=1, repeat=2)))
    calls: dict[str, Callable[[], Any]] = {
        "gridreach": lambda: labels_and_sizes(grid, connectivity),
        "OpenCV": lambda: opencv(best),
        "cc3d": lambda: cc3d.connected_components(
            grid, connectivity=connectivity, binary_image=True, out_dtype=np.uint32
        ),
        "SciPy": lambda: ndimage.label(grid, ndimage.generate_binary_structure(2, connectivity // 4))[0],
    }
    return race(calls, same_partition)


def regions() -> None:
    for connectivity in (4, 8):
        times = {family: race_labels(load(family), connectivity) for family in FAMILIES}
        compare(f"regions, connectivity {connectivity}", times)


def floor() -> None:
    """Compares with a lower bound on the time: converting to int32 only reads the input and writes the output."""

    def one(grid: Mask) -> list[float]:
        calls = {"ours": partial(labels_and_sizes, grid), "floor": partial(grid.astype, np.int32)}
        ours, least = race(calls, lambda found: np.array_equal(found["ours"] > 0, found["floor"] > 0), 25).values()
        return [ours, least, ours / least]

    rows = ([family, *one(load(family))] for family in FAMILIES)
    table("regions beside the floor (ms)", ["map", "gridreach", "astype(int32)", "times the floor"], rows)


def threads() -> None:
    def one(grid: Mask) -> dict[str, float]:
        calls = {f"{count} thread{'s' * (count > 1)}": partial(labels_and_sizes, grid, 4, count) for count in (2, 1)}
        return race(calls, all_equal, rounds=25)

    print_ratios("regions on threads", {family: one(load(family)) for family in FAMILIES})


def opencv_breach(grid: Mask) -> NDArray[np.int32]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(grid, connectivity=4, ltype=cv2.CV_32S)
    sizes = stats[:, cv2.CC_STAT_AREA].copy()
    sizes[0] = 0
    padded = np.pad(labels, 1)
    area = sizes.take(padded)
    sides = [np.s_[:-2, 1:-1], np.s_[2:, 1:-1], np.s_[1:-1, :-2], np.s_[1:-1, 2:]]
    joined: NDArray[np.int32] = area[sides[0]] + 1
    for i in range(1, 4):
        new = padded[sides[i]] != padded[sides[0]]
        for earlier in sides[1:i]:
            new &= padded[sides[i]] != padded[earlier]
        joined += area[sides[i]] * new
    joined *= grid == 0
    return joined


def breach() -> None:
    def one(grid: Mask) -> dict[str, float]:
        calls = {"gridreach": lambda: gr.breach(grid, threads=1).joined, "OpenCV + NumPy": lambda: opencv_breach(grid)}
        return race(calls, all_equal)

    compare("breach", {family: one(load(family)) for family in FAMILIES})


def judge() -> None:
    def run(command: list[Any], path: Path) -> bytes:
        with path.open() as source, tempfile.TemporaryFile() as sink:
            subprocess.run(command, stdin=source, stdout=sink, check=True)
            sink.seek(0)
            return sink.read()

    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for family in FAMILIES:
            path = Path(folder) / "input"
            np.savetxt(path, 1 - load(family, 1000), "%d", delimiter="", header="1000 1000", comments="")
            calls = {
                "gridreach": partial(run, [COMMAND, "judge", "breach"], path),
                "contest solution": partial(run, [BUILD / "bin" / "contest_breach"], path),
            }
            times[family] = race(calls, all_equal, rounds=31)
    compare("judge breach, 1000 x 1000, whole process", times)


def small() -> None:
    def one(grid: Mask) -> dict[str, float]:
        calls: list[Callable[[], Any]] = [
            lambda: gr.regions(grid).labels,
            lambda: cv2.connectedComponents(grid, connectivity=4)[1],
        ]
        if not same_partition({str(i): call() for i, call in enumerate(calls)}):
            raise SystemExit("The labels of a small map differ.")
        rounds = [[timeit.timeit(call, number=2000) for call in calls] for _ in range(15)]
        ours, theirs = np.median(rounds, axis=0) / 2000 * 1e6
        return {"gridreach": ours, "OpenCV": theirs}

    compare("regions, 32 x 32", {family: one(load(family, 32)) for family in FAMILIES}, "microseconds")

"""Rasters larger than memory: streaming, one of over 2^32 cells, and a Dask cluster. Needs 40 GiB of disk."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import dask
import dask.array as da
import numpy as np
import zarr
from dask_image import ndmeasure
from distributed import Client, wait
from scipy import ndimage

import gridreach as gr
from harness import BUILD, COMMAND, compare, load, race, table
from workloads import Mask

FAMILIES = ["caves", "noise", "maze"]


class Run(NamedTuple):
    answer: dict[str, Any]
    wall: float
    user: float
    peak_mib: float


def run(*words: object) -> Run:
    """Measures the command with GNU time, because a direct child would inherit this process's peak memory."""
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%e %U %M", COMMAND, *map(str, words), "--json"], capture_output=True, check=True
    )
    wall, user, peak = map(float, done.stderr.split()[-3:])
    return Run(json.loads(done.stdout), wall, user, peak / 1024)


def median_run(output: Path, *words: object) -> Run:
    runs = []
    for _ in range(3):
        output.unlink(missing_ok=True)
        runs.append(run(*words, "-o", output))
    return Run(runs[0].answer, *(statistics.median(one[i] for one in runs) for i in (1, 2, 3)))  # type: ignore[type-var, arg-type]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        yield Path(folder)


def save_tiled(path: Path, tile: Mask, times: int) -> Path:
    cells = np.lib.format.open_memmap(path, "w+", np.uint8, (times * len(tile),) * 2)
    cells.reshape(times, len(tile), -1)[:] = np.tile(tile, times)
    cells.flush()
    return path


def plain_write(path: Path, size: int) -> float:
    block = np.random.default_rng(1).bytes(1 << 20)
    path.unlink(missing_ok=True)
    start = time.perf_counter()
    with path.open("wb", buffering=0) as file:
        for _ in range(size >> 20):
            file.write(block)
    return time.perf_counter() - start


def streaming() -> None:
    rows = []
    for family in FAMILIES:
        with scratch() as folder:
            source, out = folder / "map.npy", folder / "out.npy"
            small = median_run(out, "breach", save_tiled(source, load(family), 2), "--memory", "8G")
            alone = median_run(out, "breach", save_tiled(source, load(family), 8), "--threads", 1)
            large = median_run(out, "breach", source, "--threads", 2)
            whole = gr.breach(np.load(source, mmap_mode="r"))
            if large.answer != whole.to_dict() or not np.array_equal(np.load(out, mmap_mode="r"), whole.joined):
                raise SystemExit("The streamed answer differs.")
            del whole
            plain = statistics.median(plain_write(out, 4 << 30) for _ in range(3))
            cpu = [1e9 * alone.user / 32768**2, 1e9 * small.user / 8192**2]
            rows.append([family, large.peak_mib, *cpu, cpu[0] / cpu[1], alone.wall, large.wall, plain])
    header = ["map", "peak MiB", "user ns a cell", "at 8192, in memory", "ratio"]
    header += ["wall s, 1 thread", "2 threads", "writing 4 GiB"]
    table("breach, 32768 x 32768, .npy to .npy", header, rows)


def giant() -> None:
    """One column of walls separates two regions, so every answer is known exactly. The left has over 2^32 cells."""
    rows, cols, wall = 65_600, 66_000, 65_500
    left, right = rows * wall, rows * (cols - wall - 1)
    joined = left + right + 1
    best = {
        "at": [0, wall],
        "joined": joined,
        "gain": joined**2 - left**2 - right**2,
        "region_sizes": [left, right],
        "alternatives": rows - 1,
    }
    with scratch() as folder:
        source, out = folder / "map.pbm", folder / "out.npy"
        source.write_bytes(f"P4 {cols} {rows}\n".encode() + np.packbits(np.arange(cols) == wall).tobytes() * rows)
        regions, breach = run("regions", source), run("breach", source, "-o", out)
        cells = np.load(out, mmap_mode="r")
        row = np.where(np.arange(cols) == wall, joined, 0)
        if not (
            left > 2**32
            and (regions.answer["largest_sizes"], regions.answer["sum_squares"]) == ([left, right], left**2 + right**2)
            and (breach.answer["walls"], breach.answer["top"]) == (rows, [best])
            and all(np.array_equal(one, row) for one in cells)
        ):
            raise SystemExit("An answer past 2^32 cells is wrong.")
    timed = [["regions, the summary", *regions[1:]], ["breach, to .npy", *breach[1:]]]
    table(f"{rows} x {cols}, with a region of {left} cells", ["", "wall s", "user s", "peak MiB"], timed)


def by_gridreach(cells: da.Array) -> da.Array:
    return gr.dask.regions(cells).labels


def by_dask_image(cells: da.Array) -> da.Array:
    return ndmeasure.label(cells)[0]


def same_regions(expected: Any, answers: dict[str, Any]) -> bool:
    """Compares labels up to renumbering, since dask-image numbers regions in a different order."""
    ours, theirs = (np.asarray(labels[:]) for labels in answers.values())
    renumbered = np.zeros(theirs.max() + 1, np.int32)
    renumbered[theirs] = ours
    return np.array_equal(ours, expected) and np.array_equal(renumbered[theirs], ours) and theirs.max() == ours.max()


def in_memory(label: Any, source: Path) -> Any:
    labels = label(da.from_zarr(source)).persist()
    wait(labels)
    return labels


def to_zarr(label: Any, source: Path) -> Any:
    target = source.with_name(f"{label.__name__}.zarr")
    label(da.from_zarr(source)).to_zarr(target, mode="w")
    return zarr.open_array(target)


def cluster() -> None:
    labellers = {"gridreach": by_gridreach, "dask-image": by_dask_image}
    times: dict[Any, dict[str, dict[str, float]]] = {in_memory: {}, to_zarr: {}}
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with dask.config.set({"distributed.worker.profile.enabled": False}), Client(**settings):
        for family in FAMILIES:
            with scratch() as folder:
                cells = np.tile(load(family), (4, 4))
                zarr.create_array(folder / "map.zarr", data=cells, chunks=(4096, 4096))
                check = partial(same_regions, ndimage.label(cells)[0])
                for drive, by_family in times.items():
                    calls = {name: partial(drive, label, folder / "map.zarr") for name, label in labellers.items()}
                    by_family[family] = race(calls, check, rounds=3, patience=20)

    compare("Dask, 16384 x 16384 from Zarr, labels left in the workers", times[in_memory])
    compare("Dask, 16384 x 16384 from Zarr to Zarr", times[to_zarr])

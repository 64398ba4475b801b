"""Reading files, against OpenCV and NumPy; and labelling real rasters."""

import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import gridreach as gr
from harness import FAMILIES, compare, load, race
from labelling import race_labels


def same_cells(answers: dict[str, Any]) -> bool:
    ours, theirs = answers.values()
    return np.array_equal(ours.open, theirs.open if isinstance(theirs, gr.Map) else theirs != 0)


def files() -> None:
    def by_numpy(path: Path) -> gr.Map:
        return gr.Map(np.load(path))

    with tempfile.TemporaryDirectory() as folder:
        for suffix in [".png", ".tif", ".npy"]:
            path = Path(folder, "map").with_suffix(suffix)
            times = {}
            for family in FAMILIES:
                if suffix == ".npy":
                    np.save(path, load(family))
                    peer: dict[str, Any] = {"np.load + Map": partial(by_numpy, path)}
                else:
                    cv2.imwrite(str(path), load(family) * 255)
                    peer = {"OpenCV": partial(cv2.imread, str(path), cv2.IMREAD_UNCHANGED)}
                times[family] = race({"gridreach": partial(gr.load, path), **peer}, same_cells, rounds=5)
            compare(f"reading {suffix}", times)


def real(paths: list[Path]) -> None:
    warnings.simplefilter("ignore", gr.MapWarning)
    grids = {path.name: np.ascontiguousarray(gr.load(path).open, np.uint8) for path in paths}
    for connectivity in (4, 8) if grids else ():
        times = {name: race_labels(grid, connectivity) for name, grid in grids.items()}
        compare(f"regions on real files, connectivity {connectivity}", times)

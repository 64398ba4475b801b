"""Reading files, against OpenCV and NumPy; and labelling real rasters."""

import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import gridreach as gr
from harness import FAMILIES, compare, load, race, table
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


def editor() -> None:
    rng = np.random.default_rng(1)
    layers = "".join(
        f'<layer name="{name}" width="1000" height="1000"><data encoding="csv">'
        f"{','.join(map(str, rng.integers(0, 200, 10**6) * (rng.random(10**6) < share)))}</data></layer>"
        for name, share in [("ground", 1), ("paths", 0.3), ("plants", 0.3), ("roofs", 0.1), ("walls", 0.3)]
    )
    objects = "".join(
        f'<object id="{i}" type="{"Door" if i % 2 else "Key"}" x="{x}" y="{y}" width="32" height="16">'
        f'<properties><property name="key" value="{i // 2}"/></properties></object>'
        for i, (x, y) in enumerate(rng.integers(0, 15_900, (10_000, 2)))
    )
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", gr.MapWarning)
        path, legend = Path(folder, "level.tmx"), Path(folder, "legend.toml")
        path.write_text(
            '<map orientation="orthogonal" width="1000" height="1000" tilewidth="16" tileheight="16">'
            f'<tileset firstgid="1" tilecount="200"/>{layers}<objectgroup>{objects}</objectgroup></map>'
        )
        rules = ['layer = "walls", is = "wall"', 'class = "Key", is = "key", key = "{key}"']
        rules += [
            'class = "Door", is = "door", key = "{key}"',
            'layer = ["ground", "paths", "plants", "roofs"], is = "floor"',
        ]
        legend.write_text("rule = [" + ", ".join("{" + rule + "}" for rule in rules) + "]")
        times = race({"load": lambda: gr.load(path, legend=legend)}, lambda maps: "doors=5000" in repr(maps["load"]))
    table("a Tiled level of 1000 x 1000, with five layers and 10,000 objects", ["", "ms"], times.items())


def real(paths: list[Path]) -> None:
    warnings.simplefilter("ignore", gr.MapWarning)
    grids = {path.name: np.ascontiguousarray(gr.load(path).open, np.uint8) for path in paths}
    for connectivity in (4, 8) if grids else ():
        times = {name: race_labels(grid, connectivity) for name, grid in grids.items()}
        compare(f"regions on real files, connectivity {connectivity}", times)

"""The README's plot."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure


def draw(times: dict[str, dict[str, float]], path: Path) -> None:
    figure = Figure(figsize=(8, 3), dpi=110, layout="constrained")
    axes = figure.subplots()
    colours = {"gridreach": "#0072B2", "cc3d": "#E69F00", "OpenCV": "#999999", "SciPy": "#CCCCCC"}
    for i, (name, colour) in enumerate(colours.items()):
        heights = [row[name] for row in times.values()]
        bars = axes.bar(np.arange(len(times)) + (i - 1.5) * 0.22, heights, 0.21, label=name, color=colour)
        axes.bar_label(bars, fmt="%.0f", fontsize=7)
    axes.set_xticks(range(len(times)), list(times))
    axes.set(ylabel="ms (less is better)", title="Labelling 4096 x 4096 cells, connectivity 4, one thread")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=4, loc="upper right", fontsize=9)
    axes.margins(y=0.2)
    figure.savefig(path)

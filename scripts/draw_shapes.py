"""Draws the manual's diagram of shapes. Each case is a Tiled map, and gridreach says what it covers.

Usage: draw_shapes.py OUTPUT
"""

import sys
import tempfile
import warnings
from itertools import product
from pathlib import Path
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle

import gridreach as gr

ROWS, COLS, PIXELS = 4, 5, 100
FILLS = {"wall": "#8C8C8C", "door": "#F2C166", "key": "#9AD0F0"}
OUTLINES = {"wall": "#000000", "door": "#A85A00", "key": "#0060A0"}
BLOCKED = "#D5202A"
LEGEND = """rule = [
  { class = "wall", is = "wall" },
  { class = "door", is = "door", key = "a" },
  { class = "key", is = "key", key = "a" },
]"""


class Box(NamedTuple):
    """In cells."""

    kind: str
    x: float
    y: float
    width: float
    height: float


WALL = Box("wall", 2, 0, 1, 4)
FENCE = Box("wall", 1.92, 0, 0.16, 4)
CASES = {
    "A wall covers the centres in it": [Box("wall", 1.3, 0.8, 2.4, 1.9)],
    "A small object gets one cell": [Box("key", 1.75, 1.6, 0.6, 0.3)],
    "A thin wall blocks steps": [Box("wall", 1.92, 0, 0.16, 3)],
    "On centres, it closes cells": [Box("wall", 2.42, 0, 0.16, 3)],
    "A thin door covers its line": [Box("door", 2.1, 1, 0.2, 2)],
    "On a border, it goes east": [Box("door", 1.9, 1, 0.2, 2)],
    "A door on a wall opens it": [WALL, Box("door", 2, 1, 1, 1)],
    "Centre outside: no hole": [Box("wall", 2.3, 0, 1.4, 4), Box("door", 2.02, 1, 0.2, 2)],
    "End barely in: no hole": [Box("wall", 0, 0, 5, 1), Box("door", 2.4, 0.7, 0.2, 2.3)],
    "A fence stays closed": [FENCE, Box("door", 1.85, 1, 0.3, 1)],
    "A gate needs a gap": [FENCE._replace(height=1), FENCE._replace(y=2, height=2), Box("door", 1.85, 1, 0.3, 1)],
    "A key stays on its side": [Box("wall", 2.34, 0, 0.1, 4), Box("key", 2.04, 1.08, 0.24, 0.24)],
}


def read(boxes: list[Box]) -> gr.Map:
    objects = "".join(
        '<object id="{}" type="{}" x="{}" y="{}" width="{}" height="{}"/>'.format(
            i, box.kind, *(PIXELS * size for size in box[1:])
        )
        for i, box in enumerate(boxes, 1)
    )
    with tempfile.TemporaryDirectory() as folder:
        (legend := Path(folder, "legend.toml")).write_text(LEGEND)
        size = f'width="{COLS}" height="{ROWS}" tilewidth="{PIXELS}" tileheight="{PIXELS}"'
        return gr.parse(
            f'<map orientation="orthogonal" {size}><objectgroup>{objects}</objectgroup></map>', legend=legend
        )


def draw(axes: Axes, boxes: list[Box]) -> None:
    level = read(boxes)
    kinds = {cell: "wall" for cell in product(range(ROWS), range(COLS)) if not level.open[cell]}
    for kind, marks in (("door", level.doors), ("key", level.keys)):
        kinds |= {cell: kind for mark in marks for cell in mark["cells"]}
    for row, col in product(range(ROWS), range(COLS)):
        fill = FILLS.get(kinds.get((row, col), ""), "white")
        axes.add_patch(Rectangle((col, row), 1, 1, facecolor=fill, edgecolor="#CCCCCC", linewidth=0.7))
        axes.plot(col + 0.5, row + 0.5, ".", color="#555555", markersize=3)
        if not level.open[row, col]:
            continue
        steps = gr.spread(level, (row, col), have="all").distance
        for r, c in ((row, col + 1), (row + 1, col)):
            if r < ROWS and c < COLS and level.open[r, c] and steps[r, c] != 1:
                axes.plot((col + c + 1) / 2, (row + r + 1) / 2, "x", color=BLOCKED, markersize=8, mew=2, zorder=4)
    for box in boxes:
        outline = OUTLINES[box.kind]
        axes.add_patch(Rectangle((box.x, box.y), box.width, box.height, fill=False, edgecolor=outline, linewidth=1.6))
    axes.set(xlim=(-0.05, COLS + 0.05), ylim=(ROWS + 0.05, -0.05), aspect="equal")
    axes.axis("off")


def main() -> None:
    warnings.simplefilter("ignore", gr.MapWarning)  # most doors here have no key
    figure = Figure(figsize=(9.6, 7), dpi=100, layout="constrained")
    for number, (axes, title) in enumerate(zip(figure.subplots(3, 4).flat, CASES, strict=True), 1):
        axes.set_title(f"{number}. {title}", fontsize=10, loc="left")
        draw(axes, CASES[title])
    cells = [Patch(facecolor=fill, label=f"{kind} cell") for kind, fill in FILLS.items()]
    shapes = [Patch(fill=False, edgecolor=colour, label=f"{kind} shape") for kind, colour in OUTLINES.items()]
    blocked = Line2D([], [], color=BLOCKED, marker="x", mew=2, linestyle="", label="blocked step")
    figure.legend(handles=[*shapes, *cells, blocked], loc="outside lower center", ncols=7, frameon=False, fontsize=9)
    figure.savefig(sys.argv[1])


if __name__ == "__main__":
    main()

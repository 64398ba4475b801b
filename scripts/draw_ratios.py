"""Draws the first table of docs/performance.md as a chart. Usage: draw_ratios.py OUTPUT"""

import re
import sys
from pathlib import Path

from matplotlib.figure import Figure

WIN, LOSS = "#0072B2", "#D55E00"


def main() -> None:
    page = (Path(__file__).resolve().parent.parent / "docs" / "performance.md").read_text()
    table = page[page.index("| task |") :].split("\n\n")[0].splitlines()[2:]
    rows = [[re.sub(r"`|\*\*", "", cell).strip() for cell in line.split("|")[1:6]] for line in table]
    figure = Figure(figsize=(9, 1 + 0.27 * len(rows)), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.axvspan(0, 1, color=LOSS, alpha=0.08)
    axes.axvline(1, color="black", linewidth=1)
    for y, row in enumerate(rows):
        mean, worst, best = map(float, row[2:])
        axes.plot([worst, best], [y, y], color=WIN, linewidth=2, alpha=0.5)
        if worst < 1:
            axes.plot([worst, min(best, 1)], [y, y], color=LOSS, linewidth=3)
        axes.plot(mean, y, "o", color=WIN if mean >= 1 else LOSS)
    ticks = [0.25, 0.5, 1, 2, 5, 10, 20, 50, 100]
    axes.set(xscale="log", xlim=(0.2, 150), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xticks(ticks, [f"{tick:g}x" for tick in ticks])
    axes.set_xticks([], minor=True)
    axes.set_yticks(range(len(rows)), [f"{task} vs {other}" for task, other, *_ in rows], fontsize=9)
    axes.set_xlabel("times as fast: geometric mean, and worst to best map. Left of the line is slower.", fontsize=9)
    axes.grid(axis="x", color="#E5E5E5")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[1])


if __name__ == "__main__":
    main()

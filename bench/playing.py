"""route and check."""

import itertools
import string
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import gridreach as gr
import workloads
from harness import FAMILIES, compare, load, race, table
from spreading import baselines
from workloads import Mask


def timed(call: Any, *args: Any, **options: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return call(*args, **options), 1000 * (time.perf_counter() - start)


def race_breaks(grid: Mask) -> dict[str, float]:
    found = gr.regions(grid)
    cells = np.argwhere(found.labels == found.sizes.argmax())
    start, goal = (tuple(cells[pick(cells.sum(1))].tolist()) for pick in (np.argmin, np.argmax))
    padded = np.pad(grid, 1, constant_values=2)
    width = padded.shape[1]
    ends = [(row + 1) * width + col + 1 for row, col in (start, goal)]
    calls = {
        "gridreach": lambda: gr.route(grid, start, goal, breaks=10).steps,
        "C++ queue": lambda: baselines.queue_route(padded.ctypes, padded.size, width, *ends, 10),
    }
    return race(calls, lambda answers: len(set(answers.values())) == 1, rounds=5)


def key_maze(seed: int) -> gr.Map:
    """81 x 81, with 26 keys. Each key is put where the doors of the keys before it, and no others, let one get to."""
    rng = np.random.default_rng(seed)
    maze = np.pad(workloads.make("maze", 79, seed), 1)
    level = gr.Map(maze).add_starts((41, 41))
    free = np.argwhere(maze & (np.indices(maze.shape).sum(0) % 2 == 1))
    names = list(string.ascii_lowercase)
    level.add_doors(names, free[rng.choice(len(free), 26, replace=False)])
    for i, name in enumerate(names):
        reached = np.argwhere(gr.spread(level, have=names[:i]).distance > 0)
        level.add_keys(name, reached[rng.integers(len(reached))])
    return level


def route() -> None:
    compare("route with 10 breaks, 1000 x 1000", {family: race_breaks(load(family, 1000)) for family in FAMILIES})
    results = [timed(gr.route, key_maze(seed), collect="keys") for seed in range(30)]
    if not all(found for found, _ in results):
        raise SystemExit("A maze of keys was not solved.")
    times = [ms for _, ms in results]
    table(
        "26 keys in an 81 x 81 maze (ms)",
        ["mazes", "under 1 s", "median", "worst"],
        [[len(times), sum(ms < 1000 for ms in times), np.median(times), max(times)]],
    )


def dungeon(side: int, names: str, ledges: bool, seed: int) -> gr.Map:
    """side x side rooms on a random tree of doors, whose keys lie on the way to them."""
    rng = np.random.default_rng(seed)
    tree = workloads.make("maze", 2 * side - 1, seed)
    sides = np.uint8(15) * tree.repeat(3, 0).repeat(3, 1)
    exits = sides.copy()
    if ledges:
        sides[1, 1], exits[1, 1] = 13, 2
        sides[[0, 2], :3] = 0
        exits[sides == 0] = 0
    level = gr.Map.from_sides(sides, exit=exits).add_starts((1, 0)).add_goals((sides.shape[0] - 1,) * 2)
    steps = gr.spread(tree, (0, 0)).distance
    rooms = np.argwhere((steps > 0) & (steps % 2 == 0))
    for row, col in np.argwhere((steps > 0) & (steps % 2 == 1)):
        name = names[rng.integers(len(names))]
        level.add_door(name, list(itertools.product(range(3 * row, 3 * row + 3), range(3 * col, 3 * col + 3))))
        early = rooms[steps[tuple(rooms.T)] < steps[row, col] // 2]
        level.add_keys(name, 3 * early[rng.integers(len(early))] + 1 if len(early) else (1, 0), spent=True)
    return level


def general_search() -> Iterator[list[object]]:
    for (kind, names, ledges), side in itertools.product(
        [("two spent names", "ab", False), ("one spent name and a ledge", "a", True)], (4, 5, 6, 8)
    ):
        results = [
            timed(gr.check, dungeon(side, names, ledges, seed), explain=False, budget=200_000) for seed in range(5)
        ]
        decided = sum(found.verdict != "unknown" for found, _ in results)
        yield [kind, side * side - 1, f"{decided} of 5", float(np.median([ms for _, ms in results]))]


def small_levels(count: int) -> float:
    """Levels a second: two rooms, a key and a door, among scattered walls."""
    rng = np.random.default_rng(1)
    grids = rng.random((count, 16, 16)) < 0.85
    grids[:, :, 8] = False
    grids[:, [1, 14, 14], [1, 2, 14]] = True
    doors = rng.integers(16, size=count).tolist()
    start = time.perf_counter()
    verdicts = set()
    for grid, door in zip(grids, doors, strict=True):
        level = gr.Map(grid).add_starts((1, 1)).add_goals((14, 14)).add_keys("a", (14, 2)).add_doors("a", (door, 8))
        verdicts.add(gr.check(level, explain=False, threads=1).verdict)
    if verdicts != {"always", "never"}:
        raise SystemExit("The small levels are not of the intended kind.")
    return count / (time.perf_counter() - start)


def check() -> None:
    times: dict[str, list[float]] = {}
    for path in sorted(Path(__file__).with_name("dungeons").glob("*.txt")):
        doors, verdict, _ = path.stem.split("-")
        found, ms = timed(gr.check, gr.load(path), spend="a")
        if found.verdict != verdict:
            raise SystemExit(f"{path.name} came out as {found.verdict}.")
        times.setdefault(f"{doors} doors, {verdict}", []).append(ms)
    rows = ([name, np.median(some), max(some)] for name, some in times.items())
    table("check, one spent name, with every explanation (ms)", ["levels", "median", "worst"], rows)
    table(
        "check, the general search, with a budget of 200,000",
        ["levels", "doors", "decided", "median ms"],
        general_search(),
    )
    rate = float(np.median([small_levels(5000) for _ in range(7)]))
    table("check from Python, building each map", ["size", "levels a second"], [["16 x 16", rate]])

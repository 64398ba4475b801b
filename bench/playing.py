"""route and check."""

import string
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import gridreach as gr
import levels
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
    """81 x 81, with 26 keys. Each key is on a cell that is reachable with only the earlier keys."""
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


def easy_levels() -> Iterator[list[object]]:
    cases: list[tuple[str, gr.Map, Any, dict[str, Any], object]] = [
        ("316 x 316, a tenth of it doors", levels.doors(316), gr.route, {}, 630),
        ("1,000 copies of a key", levels.copies(1000), gr.route, {}, 198),
        ("500 x 500, a tenth of it items", levels.coins(500), gr.check, {"collect": "items"}, "always"),
        ("50 x 50 rooms, a door in every wall", levels.rooms(50), gr.check, {}, "always"),
        ("26 keys to closets, and a ledge", levels.ledge(26), gr.check, {}, "always"),
        ("a chain of 1,000 keys and doors", levels.chain(1000, 1000), gr.check, {}, "always"),
        ("the same, folded into 32 rows", levels.chain(1000, 32), gr.check, {}, "always"),
    ]
    for name, level, question, options, expected in cases:
        results = [timed(question, level, **options) for _ in range(5)]
        if any((found.steps if question is gr.route else found.verdict) != expected for found, _ in results):
            raise SystemExit(f"{name}: the answer is wrong.")
        yield [name, question.__name__, float(np.median([ms for _, ms in results]))]


def hard_levels() -> Iterator[list[object]]:
    kinds: list[tuple[str, Callable[[int], gr.Map]]] = [
        ("63 doors, two spent names", partial(levels.dungeon, 8, "ab", False)),
        ("63 doors, one spent name and a ledge", partial(levels.dungeon, 8, "a", True)),
        ("255 doors, two spent names", partial(levels.dungeon, 16, "ab", False)),
        ("255 doors, four spent names", partial(levels.dungeon, 16, "abcd", False)),
        ("14 x 14 rooms, and few keys", partial(levels.scarce, 14, False)),
        ("the same, entered by a ledge", partial(levels.scarce, 14, True)),
        ("30 small keys, 4 kept, ten ledges", partial(levels.temple, 30, False)),
        ("the same, with keys early and ledges leading back", partial(levels.temple, 30, True)),
        ("100 small keys, 4 kept, ten ledges", partial(levels.temple, 100, False)),
        *((f"{n} switches in one hall", partial(levels.switchboard, n)) for n in (10, 14)),
    ]
    for name, make in kinds:
        results = [timed(gr.check, make(seed), explain=False, budget=200_000) for seed in range(5)]
        verdicts = Counter(found.verdict for found, _ in results)
        times = [ms for _, ms in results]
        yield [
            name,
            ", ".join(f"{n} {verdict}" for verdict, n in sorted(verdicts.items())),
            np.median(times),
            max(times),
        ]


def small_levels(count: int) -> float:
    """Returns the levels checked per second. Each has two rooms, a key, a door and scattered walls."""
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
    table("easy levels, with every explanation (ms)", ["level", "question", "median"], easy_levels())
    table(
        "check, the verdict alone, with a budget of 200,000 (ms)",
        ["levels", "verdicts", "median", "worst"],
        hard_levels(),
    )
    rate = float(np.median([small_levels(5000) for _ in range(7)]))
    table("check from Python, building each map", ["size", "levels a second"], [["16 x 16", rate]])

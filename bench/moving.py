"""route and check on levels in which things move."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np

import gridreach as gr
from harness import table
from playing import timed

Position = tuple[int, int]
Puzzle = Literal["open", "lanes"]


def sokoban(pack: Path | None) -> None:
    """A table of fewest pushes may lie beside the pack, as NAME.tsv with the columns level and pushes."""
    if pack is None:
        print("\nThe sokoban part needs --sokoban FILE: a pack of levels.")
        return
    known = pack.with_suffix(".tsv")
    fewest = dict(line.split() for line in known.read_text().splitlines()[1:]) if known.exists() else {}
    levels = gr.load_levels(pack)
    questions: dict[str, Callable[..., Any]] = {
        "fewest pushes": partial(gr.route, by="pushes"),
        "fewest steps": gr.route,
        "check": gr.check,
    }
    rows = []
    for name, question in questions.items():
        results = {level.level: timed(question, level, time_limit=10) for level in levels}
        solved = {number: ms for number, (found, ms) in results.items() if found.stopped_by is None}
        if name == "fewest pushes" and any(results[n][0].pushes != int(fewest[n]) for n in fewest if n in solved):
            raise SystemExit("A number of pushes differs from the table.")
        missed = [number for number in results if number not in solved]
        quick = sum(ms < 1000 for ms in solved.values())
        rows.append(
            [name, len(solved), quick, float(np.median(list(solved.values()))), " ".join(map(str, missed[:12]))]
        )
    table(f"{pack.name}: {len(levels)} levels", ["question", "in 10 s", "in 1 s", "median ms", "not decided"], rows)


def add_open_puzzle(level: gr.Map, corner: Position, name: str, rng: random.Random) -> int:
    """Two to four blocks on the open floor of a 7 x 7 room. Each is pulled away from its plate, so it can be solved."""
    inner = [(row, col) for row in range(1, 6) for col in range(1, 6)]
    plates = rng.sample(inner, rng.randint(2, 4))
    blocks, player = set(plates), (0, 0)
    while blocks & set(plates) or player != (0, 0):
        down, across = rng.choice([(0, 1), (0, -1), (1, 0), (-1, 0)])
        to, behind = (player[0] + down, player[1] + across), (player[0] - down, player[1] - across)
        if min(to) < 0 or max(to) > 6 or to in blocks:
            continue
        if behind in blocks and player in inner and rng.random() < 0.7:
            blocks = blocks - {behind} | {player}
        player = to
    level.add_plates(name, np.add(plates, corner)).add_blocks(np.add(sorted(blocks), corner))
    return len(plates)


def add_lanes(level: gr.Map, corner: Position, name: str, rng: random.Random) -> int:
    """Two dead ends in the middle of a room, each with a block and a plate at its end. No push is wrong."""
    top, left = corner
    level.set([(top + row, left + col) for row in range(1, 6) for col in range(1, 6)], "wall")
    for row in (2, 4):
        level.set([(top + row, left + col) for col in range(1, 5)], "open")
        level.add_blocks((top + row, left + rng.randint(1, 2))).add_plates(name, (top + row, left + 4))
    return 2


def dungeon(
    seed: int, puzzle: Puzzle, *, has_loops: bool = False, puzzles: int = 10, lacks_a_block: bool = False
) -> gr.Map:
    """5 x 6 rooms of 7 x 7, joined as a tree by doors. A puzzle's plates open the way on.

    Half of the other doors take a small key, which lies in the room before. With `has_loops`, six more doors take one.
    """
    rng = random.Random(seed)
    cells = np.ones((41, 49), bool)
    cells[::8] = cells[:, ::8] = False
    level = gr.Map(cells).add_starts((1, 1))
    order, parents, stack = [(0, 0)], {}, [(0, 0)]
    while stack:
        row, col = stack[-1]
        around = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
        free = [room for room in around if 0 <= room[0] < 5 and 0 <= room[1] < 6 and room not in order]
        if free:
            order.append(rng.choice(free))
            parents[order[-1]] = stack[-1]
            stack.append(order[-1])
        else:
            stack.pop()
    hard = rng.sample(sorted(set(parents.values())), puzzles)
    needs = {}
    for room in hard:
        name = f"plate {room}"
        count = (add_open_puzzle if puzzle == "open" else add_lanes)(
            level, (8 * room[0] + 1, 8 * room[1] + 1), name, rng
        )
        needs[room] = {name: count}
    goal = max(order, key=partial(depth_of, parents))
    if lacks_a_block:
        last = max((room for room in hard if is_above(parents, room, goal)), key=partial(depth_of, parents))
        needs[last] = {name: count + 1 for name, count in needs[last].items()}

    def between(one: Position, other: Position) -> Position:
        return 4 * (one[0] + other[0]) + 4, 4 * (one[1] + other[1]) + 4

    for room, parent in parents.items():
        if parent in hard:
            level.add_doors(None, between(room, parent), needs=needs[parent])
        elif rng.random() < 0.5:
            level.add_doors("small", between(room, parent))
            level.add_keys("small", (8 * parent[0] + 1, 8 * parent[1] + rng.randint(2, 7)), spent=True)
        else:
            level.add_doors(None, between(room, parent), unless="shutters")
    pairs = [
        (a, b)
        for a in order
        for b in order
        if b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) and not level.open[between(a, b)]
    ]
    for one, other in rng.sample(pairs, 6) if has_loops else ():
        level.add_doors("small", between(one, other))
    return level.add_goals((8 * goal[0] + 7, 8 * goal[1] + 7))


def depth_of(parents: dict[Position, Position], room: Position) -> int:
    return 1 + depth_of(parents, parents[room]) if room in parents else 0


def is_above(parents: dict[Position, Position], room: Position, other: Position) -> bool:
    return other in parents and (parents[other] == room or is_above(parents, room, parents[other]))


def rink(seed: int, *, anywhere: bool) -> gr.Map:
    """40 x 40 of ice, a tenth of it rocks, with 40 items. Unless they lie `anywhere`, some play passes each."""
    rng = np.random.default_rng(seed)
    cells = rng.random((40, 40)) > 0.1
    cells[20, 20] = True
    level = gr.Map(cells).set_ice(cells).add_starts((20, 20))
    passed, at = set(), (20, 20)
    for way in rng.integers(4, size=3000):
        down, across = [(0, 1), (1, 0), (0, -1), (-1, 0)][way]
        while min(to := (at[0] + down, at[1] + across)) >= 0 and max(to) < 40 and cells[to]:
            passed.add(at := to)
    places = np.argwhere(cells) if anywhere else np.array(sorted(passed))
    return level.add_items(places[rng.choice(len(places), min(40, len(places)), replace=False)])


def moving_levels() -> Iterator[list[object]]:
    check, by_pushes = gr.check, partial(gr.route, by="pushes")
    kinds: list[tuple[str, Callable[[int], gr.Map], Callable[..., Any]]] = [
        ("30 rooms, ten with 2 to 4 blocks on open floor", partial(dungeon, puzzle="open"), check),
        ("the same, with loops", partial(dungeon, puzzle="open", has_loops=True), check),
        ("the same, with a plate too few", partial(dungeon, puzzle="open", lacks_a_block=True), check),
        ("30 rooms, ten with blocks in lanes", partial(dungeon, puzzle="lanes"), check),
        ("the same, with loops", partial(dungeon, puzzle="lanes", has_loops=True), check),
        *(
            (f"fewest pushes, blocks in {n} of the rooms", partial(dungeon, puzzle="open", puzzles=n), by_pushes)
            for n in (1, 5, 10)
        ),
        *(
            (f"fewest steps, blocks in {n} of the rooms", partial(dungeon, puzzle="open", puzzles=n), gr.route)
            for n in (1, 2, 3)
        ),
        ("40 x 40 of ice, 40 items on the ways", partial(rink, anywhere=False), check),
        ("the same, with the items anywhere", partial(rink, anywhere=True), check),
    ]
    for name, make, question in kinds:
        results = [timed(question, make(seed), time_limit=10) for seed in range(5)]
        answers = Counter(found.verdict if question is check else found.status for found, _ in results)
        times = [ms for _, ms in results]
        yield [name, ", ".join(f"{n} {one}" for one, n in sorted(answers.items())), np.median(times), max(times)]


def moving() -> None:
    table("things that move, with every explanation (ms)", ["levels", "answers", "median", "worst"], moving_levels())

"""Levels for route and check: easy ones with very many marks, and dungeons."""

import itertools
import random
import string

import numpy as np

import gridreach as gr
import workloads

Rows = list[list[str]]
Room = tuple[int, int]


def drawn(rows: Rows) -> gr.Map:
    return gr.parse("\n".join("".join(row) for row in rows))


def hall(side: int, mark: str, share: float) -> Rows:
    """Open floor between a start and a goal in opposite corners, with copies of one mark at random cells."""
    chance = random.Random(1).random
    rows = [[mark if 0 < row < side - 2 and chance() < share else "." for _ in range(side)] for row in range(side)]
    rows[0][0], rows[-1][-1] = "@", "!"
    return rows


def doors(side: int) -> gr.Map:
    rows = hall(side, "A", 0.1)
    rows[0][1] = "a"
    return drawn(rows)


def copies(count: int) -> gr.Map:
    rows = hall(100, "a", count / 9700)
    rows[-2][-1] = rows[-1][-2] = "A"
    return drawn(rows)


def coins(side: int) -> gr.Map:
    return drawn(hall(side, "$", 0.1))


def rooms(across: int) -> gr.Map:
    side = 4 * across + 1
    rows = [["." if row % 4 and col % 4 else "#" for col in range(side)] for row in range(side)]
    for middle, wall in itertools.product(range(2, side, 4), range(4, side - 1, 4)):
        rows[middle][wall] = rows[wall][middle] = "A"
    rows[1][1], rows[1][2], rows[2][1], rows[-2][-2] = "@", "a", "b", "!"
    rows[-3][-5] = rows[-5][-3] = "B"
    return drawn(rows)


def ledge(keys: int) -> gr.Map:
    alcoves = "#" + "#".join(string.ascii_lowercase[:keys]) + "####"
    return drawn([list("@" + ".." * keys + "→.!"), list(alcoves), list(alcoves.upper())])


def room_grid(down: int, across: int) -> gr.Map:
    """Rooms of 3 x 3 cells, with whole walls between them."""
    rows, cols = np.indices((4 * down + 1, 4 * across + 1))
    return gr.Map((rows % 4 > 0) & (cols % 4 > 0))


def middle_of(room: Room) -> Room:
    return 4 * room[0] + 2, 4 * room[1] + 2


def gap_between(one: Room, other: Room) -> Room:
    return 2 * (one[0] + other[0]) + 2, 2 * (one[1] + other[1]) + 2


def chain(length: int, across: int) -> gr.Map:
    """Rooms in a line that winds back and forth. Each has the key to the next."""
    places = [divmod(i, across + 1) for i in range(length + 1)]
    line = [(row, across - col if row % 2 else col) for row, col in places]
    level = room_grid(line[-1][0] + 1, across + 1).add_starts(middle_of(line[0])).add_goals(middle_of(line[-1]))
    for i, (room, later) in enumerate(itertools.pairwise(line)):
        level.add_keys(f"k{i}", (4 * room[0] + 1, 4 * room[1] + 1)).add_doors(f"k{i}", gap_between(room, later))
    return level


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


def scarce(side: int, has_ledge: bool, seed: int) -> gr.Map:
    """Rooms with many loops and too few keys for their doors, so that a win is hard to find."""
    rng = random.Random(seed)
    level = room_grid(side, side).add_goals(middle_of((side - 1, side - 1))).add_starts((0, 2))
    level.set_sides((0, 2), 0 if has_ledge else 4, exit=4)  # the way down into the first room
    for room in itertools.product(range(side), range(side)):
        row, col = room
        for other in ((row + 1, col), (row, col + 1)):
            if max(other) < side and rng.random() < 0.75:
                level.add_doors("a", gap_between((row, col), other))
        for _ in range(3 if room == (0, 0) else (rng.random() < 0.3) * rng.choice([1, 2, 3])):
            level.add_keys("a", middle_of((row, col)), spent=True)
    return level


def grow_tree(side: int, rng: random.Random) -> dict[Room, Room]:
    """Returns the parent of each room except the first, in an order in which a player can visit the rooms."""
    parents: dict[Room, Room] = {}
    seen = [(0, side // 2)]
    while len(seen) < side * side:
        row, col = rng.choice(seen[-6:] if rng.random() < 0.7 else seen)
        room = rng.choice([(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)])
        if room not in seen and min(room) >= 0 and max(room) < side:
            parents[room] = (row, col)
            seen.append(room)
    return parents


def temple(small_keys: int, easy: bool, seed: int) -> gr.Map:
    """Small keys, a boss key, three kept items with two doors each, and ten ledges. It can be finished.

    Keys lie anywhere before their doors, and ledges lead either way. With `easy`, small keys lie in the first third
    of the rooms before their doors, and each ledge leads to a room that the player has already unlocked.
    """
    rng = random.Random(seed)
    side = round((2.1 * small_keys) ** 0.5)
    parents = grow_tree(side, rng)
    order = [(0, side // 2), *parents]
    later = sorted(rng.sample(range(len(order) // 3, len(order) - 1), 6))
    locks = dict(zip(later, ["bow", "bow", "hook", "hook", "lamp", "lamp"], strict=True)) | {len(order) - 1: "boss"}
    locks |= dict.fromkeys(rng.sample(sorted(set(range(1, len(order))) - set(locks)), small_keys), "small")

    sides = np.uint8(15) * room_grid(side, side).open
    exits = sides.copy()
    for room, parent in parents.items():
        sides[gap_between(room, parent)] = exits[gap_between(room, parent)] = 15
    walls = [
        (a, b)
        for a, b in itertools.combinations(order, 2)
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and parents[b] != a
    ]
    behind = {order[0]: set[int]()}  # the locked doors on the way to each room
    for i, room in enumerate(parents, 1):
        behind[room] = behind[parents[room]] | ({i} & set(locks))
    walls = [(low, high) for low, high in walls if not easy or behind[low] <= behind[high]]
    for pair in rng.sample(walls, min(10, len(walls))):
        low, high = pair if easy else rng.sample(pair, 2)
        arrow = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}[low[0] - high[0], low[1] - high[1]]
        sides[gap_between(low, high)], exits[gap_between(low, high)] = 15 - arrow, arrow
    level = gr.Map.from_sides(sides, exit=exits).set(sides == 0, "wall")

    placed = set()
    for i, name in sorted(locks.items()):
        level.add_doors(name, gap_between(order[i], parents[order[i]]))
        if name == "small" or name not in placed:
            room = order[rng.randrange(i // 3 + 1 if easy else i) if name == "small" else rng.randrange(i // 2, i)]
            level.add_keys(
                name, (4 * room[0] + rng.choice([1, 3]), 4 * room[1] + rng.choice([1, 3])), spent=name == "small"
            )
        placed.add(name)
    return level.add_starts(middle_of(order[0])).add_goals(middle_of(order[-1]))


def switchboard(count: int, seed: int) -> gr.Map:
    """Switches in one hall, and a door that needs half of them on and the others off."""
    names = [f"s{i}" for i in range(count)]
    on = random.Random(seed).sample(names, count // 2)
    level = gr.parse("." * count + "###\n" + "@".ljust(count + 2, ".") + "!")
    for col, name in enumerate(names):
        level.add_switches(name, (0, col))
    return level.add_doors(None, (1, count + 1), needs=on, unless=sorted(set(names) - set(on)))

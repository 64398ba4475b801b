"""A learner's solution to the breach problem. Its argument names a mistake to make."""

import sys

mistake = sys.argv[-1]
rows, cols = map(int, input().split())
width = cols + 1
cells = "".join(f"{input()}#" for _ in range(rows)) + "#" * width
steps = (1, -1, width, -width)
region, sizes = [0] * len(cells), [0]


def recurse(at):
    region[at] = len(sizes)
    return 1 + sum(recurse(at + step) for step in steps if cells[at + step] == "0" and not region[at + step])


def flood(at):
    region[at], queue = len(sizes), [at]
    for here in queue:
        for step in steps:
            if cells[here + step] == "0" and not region[here + step]:
                region[here + step] = len(sizes)
                queue.append(here + step)
    return len(queue)


def digit(at):
    around = [region[at + step] for step in steps]
    if mistake == "searches-from-every-wall":
        region[:] = [0] * len(cells)
        return flood(at) % 10
    if mistake == "region-counted-twice":
        return (1 + sum(sizes[one] for one in around)) % 10
    if mistake == "equal-sizes-counted-once":
        return (1 + sum({sizes[one] for one in around})) % 10
    total = sum(sizes[one] for one in set(around))
    if mistake == "modulo-before-the-wall":
        return total % 10 + 1
    return total + 1 if mistake == "no-modulo" else (total + 1) % 10


for at, cell in enumerate(cells):
    if cell == "0" and not region[at]:
        sizes.append((recurse if mistake == "deep-recursion" else flood)(at))
for row in range(rows):
    print("".join(str(digit(at)) if cells[at] == "1" else "0" for at in range(row * width, row * width + cols)))

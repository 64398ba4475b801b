"""A learner's solution to the spread problem. Its argument names a mistake to make."""

import sys
from collections import deque

mistake = sys.argv[-1]
UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
TILES = [[], [UP, DOWN, LEFT, RIGHT], [UP, DOWN], [LEFT, RIGHT], [UP, RIGHT], [DOWN, RIGHT], [DOWN, LEFT], [UP, LEFT]]
if mistake == "one-tile-mistyped":
    TILES[7] = [UP, RIGHT]

for case in range(1, int(input()) + 1):
    rows, cols, *start, hours = map(int, input().split())
    grid = [list(map(int, input().split())) for _ in range(rows)]
    seen, queue = {tuple(start)}, deque([(*start, int(mistake != "an-hour-too-many"))])
    while queue:
        row, col, hour = queue.pop() if mistake == "depth-first" else queue.popleft()
        for down, right in TILES[grid[row][col]] if hour < hours else []:
            r, c = row + down, col + right
            least = -1 if mistake == "wraps-round-the-edge" else 0
            if not (least <= r < rows and least <= c < cols) or (r, c) in seen or not grid[r][c]:
                continue
            if (-down, -right) in TILES[grid[r][c]] or mistake == "looks-at-one-tile":
                seen.add((r, c))
                queue.append((r, c, hour + 1))
    print(f"#{case} {len(seen)}")

"""A wrong solution to the breach problem: a region that touches a wall on two sides is added twice."""

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
floor = {(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == "0"}


def beside(r: int, c: int) -> set[tuple[int, int]]:
    return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & floor


size: dict[tuple[int, int], int] = {}
for start in floor:
    if start not in size:
        region, size[start] = [start], 0
        for cell in region:
            found = [other for other in beside(*cell) if other not in size]
            size.update(dict.fromkeys(found, 0))
            region += found
        size.update(dict.fromkeys(region, len(region)))

for r in range(rows):
    counts = (0 if (r, c) in floor else 1 + sum(size[cell] for cell in beside(r, c)) for c in range(cols))
    print("".join(str(count % 10) for count in counts))

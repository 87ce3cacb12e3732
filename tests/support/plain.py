"""The rules written the obvious way, to check the engine's fast paths against."""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs

from itertools import combinations, groupby, pairwise

DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))
POINTS = {3: 10, 4: 15, 5: 20, 6: 30, 7: 40, 8: 70, 9: 100, 10: 150}


def cells(rows):
    return [(r, c) for r, row in enumerate(rows) for c, kind in enumerate(row) if kind != "."]


def transposed(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


def painted(rows, changes):
    return [
        "".join(changes.get((r, c), kind) for c, kind in enumerate(row))
        for r, row in enumerate(rows)
    ]


def groups(rows):
    lines = [[(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]
    found = []
    for line in [*lines, *zip(*lines, strict=True)]:
        for kind, same in groupby(line, key=lambda cell: rows[cell[0]][cell[1]]):
            run = set(same)
            if kind != "." and len(run) >= 3:
                merged = run.union(*(group for group in found if group & run))
                found = [group for group in found if not group & run] + [merged]
    return sorted(sorted(group) for group in found)


def cascade(rows, refill):
    """Gives (groups, points, board) for each step. `refill(column)` gives a kind or None."""
    steps = []
    while found := groups(rows):
        rows = painted(rows, {cell: "." for group in found for cell in group})
        columns = []
        for index, column in enumerate(transposed(rows)):
            kept = column.replace(".", "")
            while len(kept) < len(rows):
                kept = (refill(index) or ".") + kept
            columns.append(kept)
        rows = transposed(columns)
        points = sum(POINTS.get(len(group), 150 + 50 * (len(group) - 10)) for group in found)
        steps.append((found, points, rows))
    return steps


def swapped(rows, a, b):
    return painted(rows, {a: rows[b[0]][b[1]], b: rows[a[0]][a[1]]})


def each_swap(rows):
    tiles = set(cells(rows))
    return (
        (a, b)
        for a in sorted(tiles)
        for b in ((a[0], a[1] + 1), (a[0] + 1, a[1]))
        if b in tiles
        and rows[a[0]][a[1]] != rows[b[0]][b[1]]
        and any(a in group or b in group for group in groups(swapped(rows, a, b)))
    )


def swaps(rows):
    return list(each_swap(rows))


def path(rows, a, b, around):
    """Walk every path of up to three segments, and keep the best."""
    if b < a:
        backwards = path(rows, b, a, around)
        return backwards and backwards[::-1]
    tiles, margin = set(cells(rows)), int(around)
    found = []

    def walk(corners, last_direction):
        for direction in DIRECTIONS:
            if last_direction and (direction[0] == 0) == (last_direction[0] == 0):
                continue
            r, c = corners[-1][0] + direction[0], corners[-1][1] + direction[1]
            while -margin <= r < len(rows) + margin and -margin <= c < len(rows[0]) + margin:
                if (r, c) == b:
                    found.append([*corners, b])
                if (r, c) in tiles:
                    break
                if len(corners) < 3:
                    walk([*corners, (r, c)], direction)
                r, c = r + direction[0], c + direction[1]

    def length(corners):
        return sum(abs(p[0] - q[0]) + abs(p[1] - q[1]) for p, q in pairwise(corners))

    walk([a], None)
    return min(found, key=lambda corners: (len(corners), length(corners), corners), default=None)


def is_pair(rows, a, b, around):
    alike = rows[a[0]][a[1]] == rows[b[0]][b[1]] != "."
    return a != b and alike and path(rows, a, b, around) is not None


def each_pair(rows, around):
    return ((a, b) for a, b in combinations(cells(rows), 2) if is_pair(rows, a, b, around))


def pairs(rows, around):
    return list(each_pair(rows, around))


def fallen(rows, gravity):
    def start(line):
        return line.replace(".", "").ljust(len(line), ".")

    def end(line):
        return line.replace(".", "").rjust(len(line), ".")

    def slide(line):
        first, second = line[: len(line) // 2], line[len(line) // 2 :]
        if gravity.endswith("-in"):
            return end(first) + start(second)
        if gravity.endswith("-out"):
            return start(first) + end(second)
        return start(line) if gravity in ("up", "left") else end(line)

    if gravity == "none":
        return rows
    if gravity in ("up", "down") or gravity.startswith("vertical"):
        return transposed([slide(column) for column in transposed(rows)])
    return [slide(row) for row in rows]


def is_cleared_by(rows, solution, around, gravity):
    for a, b in solution:
        if not is_pair(rows, a, b, around):
            return False
        rows = fallen(painted(rows, {a: ".", b: "."}), gravity)
    return not cells(rows)

"""Match-3 with powers and ice, written the obvious way. A board maps each cell to its tile."""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from tests.support import plain


class Tile(NamedTuple):
    kind: str
    power: str | None = None
    iced: bool = False


def board_of(layout):
    powers = dict(layout.powers)
    return {
        (r, c): Tile(layout.rows[r][c], powers.get(tile), tile in layout.iced)
        for (r, c), tile in zip(layout.cells(), layout.ids, strict=True)
    }


def size(board):
    return max(r for r, _ in board) + 1, max(c for _, c in board) + 1


def colours(board):
    """The rows, with a gap for each prism, since it is in no run."""
    height, width = size(board)
    rows = ["".join(board[r, c].kind for c in range(width)) for r in range(height)]
    return [row.replace("@", ".") for row in rows]


def left_power(group):
    def run_lengths(cells):
        stretches = groupby(enumerate(sorted(cells)), lambda n: (n[1][0], n[1][1] - n[0]))
        return [length for _, run in stretches if (length := len(list(run))) >= 3]

    across, down = run_lengths(group), run_lengths([(c, r) for r, c in group])
    if max(across + down) >= 5:
        return "prism"
    if len(across + down) >= 2:
        return "bomb"
    return "row" if across == [4] else "column" if down == [4] else None


def lines(board, centre, reach):
    return {(r, c) for r, c in board if abs(r - centre[0]) <= reach or abs(c - centre[1]) <= reach}


def square(board, centre, reach):
    return {(r, c) for r, c in board if abs(r - centre[0]) <= reach and abs(c - centre[1]) <= reach}


def of_colour(board, colour):
    return {cell for cell, tile in board.items() if tile.kind == colour}


def cleared_by(board, power, cell):
    if power == "row":
        return {other for other in board if other[0] == cell[0]}
    if power == "column":
        return {other for other in board if other[1] == cell[1]}
    if power == "bomb":
        return square(board, cell, 1)
    counts = Counter(tile.kind for tile in board.values() if tile.kind != "@")
    return of_colour(board, min(counts, key=lambda kind: (-counts[kind], kind), default=None))


def go_together(one, other):
    return bool(one.power and other.power) or "prism" in (one.power, other.power)


def combined(board, powers, a, b):
    """What a swap of two powers clears. It takes them out of `powers`, and may put others in."""
    pair = [powers.pop(cell, None) for cell in (a, b)]
    if pair == ["prism", "prism"]:
        return set(board)
    if "prism" in pair:
        partner = board[a] if board[b].power == "prism" else board[b]
        cells = of_colour(board, partner.kind)
        if partner.power:
            powers.update({cell: partner.power for cell in cells if cell not in powers})
        return cells
    if pair == ["bomb", "bomb"]:
        return square(board, b, 2)
    return lines(board, b, 1 if "bomb" in pair else 0)


def step(board, refill, swap=None):
    """Gives the cleared cells, the points and the next board. `refill(column)` gives a kind."""
    groups = plain.groups(colours(board))
    in_groups = {cell for group in groups for cell in group}
    cleared, unfired = set(in_groups), {cell: t.power for cell, t in board.items() if t.power}
    if swap and go_together(board[swap[0]], board[swap[1]]):
        cleared |= {*swap, *combined(board, unfired, *swap)}
    while due := cleared & set(unfired):
        cell = due.pop()
        cleared |= cleared_by(board, unfired.pop(cell), cell)
    left = {cell: tile for cell, tile in board.items() if cell not in cleared}
    for group in groups:
        if power := left_power(group):
            cell = next((cell for cell in reversed(swap or ()) if cell in group), max(group))
            left[cell] = Tile("@" if power == "prism" else board[cell].kind, power)
    height, width = size(board)
    after = {}
    for c in range(width):
        column = [left[r, c] for r in range(height) if (r, c) in left]
        while len(column) < height:
            column.insert(0, Tile(refill(c)))
        after.update({(r, c): tile for r, tile in enumerate(column)})
    points = sum(plain.POINTS.get(len(group), 150 + 50 * (len(group) - 10)) for group in groups)
    return cleared, points + 5 * len(cleared - in_groups), after


def swapped(board, a, b):
    return board | {a: board[b], b: board[a]}


def play(board, a, b, refill):
    steps = [step(swapped(board, a, b), refill, (a, b))]
    while plain.groups(colours(steps[-1][2])):
        steps.append(step(steps[-1][2], refill))
    return steps


def swaps(board):
    """The legal swaps of a board with no run."""
    return [
        (a, b)
        for a in sorted(board)
        for b in ((a[0], a[1] + 1), (a[0] + 1, a[1]))
        if b in board
        and not (board[a].iced or board[b].iced)
        and (go_together(board[a], board[b]) or plain.groups(colours(swapped(board, a, b))))
    ]

"""Results as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median


def table_lines(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """A table with no rows has no lines."""
    for index, cells in enumerate(rows):
        if index == 0:
            yield f"| {' | '.join(columns)} |"
            yield "|---" * len(columns) + "|"
        yield f"| {' | '.join(cells)} |"


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row as it comes, since one may take minutes."""
    for index, line in enumerate(table_lines(columns, rows)):
        print(f"\n### {title}\n\n{line}" if index == 0 else line, flush=True)


def number(value: float | None) -> str:
    if value is None:
        return "-"
    value = round(value, 1)
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.1f}"


def with_range(values: Sequence[float], digits: int = 2) -> str:
    """Their median, and then the least and the most."""
    middle, low, high = (f"{it:.{digits}f}" for it in (median(values), min(values), max(values)))
    return f"{middle} ({low}-{high})"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"

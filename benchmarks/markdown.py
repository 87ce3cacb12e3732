"""Results as Markdown."""

from collections.abc import Iterable, Sequence


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(cells)} |" for cells in (columns, *rows)]
    if len(lines) > 1:
        rule = "|---" * len(columns) + "|"
        print(f"\n### {title}\n", lines[0], rule, *lines[1:], sep="\n", flush=True)


def number(value: float | None) -> str:
    if value is None:
        return "-"
    value = round(value, 1)
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.1f}"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"

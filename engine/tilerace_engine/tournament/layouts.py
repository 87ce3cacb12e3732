"""Where seeds go, and the shapes of brackets: fixtures, each after those that feed it."""

from collections.abc import Sequence
from itertools import cycle

from tilerace_engine.tournament.fixtures import (
    NOBODY,
    UNKNOWN,
    Feed,
    Fixture,
    LoserOf,
    Section,
    Side,
    WinnerOf,
)

FINAL = "F1"
SECOND_FINAL = "F2"
THIRD = "T"

Entry = Feed | Side


def depth(entrants: int) -> int:
    """The rounds that halve the entrants down to one."""
    return (entrants - 1).bit_length()


def seed_order(rounds: int) -> list[int]:
    order = [0]
    for _ in range(rounds):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def snake(seed: int, columns: int) -> int:
    """The column that a seed is dealt to: left to right, then back."""
    row, column = divmod(seed, columns)
    return columns - 1 - column if row % 2 else column


def single(seeds: Sequence[Entry], third_place: bool) -> list[Fixture]:
    rounds = _winners(seeds, depth(len(seeds)) - 1)
    fixtures = [fixture for fixtures in rounds for fixture in fixtures]
    if third_place and rounds:
        fixtures.append(_fixture(THIRD, "third", 1, 1, _losers_of(rounds[-1]), True))
    finalists = _winners_of(rounds[-1]) if rounds else seeds
    return [*fixtures, _fixture(FINAL, "final", 1, 1, finalists, True)]


def double(seeds: Sequence[Entry]) -> list[Fixture]:
    winners = _winners(seeds, depth(len(seeds)))
    losers: list[list[Fixture]] = []
    alive = _losers_of(winners[0])
    orders = cycle((_reversed, _halves_reversed, _halves_swapped, _as_it_is))
    for dropping, order in zip(winners[1:], orders, strict=False):
        last_rounds = dropping is winners[-1]
        losers.append(_round("losers", len(losers) + 1, alive, last_rounds))
        pairs = zip(order(_losers_of(dropping)), _winners_of(losers[-1]), strict=True)
        entries = [feed for pair in pairs for feed in pair]
        losers.append(_round("losers", len(losers) + 1, entries, last_rounds))
        alive = _winners_of(losers[-1])
    return [
        *(fixture for fixtures in winners + losers for fixture in fixtures),
        _fixture(FINAL, "final", 1, 1, _winners_of(winners[-1]) + alive, True),
        _fixture(SECOND_FINAL, "final", 2, 1, [LoserOf(FINAL), WinnerOf(FINAL)], True),
    ]


def _winners(seeds: Sequence[Entry], count: int) -> list[list[Fixture]]:
    entries: Sequence[Entry] = [
        seeds[seed] if seed < len(seeds) else NOBODY for seed in seed_order(depth(len(seeds)))
    ]
    rounds: list[list[Fixture]] = []
    for number in range(1, count + 1):
        rounds.append(_round("winners", number, entries, last_rounds=number == count))
        entries = _winners_of(rounds[-1])
    return rounds


def _round(
    section: Section, number: int, entries: Sequence[Entry], last_rounds: bool
) -> list[Fixture]:
    prefix = f"{section[0].upper()}{number}"
    return [
        _fixture(f"{prefix}-{position}", section, number, position, pair, last_rounds)
        for position, pair in enumerate(zip(entries[::2], entries[1::2], strict=True), 1)
    ]


def _fixture(
    name: str, section: Section, number: int, position: int, pair: Sequence[Entry], last: bool
) -> Fixture:
    first, second = (UNKNOWN if isinstance(entry, Feed) else entry for entry in pair)
    top, bottom = (entry if isinstance(entry, Feed) else None for entry in pair)
    return Fixture(
        name,
        section,
        number,
        position,
        (first, second),
        "waiting",
        feeds=(top, bottom),
        last_rounds=last,
    )


def _winners_of(fixtures: list[Fixture]) -> list[Feed]:
    return [WinnerOf(fixture.id) for fixture in fixtures]


def _losers_of(fixtures: list[Fixture]) -> list[Feed]:
    return [LoserOf(fixture.id) for fixture in fixtures]


def _reversed(feeds: list[Feed]) -> list[Feed]:
    return feeds[::-1]


def _halves_swapped(feeds: list[Feed]) -> list[Feed]:
    return feeds[len(feeds) // 2 :] + feeds[: len(feeds) // 2]


def _halves_reversed(feeds: list[Feed]) -> list[Feed]:
    return _halves_swapped(feeds[::-1])


def _as_it_is(feeds: list[Feed]) -> list[Feed]:
    return feeds

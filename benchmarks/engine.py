"""The engine alone, beside the plain rules that the tests check it against.

python -m benchmarks.engine [ROUNDS] [--against [COMMIT_OR_CHECKOUT]]

Each round runs every job once, on seeds of its own. Figures are medians of process CPU time.
"""

# mypy: allow-untyped-calls

import gc
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from benchmarks.support import match3_moves
from benchmarks.support.arguments import new_parser
from benchmarks.support.markdown import print_table, with_range
from benchmarks.support.releases import RELEASE_1, SOURCE_HELP, check_out
from benchmarks.support.rig import temporary_folder
from tests.support import plain
from tilerace_engine import Bot, Link, Match3, Settings, preset
from tilerace_engine.diff import KINDS, Move, View
from tilerace_engine.games import AnyRules
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import SeededRefills
from tilerace_engine.race.race import Race
from tilerace_engine.rng import SeededRng

MOST_MOVES = 180
"""A minute at three moves a second."""
_MOVE_MS = 333
_REPEATS = 5

DEALS: dict[str, AnyRules] = {
    "match-3": Match3(),
    "link `quick`": preset("link", "quick"),
    "link `qq`": preset("link", "qq"),
    "link `classic`": Link(),
    "link 20 x 30": Link(rows=20, columns=30, patterns=35),
}
PLAYED = ("match-3", "link `classic`")


class Script(NamedTuple):
    """Random legal moves, up to the first reshuffle, which the plain rules do not have."""

    seed: str
    dealt: list[str]
    moves: list[Move]
    tiles: list[tuple[int, int]]
    end: list[str]


def script(rules: AnyRules, seed: str) -> Script:
    board, random = rules.board(seed), Random(seed)
    dealt = end = board.rows()
    moves: list[Move] = []
    tiles = []
    while len(moves) < MOST_MOVES and (legal := list(board.moves())):
        move = random.choice(legal)
        named = View(board.layout()).tiles(move)
        if board.play(*move)[-1].kind == "shuffle":
            break
        moves.append(move)
        tiles.append(named)
        end = board.rows()
    return Script(seed, dealt, moves, tiles, end)


def swap_on_engine(game: Script) -> list[str]:
    rules = Match3()
    refills = SeededRefills(game.seed, rules.columns, KINDS[: rules.colours])
    grid = Match3Grid(game.dealt, refills.take)
    for move in game.moves:
        grid.swap(*move)
        list(grid.settle())
    return grid.rows()


def swap_plainly(game: Script, *, check_for_dead_board: bool) -> list[str]:
    rules, rows = Match3(), game.dealt
    streams = [SeededRng(game.seed, f"refill/{column}") for column in range(rules.columns)]
    for move in game.moves:
        swapped = plain.swapped(rows, *move)
        _, _, rows = plain.cascade(swapped, lambda c: KINDS[streams[c].below(rules.colours)])[-1]
        if check_for_dead_board:
            next(plain.each_swap(rows))
    return rows


def link_plainly(game: Script) -> list[str]:
    rows = game.dealt
    for a, b in game.moves:
        if plain.is_pair(rows, a, b, around=False):
            rows = plain.painted(rows, {a: ".", b: "."})
        next(plain.each_pair(rows, around=False), None)
    return rows


def play(race: Race, game: Script, seat: int = 0) -> list[str]:
    for number, (a, b) in enumerate(game.tiles):
        race.play_tiles(seat, a, b, number * _MOVE_MS)
    return race.racers[seat].board.rows()


def us_a_move(job: Callable[[], list[str]], game: Script) -> float:
    start = process_time()
    end = job()
    spent = process_time() - start
    if end != game.end:
        raise SystemExit(f"the seed {game.seed!r} ended on another board than its script")
    return spent / len(game.moves) * 1e6


def us_a_call(job: Callable[[str], object], seed: str) -> float:
    start = process_time()
    for repeat in range(_REPEATS):
        job(f"{seed} {repeat}")
    return (process_time() - start) / _REPEATS * 1e6


def comparisons(seed: str) -> Iterator[tuple[str, float, float]]:
    """What the engine and the plain rules spend on the same moves, one right after the other."""
    swaps, links = script(Match3(), seed), script(Link(), seed)
    jobs = {
        "a match-3 swap with its cascade": (
            swaps,
            partial(swap_on_engine, swaps),
            partial(swap_plainly, swaps, check_for_dead_board=False),
        ),
        "a match-3 move in a race, dead-board check included": (
            swaps,
            partial(play, Race(Settings(Match3()), seed), swaps),
            partial(swap_plainly, swaps, check_for_dead_board=True),
        ),
        "a link move in a race, dead-board check included": (
            links,
            partial(play, Race(Settings(Link()), seed), links),
            partial(link_plainly, links),
        ),
    }
    for name, (game, engine, obvious) in jobs.items():
        yield name, us_a_move(engine, game), us_a_move(obvious, game)


def costs(seed: str) -> Iterator[tuple[str, float]]:
    for name, rules in DEALS.items():
        yield f"deal a race for two, {name}", us_a_call(partial(Race, Settings(rules)), seed)
    for name in PLAYED:
        yield f"a level-5 bot's first turn, {name}", us_a_turn(DEALS[name], seed)


def us_a_turn(rules: AnyRules, seed: str) -> float:
    rows = rules.deal(seed)
    return us_a_call(lambda mood: Bot(rules, 5, Random(mood)).turn(rows), seed)


def bytes_held(rules: AnyRules, seed: str) -> tuple[int, int]:
    """What a race of two holds when it is dealt, and when both have played the script."""
    game = script(rules, seed)
    tracemalloc.start()
    race = Race(Settings(rules), seed)
    gc.collect()
    dealt, _ = tracemalloc.get_traced_memory()
    for seat in range(2):
        play(race, game, seat)
    gc.collect()
    played, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return dealt, played


def compared(name: str, pairs: list[tuple[float, float]]) -> list[str]:
    """Two times, and the first over the second."""
    first, second = (median(times) for times in zip(*pairs, strict=True))
    ratio = with_range([one / other for one, other in pairs])
    return [name, f"{first:.1f}", f"{second:.1f}", ratio]


def main(rounds: int, checkout: Path | None = None) -> None:
    other = match3_moves.plain_race_of(checkout) if checkout else None
    paired, moves, alone = defaultdict(list), defaultdict(list), defaultdict(list)
    for number in range(rounds):
        for name, engine, obvious in comparisons(f"round {number}"):
            paired[name].append((obvious, engine))
        for name, first, second in match3_moves.comparisons(f"round {number}", other):
            moves[name].append((first, second))
        for name, spent in costs(f"round {number}"):
            alone[name].append(spent)
    columns = "job", "plain, µs", "engine, µs", "ratio (range)"
    print_table("Against the plain rules", columns, starmap(compared, paired.items()))
    columns = "move", "µs", "against", "ratio (range)"
    print_table("Match-3 moves", columns, starmap(compared, moves.items()))
    rows = [[name, f"{median(times):.0f}"] for name, times in alone.items()]
    print_table("Deals and bots", ["job", "µs"], rows)
    rows = [
        [name, *(f"{size / 1000:.1f}" for size in bytes_held(DEALS[name], "round 0"))]
        for name in PLAYED
    ]
    print_table("Memory", ["a race for two", "dealt, KB", "played, KB"], rows)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=15)
    parser.add_argument("--against", nargs="?", const=RELEASE_1, help=SOURCE_HELP)
    options = parser.parse_args()
    with temporary_folder() as folder:
        main(options.rounds, options.against and check_out(options.against, folder))

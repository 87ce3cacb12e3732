"""How often each bot level beats the one below, on a simulated clock.

python -m benchmarks.bot_ladder [GAMES]

Battles are left to `benchmarks.balance`.
"""

from random import Random

from benchmarks.support.arguments import read_size
from benchmarks.support.bot_race import play
from benchmarks.support.markdown import print_table
from tilerace_engine import Bot, Settings
from tilerace_engine.games import PRESETS, AnyRules


def stronger_wins(rules: AnyRules, stronger: int, weaker: int, seed: str) -> bool:
    bots = [Bot(rules, level, Random(f"{seed} {level}")) for level in (stronger, weaker)]
    return play(Settings(rules), seed, bots).record().places == [1, 2]


def win_rate(rules: AnyRules, stronger: int, weaker: int, games: int = 200) -> float:
    seeds = [f"ladder {stronger} {number}" for number in range(games)]
    return sum(stronger_wins(rules, stronger, weaker, seed) for seed in seeds) / games


def main(games: int) -> None:
    pairings = [(2, 1), (3, 2), (4, 3), (5, 4), (5, 1)]
    rows = (
        [f"{game} `{name}`", *(f"{win_rate(rules, *pair, games):.1%}" for pair in pairings)]
        for game, presets in PRESETS.items()
        for name, rules in presets.items()
        if not rules.battle
    )
    columns = "preset", *(f"{a} beats {b}" for a, b in pairings)
    print_table(f"Win rates, {games} games for each figure", columns, rows)


if __name__ == "__main__":
    main(read_size(__doc__, "GAMES", 200))

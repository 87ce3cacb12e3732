"""How often each bot level beats the one below, on a simulated clock.

python -m benchmarks.bot_ladder [GAMES]
"""

import heapq
import sys
from contextlib import suppress
from random import Random

from tilerace_engine import Bot, IllegalMove, Settings, preset
from tilerace_engine.games import PRESETS, AnyRules
from tilerace_engine.race.race import Race


def stronger_wins(rules: AnyRules, stronger: int, weaker: int, seed: str) -> bool:
    race = Race(Settings(rules), seed)
    bots = [Bot(rules, level, Random(f"{seed} {level}")) for level in (stronger, weaker)]
    turns = [bot.turn(racer.board.layout()) for bot, racer in zip(bots, race.racers, strict=True)]
    due = sorted((turn.think_ms, seat) for seat, turn in enumerate(turns))
    while due and due[0][0] < race.ends_at:
        ms, seat = heapq.heappop(due)
        with suppress(IllegalMove):
            race.play(seat, *turns[seat].move, ms)
        if race.racers[seat].racing:
            turns[seat] = bots[seat].turn(race.racers[seat].board.layout(), race.waiting_ice(seat))
            heapq.heappush(due, (ms + turns[seat].think_ms, seat))
    return race.record().places == [1, 2]


def win_rate(rules: AnyRules, stronger: int, weaker: int, games: int = 200) -> float:
    seeds = [f"ladder {stronger} {number}" for number in range(games)]
    return sum(stronger_wins(rules, stronger, weaker, seed) for seed in seeds) / games


def main(games: int) -> None:
    pairings = [(2, 1), (3, 2), (4, 3), (5, 4), (5, 1)]
    print("| preset |", " | ".join(f"{a} beats {b}" for a, b in pairings), "|")
    for game, presets in PRESETS.items():
        for name in presets:
            rates = [f"{win_rate(preset(game, name), *pair, games):.1%}" for pair in pairings]
            print(f"| {game} `{name}` |", " | ".join(rates), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)

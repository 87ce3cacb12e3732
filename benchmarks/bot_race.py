"""Bots that play the real `Race` on a simulated clock."""

import heapq
from collections.abc import Mapping, Sequence
from contextlib import suppress

from tilerace_engine import Bot, IllegalMove, Settings
from tilerace_engine.race.race import Race


def play(
    settings: Settings, seed: str, bots: Sequence[Bot], stops_at: Mapping[int, int] | None = None
) -> Race:
    """The finished race. A seat in `stops_at` makes no move from that time on."""
    race = Race(settings, seed)
    turns = [bot.turn(racer.board.layout()) for bot, racer in zip(bots, race.racers, strict=True)]
    due = sorted((turn.think_ms, seat) for seat, turn in enumerate(turns))
    while due and due[0][0] < race.ends_at:
        ms, seat = heapq.heappop(due)
        if stops_at and ms >= stops_at.get(seat, race.ends_at):
            continue
        with suppress(IllegalMove):
            race.play(seat, *turns[seat].move, ms)
        if (racer := race.racers[seat]).racing:
            turns[seat] = bots[seat].turn(racer.board.layout(), race.waiting_ice(seat))
            heapq.heappush(due, (ms + turns[seat].think_ms, seat))
    return race

"""Bots that play the real `Race` on a simulated clock."""

import heapq
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from tilerace_engine import Bot, IllegalMove, Settings
from tilerace_engine.games import AnyRules
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import REPLAY_FORMAT, Entrant, Replay


def bots(rules: AnyRules, seed: str, levels: Sequence[int]) -> list[Bot]:
    return [Bot(rules, level, Random(f"{seed} {seat}")) for seat, level in enumerate(levels)]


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


def replay_of(settings: Settings, *races: Race) -> Replay:
    """The match of these games, as a server would record it."""
    match = Match(settings)
    match.games += [race.record() for race in races]
    players = [Entrant(f"Player {seat + 1}", bot=False) for seat in range(settings.seats)]
    result = match.wins(), match.places(), match.outcome() or "void"
    return Replay(REPLAY_FORMAT, "file", settings, False, players, match.games, *result)

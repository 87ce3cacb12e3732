"""What a finished room means for its tournament."""

from typing import NamedTuple

from tilerace.rooms.archive import read_archive
from tilerace_engine.tournament import Result


class Report(NamedTuple):
    room: str
    result: Result | None
    """None if a fault ended the match."""
    idle: list[int]


def report_on(room: str, summary: bytes) -> Report:
    if (kept := read_archive(summary)) is None or kept.replay.fault:
        return Report(room, None, [])
    replay = kept.replay
    active = {move.seat for game in replay.games for move in game.moves}
    active |= {resignation.seat for game in replay.games for resignation in game.resignations}
    games = replay.wins[0], replay.wins[1]
    idle = [side for side in (0, 1) if side not in active and not games[side]]
    # After two void games a lead still counts. Only if nobody ever played do both lose.
    if replay.outcome == "drawn" or (replay.outcome == "void" and games[0] == games[1] and active):
        return Report(room, Result(None, games), idle)
    if games[0] == games[1]:
        return Report(room, Result(None, forfeit=True), idle)
    return Report(room, Result(0 if games[0] > games[1] else 1, games), idle)

"""What a case shows to whoever judges it. Signs are reasons to look, and prove nothing."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tilerace.analysis.service import MOST_EFFORT
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.fairplay.cases import Case, Cases
from tilerace.process.job_pool import JobPool
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.fairplay import Evidence, SeatEvidence
from tilerace_engine.analysis.analyse import analyse, effort
from tilerace_engine.race.pace import MOVES_FOR_A_SIGN, pace_of
from tilerace_engine.race.replay import GameRecord, Replay

_NEARLY_PERFECT = 98


async def with_accuracies(case: Case, cases: Cases, pool: JobPool) -> Case:
    """Analyses the match at the first look. If the job process is busy, the timing still shows."""
    replay = case.replay
    if case.accuracies is None and effort(replay.settings, replay.games) <= MOST_EFFORT:
        with suppress(Refusal):
            found = await pool.share(("accuracies", case.room), partial(_accuracies, replay))
            await cases.change(case.room, lambda it: replace(it, accuracies=found))
            return replace(case, accuracies=found)
    return case


def evidence(case: Case, players: Sequence[Player]) -> Evidence:
    """Of every guest, so that a rival's figures give a measure. It names no reporter."""
    seats = [
        _seat_evidence(case, number, own, seat, players[seat])
        for number, game in enumerate(case.replay.games)
        for seat, own in enumerate(game.by_seat())
        if case.players[seat]
    ]
    return Evidence(case.room, sorted(case.reports.values()), seats)


def _seat_evidence(
    case: Case, game: int, own: GameRecord, seat: int, player: Player
) -> SeatEvidence:
    """`own` has only that seat's moves."""
    moves, median_ms, spread, signs = pace_of(own, seat, case.replay.settings)
    accuracy = case.accuracies[game][seat] if case.accuracies else None
    found = SeatEvidence(game, player_view(player), moves, median_ms, spread, accuracy, [*signs])
    if (accuracy or 0) >= _NEARLY_PERFECT and is_accuracy_telling(case.replay, moves):
        found.signs.append("accurate")
    return found


def is_accuracy_telling(replay: Replay, moves: int) -> bool:
    """Where accuracy measures time, any quick player is perfect."""
    return replay.settings.rules.loss_unit == "points" and moves >= MOVES_FOR_A_SIGN


def _accuracies(replay: Replay) -> list[list[float | None]]:
    games = analyse(replay.settings, replay.games).games
    return [[seat.accuracy for seat in game.seats] for game in games]

"""Which games count towards a guest's bests and ladder, and what is kept of them."""

from math import ceil
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tilerace.domain.solo import BestRun
from tilerace.replays.record import MatchRecord
from tilerace_engine.diff import points
from tilerace_engine.games import PRESETS
from tilerace_engine.race.ranking import seat_standings
from tilerace_engine.race.replay import Replay

_MOST_SCORES = 200


class Best(Struct, frozen=True):
    run: BestRun
    room: str
    game: int
    seat: int


class GameProgress(Struct, frozen=True):
    """A guest's, in one game. The field names are stored format."""

    bests: dict[str, Best] = {}
    """By preset."""
    beaten: list[int] = []
    """Bots' levels."""

    def after(self, replay: Replay, preset: str, seat: int) -> Self:
        """A second time, the same match changes nothing."""
        beaten = sorted({*self.beaten, *_levels_beaten(replay, seat)})
        bests, rules = dict(self.bests), replay.settings.rules
        for number, game in enumerate([] if rules.battle else replay.games):
            standing = seat_standings(game, rules.goal(game.board))[seat]
            run = BestRun(standing.score, standing.ms, standing.status == "goal", [])
            if run.score and not standing.is_out and _beats(run, bests.get(preset)):
                run = replace(run, scores=_scores_over_time(replay, number, seat))
                bests[preset] = Best(run, replay.room, number, seat)
        return replace(self, bests=bests, beaten=beaten)

    def merged_with(self, stored: "GameProgress") -> Self:
        """Keeps what another match has stored meanwhile, with no need to play this one again."""
        own = {
            name: it for name, it in self.bests.items() if _beats(it.run, stored.bests.get(name))
        }
        return replace(
            self, bests=stored.bests | own, beaten=sorted({*self.beaten, *stored.beaten})
        )


def fresh_preset(match: MatchRecord) -> str | None:
    """The match's preset, if it was played with no help on a board that nobody knew."""
    replay, settings = match.replay, match.replay.settings
    is_known = replay.chosen_seed if match.daily is None else not match.daily.counts
    if is_known or replay.fault or settings.hints or not settings.paced:
        return None
    presets = PRESETS[settings.rules.game].items()
    return next((name for name, rules in presets if rules == settings.rules), None)


def _levels_beaten(replay: Replay, seat: int) -> list[int]:
    has_won_duel = len(replay.players) == 2 and replay.outcome == "won" and replay.places[seat] == 1
    return [it.level for it in replay.players if it.level is not None and has_won_duel]


def _beats(new: BestRun, best: Best | None) -> bool:
    """As in a race: the sooner finish, or else the higher score, and then the sooner."""
    if best is None:
        return True
    if best.run.finished:
        return new.finished and new.ms < best.run.ms
    return new.finished or (new.score, -new.ms) > (best.run.score, -best.run.ms)


def _scores_over_time(replay: Replay, number: int, seat: int) -> list[tuple[int, int]]:
    """A replay has only the moves, so they are played again."""
    game = replay.games[number]
    board, score, scores = replay.settings.rules.board(game.seed, game.board), 0, []
    for move in game.moves:
        if move.seat == seat:
            score += points(board.play(move.a, move.b))
            scores.append((max(0, move.ms - game.credits[seat]), score))
    # Counted from the end, so that the final score stays.
    return scores[:: -ceil(len(scores) / _MOST_SCORES)][::-1]

"""Compares what the players of a room recorded with its replay."""

from collections import Counter
from dataclasses import dataclass, fields
from typing import NamedTuple

from benchmarks.soak.players import PlayerRecord, SeenAttack, iced_cells
from tilerace_engine.diff import Layout
from tilerace_engine.race.battle import Meter
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import GameRecord, Replay
from tilerace_engine.race.verify import verify


@dataclass
class Damage:
    acknowledged_moves_lost: int = 0
    moves_applied_twice: int = 0
    """Or applied without having been asked for."""
    clients_with_another_board: int = 0
    attacks_lost: int = 0
    clients_with_other_ice: int = 0
    """Ice that was lost on its way, or landed twice, shows here."""
    results_changed: int = 0
    """A replay's places are not those that a player was told."""
    results_lost: int = 0
    """From a guest's history, or from a tournament's matches or standings."""
    results_counted_twice: int = 0
    ratings_lost: int = 0
    ratings_applied_twice: int = 0
    guests_with_another_rating: int = 0
    rooms_stuck: int = 0
    replays_invalid: int = 0
    rooms_ended_by_a_bug: int = 0

    def total(self) -> int:
        return sum(getattr(self, field.name) for field in fields(self))


class _Replayed(NamedTuple):
    boards: list[list[Layout]]
    """For each seat: the deal, then its board after each of its moves."""
    meters: list[Meter | None]


def audit_room(records: list[PlayerRecord], replay: Replay | None, damage: Damage) -> None:
    if replay is None or not all(record.ending for record in records):
        damage.rooms_stuck += 1
    if replay is None:
        damage.results_lost += any(record.ending for record in records)
        return
    damage.rooms_ended_by_a_bug += replay.fault
    if verify(replay) is not None:
        damage.replays_invalid += 1
        return
    games = [_replayed(replay, game) for game in replay.games]
    boards = [[[it.rows for it in layouts] for layouts in game.boards] for game in games]
    for record in records:
        _audit_ice(record, replay, games, damage)
        if (told := record.ending) is not None:
            kept = replay.places[record.seat], replay.wins[record.seat]
            damage.results_changed += kept != (told.place, told.games_won)
        agrees = not boards or record.last_boards in (None, [seat[-1] for seat in boards[-1]])
        for number in {*record.acknowledged, *range(len(replay.games))}:
            acknowledged = record.acknowledged.get(number, [])
            played = replay.games[number].moves if number < len(replay.games) else []
            claimed = Counter(entry.move for entry in acknowledged)
            stored = Counter((move.a, move.b) for move in played if move.seat == record.seat)
            in_doubt = Counter([record.unanswered[number]] if number in record.unanswered else [])
            damage.acknowledged_moves_lost += (claimed - stored).total()
            damage.moves_applied_twice += (stored - claimed - in_doubt).total()
            true_boards = boards[number][record.seat][1:] if played else []
            agrees &= [entry.board_after for entry in acknowledged] == true_boards[
                : len(acknowledged)
            ]
        damage.clients_with_another_board += not agrees


def _audit_ice(
    record: PlayerRecord, replay: Replay, games: list[_Replayed], damage: Damage
) -> None:
    """`verify` has shown that the replay's ice adds up. This holds it to what a client was told."""
    stored = {
        SeenAttack(number, game.moves[it.move].ms, it.to, it.ice)
        for number, game in enumerate(replay.games)
        for it in (game.battle.attacks if game.battle else ())
    }
    damage.attacks_lost += len(set(record.attacks_seen) - stored)
    agrees = not games or record.last_meters in (None, games[-1].meters)
    for number, game in enumerate(games):
        seen = [entry.iced_after for entry in record.acknowledged.get(number, [])]
        agrees &= seen == list(map(iced_cells, game.boards[record.seat][1:]))[: len(seen)]
    damage.clients_with_other_ice += not agrees


def _replayed(replay: Replay, game: GameRecord) -> _Replayed:
    race = Race.for_replaying(game, replay.settings)
    boards = [[racer.board.layout()] for racer in race.racers]
    for move in game.moves:
        race.play(move.seat, move.a, move.b, move.ms)
        boards[move.seat].append(race.racers[move.seat].board.layout())
    return _Replayed(boards, [race.battle.meter(seat) if race.battle else None for seat in (0, 1)])

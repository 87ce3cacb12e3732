"""Compares what the clients recorded with the server's replays."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields

from benchmarks.rig import get
from benchmarks.soak.players import PlayerRecord
from tilerace_engine.race.replay import GameRecord, Replay, read_replay
from tilerace_engine.race.verify import verify


@dataclass
class Damage:
    acknowledged_moves_lost: int = 0
    moves_applied_twice: int = 0
    """Or applied without having been asked for."""
    clients_with_another_board: int = 0
    rooms_stuck: int = 0
    replays_invalid: int = 0
    rooms_ended_by_a_bug: int = 0

    def total(self) -> int:
        return sum(getattr(self, field.name) for field in fields(self))


def audit_all(url: str, records: list[PlayerRecord]) -> Damage:
    damage, by_room = Damage(), defaultdict[str, list[PlayerRecord]](list)
    for record in records:
        by_room[record.room].append(record)
    for room, pair in by_room.items():
        status, body = get(f"{url}/api/replays/{room}")
        audit(pair, read_replay(body.decode()) if status == 200 else None, damage)
    return damage


def audit(records: list[PlayerRecord], replay: Replay | None, damage: Damage) -> None:
    """For the two records of one room."""
    if replay is None or not all(record.finished for record in records):
        damage.rooms_stuck += 1
    if replay is None:
        return
    damage.rooms_ended_by_a_bug += replay.fault
    if verify(replay) is not None:
        damage.replays_invalid += 1
        return
    boards = [[_boards(replay, game, seat) for seat in (0, 1)] for game in replay.games]
    for record in records:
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


def _boards(replay: Replay, game: GameRecord, seat: int) -> list[list[str]]:
    """The deal, then the seat's board after each of its moves."""
    board = replay.settings.rules.board(game.seed, game.board)
    boards = [board.rows()]
    for move in game.moves:
        if move.seat == seat:
            board.play(move.a, move.b)
            boards.append(board.rows())
    return boards

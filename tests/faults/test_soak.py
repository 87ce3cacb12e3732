import re
import sys

import pytest

from benchmarks.soak.audit import Damage, audit
from benchmarks.soak.players import Acknowledged, PlayerRecord, SeenAttack
from tests.support.processes import tilerace
from tilerace_engine import Settings, preset
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay


def test_a_short_soak_finds_no_damage():
    soak = [sys.executable, "-m", "benchmarks.soak"]
    done = tilerace("--matches", 10, "--faults", 8, "--seed", 1, command=soak, timeout=540)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "acknowledged moves lost: 0" in done.stdout
    assert re.search(r"^[1-9]\d* battles, with", done.stdout, re.MULTILINE)
    assert re.search(r"^[1-9]\d* mass races", done.stdout, re.MULTILINE)


def damage_after(tamper):
    settings = Settings(preset("match3", "battle"))
    race, records = (
        Race(settings, "seed"),
        [PlayerRecord("room", seat, finished=True) for seat in (0, 1)],
    )
    board = race.racers[0].board
    for ms in range(200, 4000, 200):
        race.play(0, *(move := next(board.moves())), ms)
        records[0].acknowledged.setdefault(0, []).append(Acknowledged(move, board.rows()))
        if race.exchange.sent:
            records[0].attacks_seen.append(SeenAttack(0, ms, 1, race.exchange.sent))
    records[0].last_meters = [race.battle.meter(seat) for seat in (0, 1)]
    players = [Entrant("a", True), Entrant("b", True)]
    replay = Replay(1, "room", settings, False, players, [race.record()], [1, 0], [1, 2], "won")
    tamper(records[0], replay)
    audit(records, replay, damage := Damage())
    return {name for name, count in vars(damage).items() if count}


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (
            lambda record, _: record.acknowledged[0].append(record.acknowledged[0][0]),
            "acknowledged_moves_lost",
        ),
        (lambda record, _: record.acknowledged[0].pop(), "moves_applied_twice"),
        (
            lambda record, _: setattr(record, "last_boards", [["1"], ["1"]]),
            "clients_with_another_board",
        ),
        (lambda record, _: record.attacks_seen.append(SeenAttack(0, 1, 1, 2)), "attacks_lost"),
        (lambda record, _: record.last_meters[1].waiting.pop(), "clients_with_other_ice"),
        (
            lambda record, _: record.acknowledged[0][0].iced_after.append((0, 0)),
            "clients_with_other_ice",
        ),
        (lambda record, _: setattr(record, "finished", False), "rooms_stuck"),
        (lambda _, replay: replay.wins.reverse(), "replays_invalid"),
    ],
)
def test_the_audit_finds_each_kind_of_damage(tamper, finding):
    assert damage_after(lambda *_: None) == set()
    assert finding in damage_after(tamper)

from types import SimpleNamespace as Reply

import pytest

from benchmarks.soak.audit import Damage, audit_room
from benchmarks.soak.audit_results import audit_history, audit_ratings, audit_tournament
from benchmarks.soak.players import Acknowledged, Ending, PlayerRecord, SeenAttack
from tilerace.protocol.tournament_views import Contestant
from tilerace_engine import Settings, preset
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay

WON, LOST = Ending("won", 1, 1, 1595), Ending("lost", 2, 0, 1405)


def findings(damage):
    return {name for name, count in vars(damage).items() if count}


def damage_after(tamper):
    settings = Settings(preset("match3", "battle"))
    race, records = (
        Race(settings, "seed"),
        [PlayerRecord("room", seat, ending=told) for seat, told in enumerate((WON, LOST))],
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
    audit_room(records, replay, damage := Damage())
    return findings(damage)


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
        (lambda record, _: setattr(record, "ending", None), "rooms_stuck"),
        (lambda record, _: setattr(record, "ending", LOST), "results_changed"),
        (lambda _, replay: replay.wins.reverse(), "replays_invalid"),
    ],
)
def test_the_audit_finds_each_kind_of_damage(tamper, finding):
    assert damage_after(lambda *_: None) == set()
    assert finding in damage_after(tamper)


def damage_to_results_after(tamper):
    """Ada has beaten Bo in one match, which is both rated and part of a tournament."""
    ada, bo = [PlayerRecord("room", 0, ending=WON)], [PlayerRecord("room", 1, ending=LOST)]
    row, career = Reply(room="room", result="won"), Reply(games=1, rating=Reply(value=1595))
    sides = [Contestant(0, "Ada", 1), Contestant(1, "Bo", 2)]
    kept = Reply(
        history=[row],
        rated=[row],
        career=career,
        matches=[Reply(room="room", sides=sides, result=Reply(games=(1, 0)))],
        ada=Reply(name="Ada", wins=1, draws=0, losses=0),
        bo=Reply(name="Bo", wins=0, draws=0, losses=1),
    )
    tamper(kept)
    audit_history(ada, kept.history, damage := Damage())
    audit_ratings(ada, Reply(history=kept.rated, games={"link": career}), damage)
    results = Reply(matches=kept.matches, standings=[kept.ada, kept.bo])
    audit_tournament({"Ada": ada, "Bo": bo}, results, damage)
    return findings(damage)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda kept: kept.history.clear(), "results_lost"),
        (lambda kept: kept.history.extend(kept.history), "results_counted_twice"),
        (lambda kept: kept.rated.clear(), "ratings_lost"),
        (lambda kept: kept.rated.extend(kept.rated), "ratings_applied_twice"),
        (lambda kept: setattr(kept.career, "games", 0), "ratings_lost"),
        (lambda kept: setattr(kept.career, "games", 2), "ratings_applied_twice"),
        (lambda kept: setattr(kept.career.rating, "value", 1690), "guests_with_another_rating"),
        (lambda kept: kept.matches.clear(), "results_lost"),
        (lambda kept: kept.matches.extend(kept.matches), "results_counted_twice"),
        (lambda kept: setattr(kept.bo, "losses", 0), "results_lost"),
        (lambda kept: setattr(kept.ada, "wins", 2), "results_counted_twice"),
    ],
)
def test_the_audit_finds_a_result_or_rating_that_is_lost_or_doubled(tamper, finding):
    assert damage_to_results_after(lambda _: None) == set()
    assert damage_to_results_after(tamper) == {finding}

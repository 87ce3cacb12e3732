"""What spectators and rivals get to see, on a simulated clock."""

import pytest

from tests.support.simulation import Simulation
from tilerace.protocol import messages, requests
from tilerace_engine import Link, Match3, Settings

DELAY_MS = 10_000


def playing(settings, **terms):
    room = Simulation(settings, delay_s=DELAY_MS // 1000, **terms)
    ada, bo = room.join(), room.join()
    room.start()
    return room, ada, bo


def keep_moving(room, screen, moves, gap_ms=700):
    for _ in range(moves):
        screen.move()
        room.run(gap_ms)


def first_heard(screen):
    heard = {}
    for message, at in zip(screen.seen, screen.seen_at, strict=True):
        if isinstance(message, messages.Numbered):
            heard.setdefault(message.seq, at)
    return heard


def test_a_spectator_gets_every_update_of_a_series_exactly_the_delay_later():
    room = Simulation(Settings(Link(rows=2, columns=4), first_to=2), delay_s=10)
    ada, bo, watcher = room.join(), room.join(), room.join()
    room.start([ada, bo])
    keep_moving(room, ada, 4)
    room.run_until(lambda: ada.replica.room.phase == "playing")
    keep_moving(room, ada, 4)
    assert (ada.replica.room.phase, watcher.replica.room.result) == ("finished", None)
    for screen in ada, bo:
        screen.send(requests.Leave())
    room.run(5)
    room.drop(bo)
    room.run(5000)
    assert watcher.replica.presence.online == [True, True]
    room.run_until(lambda: room.outbox.closed)
    assert watcher.replica.room.result == ada.replica.room.result

    begun, live, late = ada.of_type(messages.Started)[0].seq, first_heard(ada), first_heard(watcher)
    assert {late[seq] - live[seq] for seq in live if seq >= begun} == {DELAY_MS}
    countdown = next(it for it in watcher.of_type(messages.RoomChanged) if it.room.countdown_ms)
    assert late[countdown.seq] + countdown.room.countdown_ms == late[begun]


@pytest.mark.parametrize("moves", [20, 450], ids=["short", "longer than an unwatched backlog"])
@pytest.mark.parametrize("takeover", [False, True])
def test_a_late_spectator_sees_the_boards_as_they_were_also_after_a_takeover(takeover, moves):
    room, ada, bo = playing(Settings(Match3(seconds=600)))
    boards = {}
    for _ in range(moves):
        keep_moving(room, ada, 1)
        boards[ada.replica.game.racers[0].moves] = ada.replica.boards[0].rows()
    live = first_heard(ada)
    if takeover:
        room.take_over()
        room.enter(ada)
        room.enter(bo)
        room.run(10)
    watcher = room.join()
    room.run(1)
    seen = watcher.replica.game.racers[0].moves
    assert moves - seen in (14, 15)
    assert watcher.replica.boards[0].rows() == boards[seen]
    room.run(2 * DELAY_MS)
    assert watcher.replica.boards[0].rows() == boards[moves]
    late = first_heard(watcher)
    assert all(late[seq] - live[seq] >= DELAY_MS for seq in late if seq in live)


@pytest.mark.parametrize(
    ("rules", "terms", "rival_sees", "watcher_sees"),
    [
        (Match3(), {}, True, True),
        (Link(), {"rated": True}, True, True),
        (Match3(), {"rated": True}, False, True),
        (Match3(), {"event": "cup"}, False, True),
        (Match3(mode="moves"), {"rated": True}, False, False),
    ],
)
def test_tiles_are_hidden_where_they_would_reveal_the_ones_to_come(
    rules, terms, rival_sees, watcher_sees
):
    room, ada, bo = playing(Settings(rules), **terms)
    watcher = room.join()
    keep_moving(room, ada, 2)
    room.run(DELAY_MS)
    for screen, sees in (ada, True), (bo, rival_sees), (watcher, watcher_sees):
        assert [bool(moved.steps) for moved in screen.of_type(messages.Moved)] == [sees] * 2
        assert (screen.replica.boards[0] is not None) == sees
        room.enter(screen)
        room.run(1)
        assert (screen.replica.boards[0] is not None) == sees
        assert screen.replica.game.racers[0].score == ada.replica.game.racers[0].score > 0

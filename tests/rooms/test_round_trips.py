"""The credit for distance, with a simulated 200 ms round trip."""

import pytest

from tests.support.simulation import Simulation
from tilerace.protocol import requests
from tilerace_engine import Link, Match3, Settings

MODES = {
    "blitz": Match3(seconds=5),
    "sprint": Match3(mode="sprint", target=10),
    "clear": Link(rows=1, columns=2),
}


def race(rules, near_ms, far_ms, echo_delay=0):
    """Both make the same move, so many milliseconds after the board appears on their screen."""
    room = Simulation(Settings(rules), seed="distance")
    near, far = room.join(), room.join(round_trip=200, echo_delay=echo_delay)
    board = rules.board("distance")
    cells = next(board.moves())
    move = requests.Move(0, 0, tuple(row * rules.columns + column for row, column in cells))
    near.on_start = lambda: room.after(near_ms, lambda: near.send(move))
    far.on_start = lambda: room.after(far_ms, lambda: far.send(move))
    room.start()
    room.run_until(lambda: room.state.match.games)
    return room.state.match.games[0]


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_whoever_was_50_ms_faster_on_their_own_screen_wins(rules):
    assert race(rules, near_ms=1000, far_ms=950).places == [2, 1]
    assert race(rules, near_ms=950, far_ms=1000).places == [1, 2]
    assert race(rules, near_ms=1000, far_ms=1000).outcome == "drawn"


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
@pytest.mark.parametrize("echo_delay", [60, 900])
def test_delaying_pongs_gains_no_more_than_the_cap(rules, echo_delay):
    cheated = race(rules, near_ms=1000, far_ms=1051, echo_delay=echo_delay)
    assert (cheated.credits, cheated.places) == ([0, 250], [1, 2])


def test_a_move_made_just_before_the_deadline_on_a_distant_screen_counts():
    in_time = race(MODES["blitz"], near_ms=5010, far_ms=4990)
    assert [move.seat for move in in_time.moves] == [1]
    assert race(MODES["blitz"], near_ms=1000, far_ms=5010).scores[1] == 0


def test_echoes_that_answer_no_probe_earn_nothing():
    room = Simulation(Settings(MODES["clear"]))
    honest, forger = room.join(round_trip=40), room.join(round_trip=40)
    for delay in range(0, 3000, 100):
        room.after(delay, lambda: forger.send(requests.Echo(999)))
    room.start()
    honest.move()
    assert room.finish().games[0].credits == [40, 40]

"""A recorded battle of each game. A change that fails here needs a new rules version."""

from pathlib import Path

import pytest
from msgspec.structs import astuple

from tilerace_engine.race.playback import playback
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify

LINES = Path(__file__).with_name("pinned_battles.jsonl").read_text().splitlines()
LINK, MATCH3 = map(read_replay, LINES)
every_replay = pytest.mark.parametrize("replay", [LINK, MATCH3], ids=["link", "match3"])


@every_replay
def test_the_same_moves_send_and_land_the_same_ice(replay):
    assert verify(replay) is None


@every_replay
def test_the_battle_has_growth_a_counter_and_both_kinds_of_knockout(replay):
    moves = [it for it in playback(replay.games[0], replay.settings).moves if it.exchange]
    grows_from_ms = replay.settings.rules.ice_limits.grows_from_ms
    assert any(it.exchange.made for it in moves if it.ms > grows_from_ms)
    assert any(it.exchange.cancelled for it in moves)
    in_own_move = {out.seat == it.seat for it in moves for out in it.exchange.meters if out.out}
    assert in_own_move == {True, False}


def test_the_limits_stay_where_a_small_change_would_not_show_in_these_games():
    assert astuple(LINK.settings.rules.ice_limits) == (2000, 6, 16, 22, 3000, 30_000, 60_000)
    assert astuple(MATCH3.settings.rules.ice_limits) == (2000, 6, 20, 32, 3000, 90_000, 20_000)

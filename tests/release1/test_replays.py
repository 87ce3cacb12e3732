"""Release 1's seeds deal the same boards, and its replays and their commitments still verify."""

import json

import pytest

from tests.release1.stores import RECORDED, recorded_ids, recorded_pairs
from tests.release1.surface.commands import deals, printed


def recorded(name):
    return RECORDED / "replays" / f"{name}.json"


def flaw_in(file):
    verdict = json.loads(printed("verify", str(file), "--json"))
    return None if verdict["valid"] else verdict["flaw"]


def test_a_seed_deals_the_same_board():
    assert deals() == recorded_pairs("deals")


@pytest.mark.parametrize("name", recorded_ids()["replays"])
def test_a_replay_verifies(name):
    assert flaw_in(recorded(name)) is None


@pytest.mark.parametrize("name", ["link-solo-resignation", "match3-solo-time-out"])
def test_an_unfinished_solo_game_verifies_only_as_release_1_judged_it(name, tmp_path):
    replay = json.loads(recorded(name).read_bytes())
    [game] = replay["games"]
    assert (replay["outcome"], game["outcome"]) == ("won", "won")
    replay["outcome"] = game["outcome"] = "ended"
    (changed := tmp_path / "changed.json").write_text(json.dumps(replay))
    assert flaw_in(changed) is not None

"""Rules versions are played side by side, and a new setting changes no old commitment."""

import json
from hashlib import sha256
from typing import get_args

import msgspec
import pytest

from tilerace_engine import Link, Match3, Settings
from tilerace_engine.games import AnyRules
from tilerace_engine.race.flaws import UnreadableReplay
from tilerace_engine.race.match import Match
from tilerace_engine.race.playback import playback
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay, read_replay
from tilerace_engine.race.settings import commitment
from tilerace_engine.race.verify import verify
from tilerace_engine.race.versions import RULES_VERSIONS, rules_version_for

TWO_PAIRS = Link(rows=1, columns=4, patterns=1)
QUICK = {"rows": 8, "columns": 6, "patterns": 12, "seconds": 90}
QUICK_AS_HASHED = (
    '{"first_to":1,"hints":0,"paced":true,"rules":{"around":false,"columns":6,"game":"link",'
    '"gravity":"none","map":"full","patterns":12,"rows":8,"seconds":90},"seats":2}'
)

# The fields that each class had when it was first released. Add a line for a new game, but never
# a field to a line: it would change old commitments, and older nodes would refuse it.
FIRST_FIELDS = {
    Settings: "rules seats first_to hints paced",
    Link: "game rows columns patterns map gravity around seconds",
    Match3: "game mode rows columns colours target moves seconds",
}


class LaterLink(Link, frozen=True, kw_only=True, tag="link"):
    ice: str = "no ice"


class LaterSettings(Settings, frozen=True):
    rules: LaterLink
    powers: bool = False
    freeze_ms: int = 3000


def solo_game(rules, version, moves, resigns=False, first_to=1):
    race = Race(Settings(rules, seats=1, first_to=first_to), "seed", rules_version=version)
    for turn in range(moves):
        race.play(0, *next(race.racers[0].board.moves()), 200 * turn)
    if resigns:
        race.resign(0, 200 * moves)
    return race.record()


def solo_replay(game, outcome):
    settings, wins = Settings(TWO_PAIRS, seats=1), [int(outcome == "won")]
    replay = Replay(1, "r", settings, False, [Entrant("Ada", False)], [game], wins, [1], outcome)
    return read_replay(msgspec.json.encode(replay).decode())


def test_only_a_solo_game_needs_version_2():
    needed = [rules_version_for(Settings(Link(), seats=seats)) for seats in range(1, 9)]
    assert needed == [2, 1, 1, 1, 1, 1, 1, 1]
    assert Race(Settings(Link(), seats=1), "seed").record().rules_version == 2


@pytest.mark.parametrize("version", [1, 2])
def test_the_commitment_hashes_the_games_version(version):
    expected = sha256(f"commitment:{version}:{QUICK_AS_HASHED}:abc".encode()).hexdigest()
    game = Race(Settings(Link(**QUICK)), "abc", rules_version=version).record()
    assert (game.rules_version, game.commitment) == (version, expected)


@pytest.mark.parametrize(
    ("rules", "moves", "resigns", "in_version_1", "in_version_2"),
    [
        pytest.param(TWO_PAIRS, 2, False, "won", "won", id="board cleared"),
        pytest.param(Match3(mode="sprint", target=10), 1, False, "won", "won", id="score reached"),
        pytest.param(Match3(mode="moves", moves=3), 3, False, "won", "won", id="all moves made"),
        pytest.param(Match3(mode="moves", moves=3), 2, False, "won", "ended", id="a move left"),
        pytest.param(Match3(mode="blitz"), 3, False, "won", "ended", id="no goal"),
        pytest.param(TWO_PAIRS, 1, False, "won", "ended", id="out of time"),
        pytest.param(TWO_PAIRS, 1, True, "won", "ended", id="resigned"),
        pytest.param(TWO_PAIRS, 0, True, "won", "ended", id="resigned at once"),
        pytest.param(TWO_PAIRS, 0, False, "void", "void", id="never moved"),
    ],
)
def test_a_solo_game_is_won_only_at_its_goal(rules, moves, resigns, in_version_1, in_version_2):
    outcomes = [solo_game(rules, version, moves, resigns).outcome for version in (1, 2)]
    assert outcomes == [in_version_1, in_version_2]


def test_version_2_plays_a_race_of_two_as_version_1_does():
    def game(version):
        race = Race(Settings(TWO_PAIRS), "seed", rules_version=version)
        race.play(1, (0, 0), (0, 1), 100)
        return msgspec.structs.replace(race.record(), rules_version=0, commitment="")

    assert game(2) == game(1)
    assert game(2).outcome == "won"


@pytest.mark.parametrize(
    ("moves_in_each_game", "outcome", "wins"),
    [
        ([2, 2], "won", 2),
        ([2, 1], "ended", 1),
        ([1, 2], "ended", 1),
        ([0, 1, 0, 1], "ended", 0),
        ([1, 0, 0], "void", 0),
    ],
)
def test_a_solo_series_has_first_to_games_that_are_not_void(moves_in_each_game, outcome, wins):
    match = Match(Settings(TWO_PAIRS, seats=1, first_to=2))
    for moves in moves_in_each_game:
        assert match.outcome() is None
        match.games.append(solo_game(TWO_PAIRS, 2, moves, first_to=2))
    assert (match.outcome(), match.wins(), match.places()) == (outcome, [wins], [1])


@pytest.mark.parametrize(("version", "right", "wrong"), [(1, "won", "ended"), (2, "ended", "won")])
def test_a_resigned_solo_game_is_verified_under_its_own_version(version, right, wrong):
    game = solo_game(TWO_PAIRS, version, moves=1, resigns=True)
    replay = solo_replay(game, right)
    assert verify(replay) is None
    assert [move.score for move in playback(game, replay.settings).moves] == [1]
    game.outcome = wrong
    assert f"the outcome should be {right}" in verify(solo_replay(game, wrong)).message


def test_a_game_cannot_be_relabelled_with_another_version():
    game = solo_game(TWO_PAIRS, 2, moves=1, resigns=True)
    game.rules_version, game.outcome = 1, "won"
    assert verify(solo_replay(game, "won")).code == "wrong_seed"


@pytest.mark.parametrize("version", [0, max(RULES_VERSIONS) + 1])
def test_an_unknown_version_is_neither_played_nor_verified(version):
    with pytest.raises(ValueError, match=f"rules version {version} is unknown"):
        solo_game(TWO_PAIRS, version, moves=2)
    game = solo_game(TWO_PAIRS, 2, moves=2)
    game.rules_version = version
    with pytest.raises(UnreadableReplay) as refused:
        verify(solo_replay(game, "won"))
    assert refused.value.flaw.code == "too_new"


def test_a_later_replay_is_too_new_even_if_its_settings_cannot_be_read():
    fields = msgspec.to_builtins(solo_replay(solo_game(TWO_PAIRS, 2, moves=2), "won"))
    fields["settings"]["unheard_of"] = True
    fields["games"][0]["rules_version"] = max(RULES_VERSIONS) + 1
    with pytest.raises(UnreadableReplay) as refused:
        read_replay(json.dumps(fields))
    assert refused.value.flaw.code == "too_new"


@pytest.mark.parametrize("kind", [Settings, *get_args(AnyRules)])
def test_default_settings_are_encoded_with_their_first_fields_and_no_others(kind):
    defaults = Settings(Link()) if kind is Settings else kind()
    encoded = msgspec.to_builtins(defaults)
    assert sorted(encoded) == sorted(FIRST_FIELDS[kind].split())


@pytest.mark.parametrize("kind", get_args(AnyRules))
def test_every_game_leaves_out_a_later_field_at_its_default(kind):
    tag = kind().game
    later = msgspec.defstruct("Later", [("freeze_ms", int, 3000)], bases=(kind,), tag=tag)
    decoded = msgspec.json.decode('{"freeze_ms": 3000}', type=later)
    assert msgspec.to_builtins(decoded) == msgspec.to_builtins(kind())


def test_a_later_field_at_its_default_is_neither_hashed_nor_encoded():
    spelled_out = {
        "rules": {"game": "link", "ice": "no ice", **QUICK},
        "powers": False,
        "freeze_ms": 3000,
    }
    old = Settings(Link(**QUICK))
    decoded = msgspec.json.decode(json.dumps(spelled_out), type=LaterSettings)
    for later in LaterSettings(LaterLink(**QUICK)), decoded:
        assert commitment("abc", later, 1) == commitment("abc", old, 1)
        assert msgspec.msgpack.encode(later) == msgspec.msgpack.encode(old)


def test_a_later_field_that_is_set_is_hashed_and_encoded():
    later = LaterSettings(LaterLink(**QUICK, ice="thin"), powers=True)
    hashed = QUICK_AS_HASHED.replace('"rules"', '"powers":true,"rules"')
    hashed = hashed.replace('"map"', '"ice":"thin","map"')
    assert commitment("abc", later, 2) == sha256(f"commitment:2:{hashed}:abc".encode()).hexdigest()
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(later), type=LaterSettings) == later

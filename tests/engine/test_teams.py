import msgspec
import pytest

from tests.engine.test_race import THREE_PAIRS, move
from tilerace_engine import BadInput, Match3, Settings
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay, read_replay
from tilerace_engine.race.verify import verify

SETTINGS = Settings(THREE_PAIRS, seats=4, teams=True)


def played(*movers, teams=(0, 0, 1, 1), settings=SETTINGS):
    """The seats move in this order, a second apart."""
    race = Race(settings, "seed", teams=teams)
    for turn, seat in enumerate(movers, 1):
        move(race, seat, 1000 * turn)
    return race


def explained(race, settings=SETTINGS):
    explanation = explain(race.record(), settings)
    return explanation.ending, [(it.team, it.score, it.ahead_by) for it in explanation.teams]


def replay_of(*games, first_to=1):
    match = Match(msgspec.structs.replace(SETTINGS, first_to=first_to))
    match.games += games
    players = [Entrant(name, False) for name in "ABCD"]
    result = match.wins(), match.places(), match.outcome()
    replay = Replay(1, "r", match.settings, False, players, match.games, *result)
    return read_replay(msgspec.json.encode(replay).decode())


@pytest.mark.parametrize("seats", [1, 2, 3, 5, 7])
def test_teams_need_two_equal_sides_of_two_to_four(seats):
    with pytest.raises(BadInput, match=f"4, 6 or 8 seats, not {seats}"):
        Settings(THREE_PAIRS, seats=seats, teams=True)


def test_the_larger_sum_beats_the_best_single_player():
    race = played(0, 0, 0, 2, 2, 3, 3)
    game = race.record()
    assert (game.scores, game.places, game.outcome) == ([3, 0, 2, 2], [2, 2, 1, 1], "won")
    assert explained(race) == ("time", [(1, 4, "score"), (0, 3, None)])


def test_the_game_goes_on_until_a_whole_team_has_reached_the_goal():
    race = played(0, 0, 0, 2, 2, 2, 3, 3, 1)
    assert race.ends_at > THREE_PAIRS.seconds * 1000
    move(race, 3, 9500)
    assert (race.ends_at, race.record().places) == (9501, [2, 2, 1, 1])
    assert explained(race) == ("goal", [(1, 6, "goal"), (0, 4, None)])


def test_of_equal_sums_the_one_reached_first_wins():
    assert explained(played(0, 2, 3, 1)) == ("time", [(1, 2, "earlier"), (0, 2, None)])


def test_a_team_keeps_the_points_of_a_player_who_resigns_until_all_have():
    race = played(0, 0, 2)
    race.resign(0, 4000)
    race.resign(3, 4500)
    assert race.record().places == [1, 1, 2, 2]
    race.resign(1, 5000)
    assert (race.ends_at, race.record().places) == (5000, [2, 2, 1, 1])
    assert explained(race) == ("resignation", [(1, 1, "stayed"), (0, 2, None)])


def test_a_team_game_of_moves_ends_when_all_are_made():
    settings = Settings(Match3(mode="moves", moves=1), seats=4, teams=True)
    race = played(0, 1, 2, 3, settings=settings)
    assert (race.ends_at, explained(race, settings)[0]) == (4000, "moves")


def test_teammates_share_the_wins_and_the_place_of_a_series():
    settings = msgspec.structs.replace(SETTINGS, first_to=2)
    games = [played(seat, teams=(0, 1, 1, 0), settings=settings).record() for seat in (0, 1, 3)]
    replay = replay_of(*games, first_to=2)
    assert (replay.wins, replay.places, verify(replay)) == ([2, 1, 1, 2], [1, 2, 2, 1], None)


@pytest.mark.parametrize(
    ("teams", "code"),
    [
        ((), "wrong_teams"),
        ((0, 1), "wrong_teams"),
        ((0, 0, 0, 1), "wrong_teams"),
        ((0, 1, 2, 2), "wrong_teams"),
        ((0, 1, 0, 1), "wrong_result"),
    ],
)
def test_verify_finds_changed_teams(teams, code):
    replay = replay_of(played(0, 1, 2).record())
    replay.games[0].teams = teams
    assert verify(replay).code == code

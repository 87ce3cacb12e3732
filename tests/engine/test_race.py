import pytest

from tilerace_engine import BadInput, IllegalMove, Link, Match3, Settings
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import Race

THREE_PAIRS = Link(rows=1, columns=6, patterns=1, seconds=10)


def race_of(rules, credits=(0, 0), **settings):
    return Race(Settings(rules, seats=len(credits), **settings), "seed", credits)


def move(race, seat, *times):
    for ms in times:
        race.play(seat, *next(race.racers[seat].board.moves()), ms)


def refusal(action, *arguments):
    with pytest.raises(IllegalMove) as refused:
        action(*arguments)
    return refused.value.reason


def test_first_to_clear_wins_and_the_others_rank_by_pairs():
    race = race_of(THREE_PAIRS, (0, 0, 0))
    move(race, 0, 100)
    move(race, 2, 200, 300)
    move(race, 1, 400, 500, 600)
    assert race.ends_at == 601
    assert (race.record().scores, race.record().places) == ([1, 3, 2], [3, 1, 2])
    assert refusal(move, race, 0, 601) == "too_late"


def test_equal_scores_rank_by_who_got_there_first():
    race = race_of(THREE_PAIRS)
    move(race, 1, 100)
    move(race, 0, 101)
    assert (race.record().places, race.ends_at) == ([2, 1], 10_001)


def test_equal_on_both_is_a_draw():
    race = race_of(THREE_PAIRS)
    move(race, 0, 100)
    move(race, 1, 100)
    assert (race.record().places, race.record().outcome) == ([1, 1], "drawn")


def test_a_game_in_which_nobody_moves_is_void():
    assert race_of(THREE_PAIRS).record().outcome == "void"


def test_a_leader_who_resigns_loses_at_once():
    race = race_of(THREE_PAIRS)
    move(race, 0, 100)
    race.resign(0, 200)
    assert (race.record().places, race.record().outcome, race.ends_at) == ([2, 1], "won", 200)


def test_the_others_race_on_after_one_of_three_resigns():
    race = race_of(THREE_PAIRS, (0, 0, 0))
    race.resign(1, 200)
    assert race.ends_at == 10_001
    assert refusal(move, race, 1, 300) == "not_racing"
    race.resign(0, 400)
    assert (race.record().places, race.ends_at) == ([2, 3, 1], 400)


def test_a_sprint_goes_to_the_first_past_the_target_and_not_to_the_higher_score():
    race = race_of(Match3(mode="sprint", target=10), (0, 200))
    move(race, 0, 1000)
    race.racers[0].score += 500
    move(race, 1, 1150)
    assert race.record().places == [2, 1]


def test_moves_mode_ends_when_everyone_has_used_theirs():
    race = race_of(Match3(mode="moves", moves=2, seconds=180))
    move(race, 0, 100, 200)
    assert refusal(move, race, 0, 300) == "not_racing"
    assert race.ends_at == 180_001
    move(race, 1, 400, 500)
    assert race.ends_at == 500


def test_the_deadline_waits_for_the_distant_player_only():
    race = race_of(Match3(seconds=1), (0, 200))
    assert race.ends_at == 1201
    assert refusal(move, race, 0, 1001) == "too_late"
    move(race, 1, 1200)
    assert race.racers[1].moves == 1


def test_the_pace_is_a_burst_of_sixteen_and_then_eight_a_second():
    race = race_of(Match3())
    move(race, 0, *[1000] * 16)
    assert race.may_move_at(0) == 1125
    assert refusal(move, race, 0, 1124) == "too_fast"
    move(race, 0, 1125, 1250)
    assert race.may_move_at(1) <= 0


def test_illegal_tries_count_against_the_pace():
    race = race_of(Match3())
    for _ in range(16):
        assert refusal(race.play_tiles, 0, 0, 9999, 0) == "no_tile"
    assert refusal(move, race, 0, 0) == "too_fast"


def test_a_room_may_lift_the_pace_limit():
    race = race_of(Match3(), paced=False)
    move(race, 0, *[0] * 40)
    assert race.racers[0].moves == 40


def test_a_move_follows_its_tiles_through_a_fall():
    race = race_of(Link(rows=4, columns=2, patterns=1, gravity="down"))
    race.play_tiles(0, 6, 7, 100)
    race.play_tiles(0, 0, 1, 200)
    assert (race.record().moves[1].a, race.record().moves[1].b) == ((1, 0), (1, 1))
    assert refusal(race.play_tiles, 0, 6, 7, 300) == "no_tile"


def series(results, first_to):
    """Each result is the winner's seat, `=` for a draw, or `-` for a void game."""
    match = Match(Settings(THREE_PAIRS, first_to=first_to))
    for result in results:
        assert match.outcome() is None
        race = race_of(THREE_PAIRS)
        for seat in {"0": [0], "1": [1], "=": [0, 1], "-": []}[result]:
            move(race, seat, 100)
        match.games.append(race.record())
    return match.outcome(), match.wins(), match.places()


@pytest.mark.parametrize(
    ("results", "first_to", "ending"),
    [
        ("1", 1, ("won", [0, 1], [2, 1])),
        ("010", 2, ("won", [2, 1], [1, 2])),
        ("-0-=-0", 2, ("won", [2, 0], [1, 2])),
        ("0--", 2, ("void", [1, 0], [1, 1])),
        ("=0==", 2, ("drawn", [1, 0], [1, 1])),
    ],
)
def test_a_match_always_ends(results, first_to, ending):
    assert series(results, first_to) == ending


@pytest.mark.parametrize("seats", [0, 201])
def test_a_room_seats_one_to_200(seats):
    with pytest.raises(BadInput, match="seats must be from 1 to 200"):
        Settings(Link(), seats=seats)

import json
from random import Random
from statistics import mean

import pytest

from tests.support.processes import complaint, tilerace
from tilerace_engine.errors import BadInput
from tilerace_engine.games import preset
from tilerace_engine.tournament import Estimate, Heats, Result, estimate, simulate
from tilerace_engine.tournament.heat_rules import places_and_points

ANNULLED = Result(None, forfeit=True)


def open_round(tournament, away=()):
    everyone = range(tournament.entrants)
    present = [entrant for entrant in everyone if entrant not in away]
    tournament.open_round(tournament.draw(tournament.standings(), present, everyone, everyone))
    return [fixture for fixture in tournament.playable() if fixture.section == "heat"]


def race(tournament, *order):
    """One round, in which these finish in that order, and nobody else moves."""
    for heat in open_round(tournament):
        places = (order.index(it) + 1 if it in order else None for it in heat.entrants)
        tournament.record_places(heat.id, tuple(places))


def table(tournament):
    return [(line.rank, line.entrant, line.points) for line in tournament.standings()]


def still_in(tournament):
    return [line.entrant for line in tournament.standings() if line.status == "playing"]


def test_points_fall_evenly_and_a_tie_shares_them():
    assert places_and_points({7: 1, 8: 2, 9: 2, 5: 4}) == {
        7: (1, 1000),
        8: (2, 550),
        9: (2, 550),
        5: (4, 100),
    }
    for size in 2, 9, 30, 199, 200:
        points = [it for _, it in places_and_points({n: n + 1 for n in range(size)}).values()]
        assert len(set(points)) == size
        assert mean(points) == pytest.approx(550, abs=0.5)


def test_points_add_up_the_later_round_breaks_a_tie_and_a_missed_round_gives_nothing():
    tournament = Heats(rounds=2).start(4)
    race(tournament, 0, 1, 2)
    assert tournament.admit() == 4
    race(tournament, 1, 4, 3)
    assert table(tournament) == [(1, 1, 1550), (2, 0, 1000), (3, 4, 550), (4, 3, 100), (5, 2, 100)]
    assert tournament.ending == "played_out"


def test_a_large_field_is_split_evenly_and_counts_only_when_every_room_is_done():
    tournament = Heats(seats=10).start(23)
    heats = open_round(tournament, away=[0, 1])
    assert sorted(len(heat.sides) for heat in heats) == [7, 8, 8]
    assert [heat.sides[:2] for heat in heats] == [(2, 7), (3, 6), (4, 5)]
    tournament.record_places("H1-1", tuple(range(1, len(heats[0].sides) + 1)))
    assert not any(line.points for line in tournament.standings())


def test_those_who_are_away_add_no_room_and_an_empty_class_gets_no_round():
    tournament = Heats(seats=10).start(50)
    standings = tournament.standings()
    assert tournament.draw(standings, (), range(50), ()) is None
    draw = tournament.draw(standings, range(42, 50), range(50), ())
    assert draw.heats == ((*range(42, 50), 0, 1),)


def test_in_a_knockout_those_who_are_out_play_along_and_nobody_waits_for_them():
    tournament = Heats(knockout=True).start(9)
    race(tournament, *range(9))
    assert still_in(tournament) == [0, 1, 2, 3, 4]
    race(tournament, 4, 3, 2, 1, 0)
    friendly = tournament.fixtures["P2-1"]
    assert (friendly.sides, friendly.state) == ((5, 6, 7, 8), "cancelled")
    race(tournament, 2, 3, 4)
    assert [line.entrant for line in tournament.standings()] == [2, 3, 4, 1, 0, 5, 6, 7, 8]
    assert tournament.ending == "played_out"


def test_a_latecomer_or_someone_who_missed_a_round_joins_the_next_but_not_the_final():
    tournament = Heats(knockout=True).start(9)
    race(tournament, *range(1, 9))
    tournament.admit()
    race(tournament, 9, 0, 1, 2, 3, 4)
    tournament.admit()
    [final] = open_round(tournament)
    assert (final.sides, final.last_rounds) == ((9, 0, 1), True)
    assert {5, 10} < set(tournament.fixtures["P3-1"].sides)
    assert tournament.why_closed() == "the last round has begun"


def test_missing_a_round_gains_no_rank_and_someone_who_comes_back_can_still_win():
    tournament = Heats(rounds=4, knockout=True).start(9)
    race(tournament, *range(7))
    assert still_in(tournament) == [0, 1, 2, 3, 4, 5, 7, 8]
    race(tournament, 7, 0, 1, 2, 3, 8, 4)
    race(tournament, 7, 0, 1, 2, 5, 3)
    race(tournament, 7, 0, 1)
    # 8 missed the first round and 5 the second, and both went out in the next.
    assert [line.entrant for line in tournament.standings()] == [7, 0, 1, 2, 3, 4, 5, 6, 8]


def test_nobody_has_missed_a_round_that_was_annulled():
    tournament = Heats(rounds=4, knockout=True).start(9)
    race(tournament, *range(9))
    race(tournament, *range(6))
    tournament.correct("H2-1", ANNULLED)
    race(tournament, *reversed(range(6)))
    assert [line.entrant for line in tournament.standings()] == [5, 4, 3, 2, 1, 0, 6, 7, 8]


def test_a_disqualification_moves_everyone_up_and_lets_the_next_go_on():
    tournament = Heats(rounds=2, knockout=True).start(5)
    race(tournament, *range(5))
    assert still_in(tournament) == [0, 1]
    tournament.disqualify(0)
    assert still_in(tournament) == [1, 2]
    assert table(tournament) == [(1, 1, 1000), (2, 2, 700), (3, 3, 400), (4, 4, 100), (None, 0, 0)]


def test_a_heat_that_is_raced_again_takes_back_later_rounds_and_an_annulled_one_does_not():
    tournament = Heats().start(2)
    race(tournament, 0, 1)
    race(tournament, 1, 0)
    assert tournament.would_undo("H1-1", ANNULLED) == []
    tournament.correct("H1-1", ANNULLED)
    assert table(tournament) == [(1, 1, 1000), (2, 0, 100)]
    with pytest.raises(BadInput, match="annul it"):
        tournament.correct("H1-1", Result(0))
    assert [heat.id for heat in tournament.would_undo("H1-1", None)] == ["H2-1"]
    tournament.correct("H1-1", None)
    assert (tournament.round, list(tournament.fixtures)) == (1, ["H1-1"])


@pytest.mark.parametrize("knockout", [False, True])
def test_the_plan_agrees_with_playing_it_out(knockout):
    for entrants, seats in [*((n, 9) for n in range(6, 60)), (201, 200), (900, 9), (5000, 200)]:
        chosen = Heats(rounds=1 + entrants % 5, knockout=knockout, seats=seats)
        rounds = simulate(chosen, entrants)
        assert chosen.size(entrants)[:2] == (len(rounds), sum(map(len, rounds)))
        fields = [sum(len(heat.sides) for heat in heats) for heats in rounds]
        if knockout:
            assert fields == sorted(set(fields), reverse=True)
            assert fields[-1] >= 2
        else:
            assert set(fields) == {entrants}


def test_heats_end_whatever_happens_and_nobody_is_in_two_rooms():
    random = Random(17)
    for _ in range(150):
        chosen = Heats(rounds=random.randint(1, 4), knockout=random.random() < 0.6, seats=9)
        tournament = chosen.start(random.randint(5, 40))
        for step in range(500):
            if step < 12 and random.random() < 0.5:
                disrupt(tournament, random)
            if tournament.finished:
                break
            if tournament.is_between_rounds:
                open_round(tournament, away=random.sample(range(tournament.entrants), 2))
            seated = [it for fixture in tournament.playable() for it in fixture.sides]
            assert len(seated) == len(set(seated))
            heat = random.choice(tournament.playable())
            places = tuple(random.choice([None, *range(1, 12)]) for _ in heat.sides)
            tournament.record_places(heat.id, places)
        assert tournament.finished
        assert not tournament.playable()


def disrupt(tournament, random):
    entrant = random.randrange(tournament.entrants)
    heat = random.choice([*tournament.fixtures, "none"])
    name, *arguments = random.choice(
        [
            ("admit",),
            ("withdraw", entrant),
            ("disqualify", entrant),
            ("reinstate", entrant),
            ("correct", heat, None),
            ("correct", heat, ANNULLED),
        ]
    )
    before = dict(tournament.fixtures), tournament.standings()
    try:
        getattr(tournament, name)(*arguments)
    except BadInput:
        assert (tournament.fixtures, tournament.standings()) == before


def test_the_time_is_the_races_and_the_breaks():
    # Three races of 60 + 6 s and two breaks, and up to 8 s more for each if someone is away.
    assert estimate(Heats(), 450, preset("match3")) == Estimate(3, 9, 238, 262)
    with pytest.raises(BadInput, match="cannot be battles"):
        estimate(Heats(), 30, preset("match3", "battle"))


def test_the_command_tells_the_rounds_and_the_time():
    done = tilerace("plan", "heats", "--entrants=30", "--knockout", "--preset=blitz", "--json")
    plan = json.loads(done.stdout)
    assert plan["rounds"] == [[[*range(1, last + 1)]] for last in (30, 12, 5)]
    assert plan["typical_seconds"] == 238
    assert "add rounds" in complaint(tilerace("plan", "heats", "--entrants=30", "--first-to=2"))

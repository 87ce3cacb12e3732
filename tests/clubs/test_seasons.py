"""The season's table, and the reports that it is made from."""

from itertools import permutations

from msgspec.structs import replace

from tilerace.clubs import season_table, seasons
from tilerace.clubs.club import MOST_IN_A_SEASON, MOST_SEASONS, Club, Season
from tilerace.domain.clubs import Place, TournamentReport

NAMES = dict(enumerate(["Ann", "Bo", "Cy", "Di"]))


def report(key, version, *ranks, phase="finished"):
    places = {member: Place(it, ranks.count(it)) for member, it in enumerate(ranks) if it}
    return TournamentReport(key, version, "Cup", 0, phase, places)


def told(*reports, club=None):
    club, results = club or Club(seasons=(Season(1),)), seasons.Results()
    for each in reports:
        club, results = seasons.with_report(club, each, ()), seasons.with_result(results, each)
    return club, results


def table(*reports, **scoring):
    club, results = told(*reports)
    season = replace(club.seasons[-1], **scoring)
    lines = season_table.table(season, season_table.in_order(season, results), NAMES)
    return [(line.rank, line.name, line.points) for line in lines]


def test_those_who_tie_share_the_points_of_the_places_that_they_fill():
    assert table(report("a", 1, 1, 2, 2, 2), points=(10, 6, 3)) == [
        (1, "Ann", 10),
        *((2, name, 4) for name in ("Bo", "Cy", "Di")),
    ]


def test_only_the_best_results_count_and_equal_totals_share_a_rank():
    weeks = report("a", 1, 1, 2, 3, None), report("b", 1, 3, 1, 2, None), report("c", 1, 2, 4, 3, 1)
    assert table(*weeks) == [(1, "Ann", 24), (2, "Bo", 23), (3, "Cy", 20), (4, "Di", 10)]
    assert table(*weeks, best=2) == [(1, "Ann", 18), (1, "Bo", 18), (3, "Cy", 14), (4, "Di", 10)]
    assert table(*weeks, best=1, left_out=("c",))[2:] == [(3, "Cy", 8), (4, "Di", 0)]


def test_the_latest_report_stands_in_whatever_order_and_however_often_they_come():
    played, corrected = report("a", 5, 1, 2), report("a", 9, 2, 1)
    reopened = report("a", 7, phase="running")
    for order in permutations([played, reopened, corrected, played]):
        assert table(*order) == [(1, "Bo", 10), (2, "Ann", 8)]
    for order in permutations([played, corrected, report("a", 10, phase="deleted")]):
        assert table(*order) == []


def test_a_correction_goes_to_the_season_in_which_the_tournament_first_finished():
    club = seasons.start(told(report("a", 1, 1, 2))[0])
    club, _ = told(report("a", 2, 2, 1), report("b", 1, 1, 2), club=club)
    assert [season.tournaments for season in club.seasons] == [("a",), ("b",)]


def test_a_deleted_seasons_tournament_does_not_come_back_in_the_next():
    club = seasons.start(told(report("a", 1, 1, 2))[0])
    club = seasons.delete(club, 1)
    club, _ = told(report("a", 2, phase="running"), report("a", 3, 2, 1), club=club)
    assert [season.tournaments for season in club.seasons] == [()]


def test_a_full_season_is_followed_by_a_new_one_and_the_oldest_makes_way():
    club = Club(seasons=tuple(Season(number, best=3) for number in range(1, MOST_SEASONS + 1)))
    club, _ = told(*(report(str(n), 1, 1) for n in range(MOST_IN_A_SEASON + 1)), club=club)
    assert (len(club.seasons), club.seasons[0].number) == (MOST_SEASONS, 2)
    assert club.seasons[-1] == Season(MOST_SEASONS + 1, best=3, tournaments=("60",))

"""Changes to a club's seasons, by its hosts and by its tournaments' reports."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from tilerace.clubs.club import MOST_IN_A_SEASON, MOST_SEASONS, Club, OpenTournament, Season
from tilerace.domain.clubs import Place, TournamentReport
from tilerace.domain.names import clean_name
from tilerace.domain.refusal import Refusal

_LONGEST_NAME = 40


class Result(Struct, frozen=True):
    version: int
    name: str
    at: int
    places: dict[int, Place]
    """By member. Empty while a correction has the tournament running again."""


class Results(Struct, frozen=True):
    """A season's. They are a record of their own, since they are large and seldom needed."""

    by_tournament: dict[str, Result] = {}


def start(club: Club, name: str = "") -> Club:
    if len(club.seasons) >= MOST_SEASONS:
        raise Refusal("club_full", f"a club keeps {MOST_SEASONS} seasons: delete one first")
    return _with_next(club, _clean(name))


def edit(club: Club, number: int, name: str, points: list[int], best: int | None) -> Club:
    season = _require_season(club, number)
    if points != sorted(points, reverse=True):
        raise Refusal("bad_settings", "no place may have more points than the one before it")
    return _with(club, replace(season, name=_clean(name), points=tuple(points), best=best))


def count(club: Club, number: int, tournament_id: str, counts: bool) -> Club:
    season = _require_season(club, number)
    others = set(season.left_out) - {tournament_id}
    left_out = others if counts else others | {tournament_id}
    in_season = tuple(it for it in season.tournaments if it in left_out)
    return _with(club, replace(season, left_out=in_season))


def delete(club: Club, number: int) -> Club:
    if _require_season(club, number) is club.seasons[-1]:
        raise Refusal("not_now", "start a new season before you delete this one")
    return replace(club, seasons=tuple(it for it in club.seasons if it.number != number))


def with_report(club: Club, report: TournamentReport, closed: Collection[str]) -> Club:
    """`closed` has those of the club's tournaments whose logs have closed."""
    last = club.tournaments.get(report.id)
    if report.id in closed or (last is not None and last.version >= report.version):
        return club
    still_open = {key: it for key, it in club.tournaments.items() if key not in closed}
    had_finished, is_finished = last is not None and last.has_finished, report.phase == "finished"
    latest = OpenTournament(
        report.version, report.name, report.at, report.phase, had_finished or is_finished
    )
    club = replace(club, tournaments={**still_open, report.id: latest})
    if report.phase == "deleted":
        return without_tournament(club, report.id)
    if report.phase != "signup" and club.weekly:
        club = replace(club, weekly=replace(club.weekly, unplayed=0))
    if had_finished or not is_finished:
        return club
    if len(club.seasons[-1].tournaments) >= MOST_IN_A_SEASON:
        club = _with_next(club)
    current = club.seasons[-1]
    return _with(club, replace(current, tournaments=(*current.tournaments, report.id)))


def without_tournament(club: Club, tournament_id: str) -> Club:
    if (season := club.season_of(tournament_id)) is None:
        return club
    tournaments = tuple(it for it in season.tournaments if it != tournament_id)
    left_out = tuple(it for it in season.left_out if it != tournament_id)
    return _with(club, replace(season, tournaments=tournaments, left_out=left_out))


def with_result(results: Results, report: TournamentReport) -> Results:
    last = results.by_tournament.get(report.id)
    if last is not None and last.version >= report.version:
        return results
    result = Result(report.version, report.name, report.at or 0, report.places)
    return Results({**results.by_tournament, report.id: result})


def without_result(results: Results, tournament_id: str) -> Results:
    return Results({key: it for key, it in results.by_tournament.items() if key != tournament_id})


def _with_next(club: Club, name: str = "") -> Club:
    """It scores as the last one did. The oldest makes way, if there are too many."""
    last = club.seasons[-1]
    season = Season(last.number + 1, name, last.points, last.best)
    return replace(club, seasons=(*club.seasons, season)[-MOST_SEASONS:])


def _require_season(club: Club, number: int) -> Season:
    for season in club.seasons:
        if season.number == number:
            return season
    raise Refusal("no_such_club", "this club has no such season")


def _with(club: Club, changed: Season) -> Club:
    seasons = tuple(changed if it.number == changed.number else it for it in club.seasons)
    return replace(club, seasons=seasons)


def _clean(name: str) -> str:
    """A season needs no name."""
    return name.strip() and clean_name(name, _LONGEST_NAME, "a season's name")

"""Which tournaments a season has, their places, and the table that follows from them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tilerace.clubs.club import MOST_IN_A_SEASON, MOST_SEASONS, Club, OpenTournament, Season
from tilerace.domain.clubs import Place, TournamentReport
from tilerace.domain.refusal import Refusal
from tilerace.protocol.club_replies import SeasonLine, SeasonScore


class Result(Struct, frozen=True):
    version: int
    name: str
    at: int
    places: dict[int, Place]
    """By member. Empty while a correction has the tournament running again."""


class Results(Struct, frozen=True):
    """A season's. They are a record of their own, since they are large and seldom needed."""

    by_tournament: dict[str, Result] = {}


def start_season(club: Club, name: str = "") -> Club:
    """It scores as the last one did. The oldest makes way, if there are too many."""
    last = club.seasons[-1]
    season = Season(last.number + 1, name, last.points, last.best)
    return replace(club, seasons=(*club.seasons, season)[-MOST_SEASONS:])


def require_season(club: Club, number: int) -> Season:
    for season in club.seasons:
        if season.number == number:
            return season
    raise Refusal("no_such_club", "this club has no such season")


def with_season(club: Club, changed: Season) -> Club:
    seasons = tuple(changed if it.number == changed.number else it for it in club.seasons)
    return replace(club, seasons=seasons)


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
        club = start_season(club)
    current = club.seasons[-1]
    return with_season(club, replace(current, tournaments=(*current.tournaments, report.id)))


def without_tournament(club: Club, tournament_id: str) -> Club:
    if (season := club.season_of(tournament_id)) is None:
        return club
    tournaments = tuple(it for it in season.tournaments if it != tournament_id)
    left_out = tuple(it for it in season.left_out if it != tournament_id)
    return with_season(club, replace(season, tournaments=tournaments, left_out=left_out))


def with_result(results: Results, report: TournamentReport) -> Results:
    last = results.by_tournament.get(report.id)
    if last is not None and last.version >= report.version:
        return results
    result = Result(report.version, report.name, report.at or 0, report.places)
    return Results({**results.by_tournament, report.id: result})


def without_result(results: Results, tournament_id: str) -> Results:
    return Results({key: it for key, it in results.by_tournament.items() if key != tournament_id})


def in_order(season: Season, results: Results) -> list[tuple[str, Result]]:
    """The earliest first."""
    known = [it for it in results.by_tournament.items() if it[0] in season.tournaments]
    return sorted(known, key=lambda it: it[1].at)


def table(
    season: Season, results: Sequence[tuple[str, Result]], names: Mapping[int, str]
) -> list[SeasonLine]:
    """A line for each of these members who has a place. Points are added up in hundredths."""
    earned = defaultdict[int, dict[str, tuple[int, int]]](dict)
    for tournament_id, result in results:
        for member, place in result.places.items():
            if member in names:
                earned[member][tournament_id] = place.rank, _hundredths(season.points, place)
    lines = []
    for member, own in earned.items():
        eligible = [it for it in own if it not in season.left_out]
        counted = set(sorted(eligible, key=lambda it: -own[it][1])[: season.best])
        scores = [
            SeasonScore(own[key][0], own[key][1] / 100, key in counted) if key in own else None
            for key, _ in results
        ]
        points = sum(own[it][1] for it in counted) / 100
        lines.append(SeasonLine(0, member, names[member], points, scores))
    lines.sort(key=lambda line: (-line.points, line.member))
    rank_of: dict[float, int] = {}
    for position, line in enumerate(lines, 1):
        line.rank = rank_of.setdefault(line.points, position)
    return lines


def _hundredths(points: Sequence[int], place: Place) -> int:
    """Those who tie share the points of the places that they fill."""
    listed = points[place.rank - 1 : place.rank - 1 + place.tied]
    return round(100 * (sum(listed) + points[-1] * (place.tied - len(listed))) / place.tied)

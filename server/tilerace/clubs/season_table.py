"""A season's table and its CSV file. A large one is slow, so a job process may run these."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec

from tilerace.clubs.club import Season
from tilerace.clubs.seasons import Result, Results
from tilerace.domain.clubs import Place
from tilerace.domain.spreadsheet_text import spreadsheet
from tilerace.protocol.replies.club import PastTournament, SeasonLine, SeasonScore, SeasonTable


def tabulate(
    season: Season, record: bytes, names: dict[int, str]
) -> tuple[list[PastTournament], bytes]:
    """The season's tournaments, and its lines as JSON, which is quick to pass between processes."""
    results = msgspec.msgpack.decode(record, type=Results) if record else Results()
    played = in_order(season, results)
    events = [PastTournament(key, it.name, it.at, key not in season.left_out) for key, it in played]
    return events, msgspec.json.encode(table(season, played, names))


def season_csv(encoded: bytes, zone: str) -> bytes:
    """A tournament has two columns: the place, and the points that count for the season."""
    table = msgspec.json.decode(encoded, type=SeasonTable)
    header = ["rank", "name", "points"]
    for event in table.events:
        # With its time, since a tournament that is run again keeps its name.
        label = f"{datetime.fromtimestamp(event.at, ZoneInfo(zone)):%Y-%m-%d %H:%M} {event.name}"
        header += f"place: {label}", f"points: {label}"
    lines: list[list[object]] = [[*header]]
    for line in table.lines:
        lines.append(cells := [line.rank, line.name, line.points])
        for score in line.scores:
            cells += score and score.place, score.points if score and score.counts else None
    return spreadsheet(lines)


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

"""A tournament's standings and matches as CSV. Heats have columns of their own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tilerace.domain.spreadsheet_text import spreadsheet
from tilerace.protocol.replies.api import TournamentResults
from tilerace.protocol.tournament_views import Contestant, MatchRow, StandingRow, TournamentView
from tilerace_engine.tournament import Heats


def standings(results: TournamentResults) -> bytes:
    is_heats = isinstance(results.event.format, Heats)
    return spreadsheet(_standings_by_round(results) if is_heats else _standings(results))


def matches(results: TournamentResults) -> bytes:
    if isinstance(results.event.format, Heats):
        return spreadsheet(_placings(results))
    columns = "match section group round state first second first_games second_games"
    header = [*columns.split(), "winner", "forfeit", "room", "bye"]
    return spreadsheet([header, *map(_match_line, results.matches)])


def _standings(results: TournamentResults) -> Iterator[list[object]]:
    columns = "rank name seed status points wins draws losses group group_rank".split()
    tiebreaks = dict.fromkeys(name for row in results.standings for name in row.tiebreaks)
    yield [*columns, *tiebreaks]
    for row in results.standings:
        cells = [_standing_cell(results.event, row, name) for name in columns]
        yield [*cells, *map(row.tiebreaks.get, tiebreaks)]


def _standing_cell(tournament: TournamentView, row: StandingRow, column: str) -> object:
    """Nobody is still `playing` in a tournament that has finished."""
    if column == "status" and row.annulled:
        return "annulled"
    if (column, row.status, tournament.phase) != ("status", "playing", "finished"):
        return getattr(row, column)
    is_alone_first = row.rank == 1 and [it.rank for it in tournament.leaders].count(1) == 1
    return "champion" if is_alone_first else "finished"


def _standings_by_round(results: TournamentResults) -> Iterator[list[object]]:
    columns = "rank name seed status points wins".split()
    rounds = max((len(row.placings) for row in results.standings), default=0)
    yield [*columns, *(f"round_{number + 1}" for number in range(rounds))]
    for row in results.standings:
        cells = [_standing_cell(results.event, row, name) for name in columns]
        yield [*cells, *(placing and placing.points for placing in row.placings)]


def _placings(results: TournamentResults) -> Iterator[Sequence[object]]:
    """A line for each racer of each heat that counts."""
    yield ["match", "round", "place", "name", "points", "room"]
    racers = defaultdict[str, list[tuple[int, str, int]]](list)
    for row in results.standings:
        for placing in filter(None, row.placings):
            racers[placing.heat].append((placing.place, row.name, placing.points))
    for heat in results.matches:
        yield from ([heat.key, heat.round, *it, heat.room] for it in sorted(racers[heat.key]))


def _match_line(row: MatchRow) -> list[object]:
    names = [side.name if isinstance(side, Contestant) else None for side in row.sides]
    games = row.result.games if row.result else (None, None)
    winner = None if row.winner is None else names[row.winner]
    forfeit = "yes" if row.result and row.result.forfeit else None
    bye = "yes" if "nobody" in row.sides and winner else None
    place = row.key, row.section, row.group, row.round, "annulled" if row.annulled else row.state
    return [*place, *names, *games, winner, forfeit, row.room, bye]

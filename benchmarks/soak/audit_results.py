"""Compares the results that players were told with their histories, ratings and tournaments."""

from collections import Counter
from collections.abc import Mapping, Sequence

from benchmarks.soak.audit import Damage
from benchmarks.soak.players import Ending, PlayerRecord
from tilerace.protocol.replies.api import Profile, Result, TournamentResults
from tilerace.protocol.replies.history import HistoryRow
from tilerace.protocol.tournament_views import Contestant


def audit_history(
    records: Sequence[PlayerRecord], rows: Sequence[HistoryRow], damage: Damage
) -> None:
    """The records are all of one guest's, and few enough for one page."""
    told = Counter((room, it.result) for room, it in _decided(records).items())
    listed = Counter((row.room, row.result) for row in rows)
    damage.results_lost += (told - listed).total()
    damage.results_counted_twice += (listed - told).total()


def audit_ratings(records: Sequence[PlayerRecord], profile: Profile, damage: Damage) -> None:
    """The records are all of one guest's, in one queue."""
    rated = {room: it.rating for room, it in _decided(records).items() if it.rating is not None}
    told, listed = Counter(rated.keys()), Counter(match.room for match in profile.history)
    counted = sum(career.games for career in profile.games.values())
    damage.ratings_lost += max((told - listed).total(), len(rated) - counted)
    damage.ratings_applied_twice += max((listed - told).total(), counted - len(rated))
    kept = [career.rating.value for career in profile.games.values()]
    damage.guests_with_another_rating += kept != list(rated.values())[-1:]


def audit_tournament(
    records: Mapping[str, Sequence[PlayerRecord]], results: TournamentResults, damage: Damage
) -> None:
    """The records are by entrant's name. Everyone came, so no match may be a forfeit."""
    endings = {name: _decided(theirs) for name, theirs in records.items()}
    told = Counter(
        (name, room, it.games_won) for name in endings for room, it in endings[name].items()
    )
    listed = Counter(
        (side.name, match.room or "", games)
        for match in results.matches
        if match.result is not None
        for side, games in zip(match.sides, match.result.games, strict=True)
        if isinstance(side, Contestant)
    )
    told_totals = Counter((name, it.result) for name in endings for it in endings[name].values())
    totals = Counter[tuple[str, Result | None]]()
    for row in results.standings:
        totals[row.name, "won"] = row.wins
        totals[row.name, "drawn"] = row.draws
        totals[row.name, "lost"] = row.losses
    damage.results_lost += max((told - listed).total(), (told_totals - totals).total())
    damage.results_counted_twice += max((listed - told).total(), (totals - told_totals).total())


def _decided(records: Sequence[PlayerRecord]) -> dict[str, Ending]:
    return {it.room: it.ending for it in records if it.ending and it.ending.result}

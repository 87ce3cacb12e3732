"""Converts a tournament's terms, entrants, standings, matches and activity to wire types."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from tilerace.protocol.tournament_views import (
    Contestant,
    EntrantRow,
    Heat,
    LogRow,
    MatchRow,
    MatchState,
    StandingRow,
    Terms,
)
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import TournamentState
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace_engine.tournament import Fixture, Side, Standing
from tilerace_engine.tournament.heats import HeatsTournament

_COUNTDOWN_S = 6
_SHOWN_OF_A_HEAT = 3
_JOIN_S = 10
"""An estimate of how long players take to get to their room."""


class TransientState(NamedTuple):
    """What rows show besides the state. Control owns and updates it; views only read it."""

    presence: PresenceTracker
    deadlines: Mapping[str, int]
    """When the absent players of each waiting match forfeit, as a Unix time."""
    unopened: Container[str]
    """Rooms that may not exist yet, so nobody is sent to them."""
    too_late: Container[str] = ()
    """An arena's rooms that were still playing at its deadline."""
    next_round_at: Callable[[], int | None] = lambda: None
    """When the break between two rounds of heats ends."""


def terms_view(state: TournamentState) -> Terms:
    return Terms(**asdict(state.terms))


def log_row(state: TournamentState, position: int) -> LogRow:
    at, kind, names, by, match, result, text, amount = state.activity[position]
    return LogRow(str(position), at, by, kind, names, match, result, text, amount)


def entrant_row(entrant: Entrant, presence: PresenceTracker) -> EntrantRow:
    return EntrantRow(
        key=str(entrant.number),
        entrant=entrant.number,
        name=entrant.name,
        bot=entrant.is_bot,
        claimed=entrant.guest is not None or entrant.level is not None,
        checked_in=entrant.checked_in,
        here=presence.is_here(entrant),
        seed=None if entrant.seed is None else entrant.seed + 1,
        status=entrant.status,
        annulled=entrant.annulled,
        member=entrant.member is not None,
    )


def standing_row(state: TournamentState, line: Standing) -> StandingRow:
    entrant = state.entrants.by_seed[line.entrant]
    return StandingRow(
        key=str(entrant.number),
        entrant=entrant.number,
        name=entrant.name,
        bot=entrant.is_bot,
        seed=line.entrant + 1,
        rank=line.rank,
        status=line.status,
        points=line.points,
        wins=line.wins,
        draws=line.draws,
        losses=line.losses,
        tiebreaks=line.tiebreaks,
        group=line.group,
        group_rank=line.group_rank,
        streak=line.streak,
        annulled=line.annulled,
        placings=line.placings,
    )


def match_row(state: TournamentState, fixture: Fixture, transient: TransientState) -> MatchRow:
    matches, by_seed = state.started(), state.entrants.by_seed
    first_to = state.terms.first_to_in(fixture.last_rounds)
    assignment = matches.live.get(fixture.id) or matches.played.get(fixture.id)
    shown, absent, deadline = _match_state(matches, fixture, transient), [], None
    if shown == "waiting" and not fixture.is_race:
        entrants = enumerate(state.entrants_of(fixture))
        absent = [side for side, entrant in entrants if not transient.presence.is_here(entrant)]
        deadline = transient.deadlines.get(fixture.id)
    elif shown == "live" and assignment is not None:
        game_s = state.terms.rules.seconds + _COUNTDOWN_S
        deadline = assignment.at + _JOIN_S + (2 * first_to - 1) * game_s + state.terms.delay_s
    sides, heat = _heat(state.heats, fixture) if state.heats else (fixture.sides, None)
    return MatchRow(
        key=fixture.id,
        section=fixture.section,
        group=fixture.group,
        round=fixture.round,
        position=fixture.position,
        sides=[
            side
            if isinstance(side, str)
            else Contestant(by_seed[side].number, by_seed[side].name, side + 1)
            for side in sides
        ],
        feeds=fixture.feeds,
        state=shown,
        first_to=first_to,
        absent=absent,
        deadline=deadline,
        room=assignment.room if assignment is not None and shown != "waiting" else None,
        result=fixture.result,
        winner=None if fixture.winner is None else fixture.sides.index(fixture.winner),
        automatic=fixture.automatic,
        annulled=fixture.group is not None
        and not matches.tournament.annulled.isdisjoint(fixture.sides),
        heat=heat,
    )


def _heat(heats: HeatsTournament, fixture: Fixture) -> tuple[Sequence[Side], Heat]:
    """Each racer is sent their heat's row, so its sides are only the first few."""
    placings = heats.placings_in(fixture)
    shown = sorted(placings, key=lambda seed: placings[seed].place)[:_SHOWN_OF_A_HEAT]
    places = [placings[seed].place for seed in shown]
    return shown, Heat(len(fixture.sides), fixture.advance, fixture.last_rounds, places)


def _match_state(matches: Matches, fixture: Fixture, transient: TransientState) -> MatchState:
    if fixture.state == "waiting":
        return "pending"
    if fixture.state != "ready":
        return fixture.state
    assignment = matches.live.get(fixture.id)
    if assignment is not None and assignment.room not in transient.unopened:
        return "live"
    return "referred" if matches.is_referred(fixture) else "waiting"

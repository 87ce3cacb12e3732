"""A tournament's entrants, standings and matches, as the rows that leave it."""

from tilerace.protocol.event_views import Contestant, EntrantRow, MatchRow, MatchState, StandingRow
from tilerace.tournaments.draw import Draw
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.state import EventState
from tilerace.tournaments.turnout import Turnout
from tilerace_engine.tournament import Fixture, Standing

_COUNTDOWN_S = 6
_CALL_S = 10


def entrant_row(entrant: Entrant, turnout: Turnout) -> EntrantRow:
    return EntrantRow(
        key=str(entrant.number),
        entrant=entrant.number,
        name=entrant.name,
        bot=entrant.is_bot,
        claimed=entrant.guest is not None or entrant.level is not None,
        checked_in=entrant.checked_in,
        here=turnout.is_here(entrant),
        seed=None if entrant.seed is None else entrant.seed + 1,
        status=entrant.status,
    )


def standing_row(state: EventState, line: Standing) -> StandingRow:
    entrant = state.field.by_seed[line.entrant]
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
    )


def match_row(state: EventState, fixture: Fixture, turnout: Turnout) -> MatchRow:
    draw, by_seed = state.started(), state.field.by_seed
    first_to = state.terms.first_to_in(fixture.last_rounds)
    call = draw.live.get(fixture.id) or draw.played.get(fixture.id)
    stage, absent, deadline = _stage(draw, fixture, turnout), [], None
    if stage == "waiting":
        entrants = enumerate(state.entrants_of(fixture))
        absent = [side for side, entrant in entrants if not turnout.is_here(entrant)]
        deadline = turnout.deadlines.get(fixture.id)
    elif stage == "live" and call is not None:
        game_s = state.terms.rules.seconds + _COUNTDOWN_S
        deadline = call.at + _CALL_S + (2 * first_to - 1) * game_s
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
            for side in fixture.sides
        ],
        feeds=fixture.feeds,
        state=stage,
        first_to=first_to,
        absent=absent,
        deadline=deadline,
        room=call.room if call is not None and stage != "waiting" else None,
        result=fixture.result,
        winner=None if fixture.winner is None else fixture.sides.index(fixture.winner),
        automatic=fixture.automatic,
    )


def _stage(draw: Draw, fixture: Fixture, turnout: Turnout) -> MatchState:
    if fixture.state == "waiting":
        return "pending"
    if fixture.state != "ready":
        return fixture.state
    if (call := draw.live.get(fixture.id)) is not None and call.room not in turnout.unopened:
        return "live"
    return "referred" if draw.is_referred(fixture) else "waiting"

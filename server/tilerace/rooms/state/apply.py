"""How each fact changes a room. Live play and recovery run the same code."""

from collections.abc import Iterator, Sequence

from tilerace.domain.levels import TooNew
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import Game, MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.match import Match
from tilerace_engine.race.versions import RULES_VERSIONS


def apply(state: RoomState, fact: facts.Fact) -> MoveResult:
    if isinstance(fact, facts.GameFact):
        assert state.game is not None
        return state.game.apply(fact)
    if isinstance(fact, facts.LobbyFact):
        _apply_in_lobby(state, fact)
    else:
        _apply_in_match(state, fact)
    return None


def decode_log(room: str, entries: Sequence[bytes]) -> tuple[RoomState, Iterator[facts.Fact]]:
    """A room as it opened, and the facts that are still to be applied to it."""
    return RoomState(room, facts.decode_first(entries[0])), map(facts.decode, entries[1:])


def seating_from_log(room: str, entries: Sequence[bytes]) -> tuple[RoomState, bool]:
    """The seats, and whether the match has begun. No game is played through."""
    state, later = decode_log(room, entries)
    has_begun = False
    for fact in later:
        if isinstance(fact, facts.LobbyFact):
            apply(state, fact)
        else:
            has_begun = True
    return state, has_begun


def _apply_in_lobby(state: RoomState, fact: facts.LobbyFact) -> None:
    match fact:
        case facts.Seated():
            state.seats.append(fact.seat)
        case facts.Unseated():
            _unseat(state, fact)
        case facts.Renamed():
            _rename(state, fact)
        case facts.Readied():
            state.seats[fact.seat].ready = fact.ready
        case facts.AccessSet():
            state.access = fact.access
        case facts.TeamsSet():
            for seat, team in zip(state.seats, fact.teams, strict=True):
                seat.team = team
        case facts.Configured():
            state.match, state.chosen_seed = Match(fact.settings), fact.chosen_seed
            # Nobody stays ready for settings that they have not seen.
            for seat in state.guests():
                seat.ready = False
    state.update_seats()


def _rename(state: RoomState, fact: facts.Renamed) -> None:
    seat = state.seats[fact.seat]
    if isinstance(fact, facts.NameGiven):
        state.given_names[fact.player.id] = fact.player.name
    elif fact.player.id.startswith(facts.REMOVED_PREFIX):
        state.barred.append(seat.player.id)
        state.given_names.pop(seat.player.id, None)
        seat.rematch = False
    seat.player = fact.player


def _unseat(state: RoomState, fact: facts.Unseated) -> None:
    gone = state.seats.pop(fact.seat).player.id
    if fact.barred:
        state.barred.append(gone)
    # A teacher's role must not pass to a child.
    if gone == state.host and not state.settings.is_large:
        state.host = next((seat.player.id for seat in state.guests()), None)


def _apply_in_match(state: RoomState, fact: facts.MatchFact) -> None:
    match fact:
        case facts.SeedCommitted():
            if fact.rules_version not in RULES_VERSIONS:
                raise TooNew(f"rules version {fact.rules_version} is unknown here")
            state.seed, state.rules_version = fact.seed, fact.rules_version
            state.match.players = len(state.seats)
            state.phase = "countdown"
        case facts.Begun():
            number = len(state.match.games)
            recorded = dict.fromkeys(state.ghosts(), len(state.ghost_moves))
            state.game = Game(
                number,
                state.settings,
                state.seed,
                fact.credits,
                state.rules_version,
                recorded,
                state.teams(),
            )
            state.phase = "playing"
        case facts.Ended():
            assert state.game is not None
            state.match.games.append(record := state.game.race.record())
            state.explanations.append(explain(record, state.settings, state.ghosts()))
            # Until the next seed is committed, in the same write, there is none to hash.
            state.seed = ""
            state.phase = "finished" if state.match.outcome() else "countdown"
        case facts.Rated():
            state.new_ratings = fact.ratings
        case facts.Voted():
            state.seats[fact.seat].rematch = fact.rematch
        case facts.Rematched():
            state.rematch = fact.room

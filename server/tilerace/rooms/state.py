"""A room as the fold of its facts. Live play and recovery run the same code."""

from collections.abc import Iterator, Sequence

from tilerace.protocol.views import Phase, Rating, Seat
from tilerace.rooms import facts
from tilerace.rooms.game import Game, Verdict
from tilerace_engine.game import RULES_VERSION
from tilerace_engine.race.match import Match
from tilerace_engine.race.settings import Settings


class RoomState:
    def __init__(self, room_id: str, opened: facts.Opened) -> None:
        self.id = room_id
        self.invite = opened.invite
        self.host = opened.host
        self.seats = opened.seats
        self.chosen_seed = opened.chosen_seed
        self.access = opened.access
        self.rated = opened.rated
        self.event = opened.event
        self.ghost_moves = opened.ghost_moves
        self.barred = opened.barred
        self.match = Match(opened.settings)
        self.phase: Phase = "lobby"
        self.seed = ""
        self.game: Game | None = None
        """The game in play, or the last one."""
        self.new_ratings: list[Rating] | None = None
        self.rematch: str | None = None

    @property
    def settings(self) -> Settings:
        return self.match.settings

    def seat_of(self, player_id: str) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.player.id == player_id:
                return index
        return None

    def guests(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_guest]

    def hides_rivals(self) -> bool:
        return (self.rated or self.event is not None) and self.settings.rules.foretells

    def awaits_ratings(self) -> bool:
        decided = self.phase == "finished" and self.match.outcome() != "void"
        return self.rated and decided and self.new_ratings is None

    def apply(self, fact: facts.Fact) -> Verdict:
        if isinstance(fact, facts.GameFact):
            assert self.game is not None
            return self.game.apply(fact)
        match fact:
            case facts.Committed():
                if fact.rules_version != RULES_VERSION:
                    raise ValueError(f"rules version {fact.rules_version} is unknown here")
                self.seed, self.phase = fact.seed, "countdown"
            case facts.Begun():
                self.game = Game(len(self.match.games), self.settings, self.seed, fact.credits)
                self.phase = "playing"
            case facts.Ended():
                assert self.game is not None
                self.match.games.append(self.game.race.record())
                # Until the next seed is committed, in the same write, there is none to hash.
                self.seed, self.phase = "", "finished" if self.match.outcome() else "countdown"
            case facts.Rated() | facts.Voted() | facts.Rematched():
                self._apply_afterwards(fact)
            case _:
                self._apply_in_lobby(fact)
        return None

    def _apply_afterwards(self, fact: facts.Rated | facts.Voted | facts.Rematched) -> None:
        match fact:
            case facts.Rated():
                self.new_ratings = fact.ratings
            case facts.Voted():
                self.seats[fact.seat].rematch = fact.rematch
            case facts.Rematched():
                self.rematch = fact.room

    def _apply_in_lobby(self, fact: facts.LobbyFact) -> None:
        match fact:
            case facts.Seated():
                self.seats.append(fact.seat)
            case facts.Unseated():
                gone = self.seats.pop(fact.seat).player.id
                if fact.barred:
                    self.barred.append(gone)
                if gone == self.host:
                    self.host = next((seat.player.id for seat in self.guests()), None)
            case facts.Renamed():
                self.seats[fact.seat].player = fact.player
            case facts.Readied():
                self.seats[fact.seat].ready = fact.ready
            case facts.AccessSet():
                self.access = fact.access
            case facts.Configured():
                self.match, self.chosen_seed = Match(fact.settings), fact.chosen_seed
                # Nobody is held to terms that they have not seen.
                for seat in self.guests():
                    seat.ready = False


def unfold(room: str, entries: Sequence[bytes]) -> tuple[RoomState, Iterator[facts.Fact]]:
    """A room as it opened, and the facts that are still to be applied to it."""
    return RoomState(room, facts.decode_first(entries[0])), map(facts.decode, entries[1:])


def fold(room: str, entries: Sequence[bytes]) -> RoomState:
    state, later = unfold(room, entries)
    for fact in later:
        state.apply(fact)
    return state

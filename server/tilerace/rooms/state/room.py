"""What a room is at one moment. Only `apply` changes it."""

from typing import Literal

from tilerace.domain.players import Rating, Seat
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import Game
from tilerace_engine.race.explanation import Explanation
from tilerace_engine.race.match import Match
from tilerace_engine.race.ranking import TEAMS
from tilerace_engine.race.settings import Settings

Phase = Literal["lobby", "countdown", "playing", "finished"]


class RoomState:
    def __init__(self, room_id: str, opened: facts.Opened) -> None:
        self.id = room_id
        self.invite = opened.invite
        """None where the server has given out the seats, as in a quick match."""
        self.host = opened.host
        self.seats = opened.seats
        self.chosen_seed = opened.chosen_seed
        self.access = opened.access
        self.rated = opened.rated
        self.event = opened.event
        """The id of the tournament that this match is part of."""
        self.ghost_moves = opened.ghost_moves
        self.barred = opened.barred
        self.daily = opened.daily if isinstance(opened, facts.OpenedDaily) else None
        self.solo = opened.solo if isinstance(opened, facts.OpenedSolo) else None
        self.given_names = opened.given_names if isinstance(opened, facts.OpenedWithNames) else {}
        """By guest, the name that the host gave them."""
        self.match = Match(opened.settings)
        self.explanations: list[Explanation] = []
        """Of the match's games. Each takes a pass over the moves, so it is made once."""
        self.phase: Phase = "lobby"
        self.seed = ""
        self.rules_version = 1
        """Of the game that `seed` is for."""
        self.game: Game | None = None
        """The game in play, or the last one."""
        self.new_ratings: list[Rating] | None = None
        self.rematch: str | None = None
        """The id of the rematch's room, once it is open."""
        self.update_seats()

    @property
    def settings(self) -> Settings:
        return self.match.settings

    def seat_of(self, player_id: str) -> int | None:
        return self._seat_by_player.get(player_id)

    def update_seats(self) -> None:
        """Call this after a change to the seats or the settings."""
        self._fill_teams()
        if self.settings.is_large:
            # Its host waits for nobody, so a client that waits to be ready must not hang.
            for seat in self.seats:
                seat.ready = True
        self._seat_by_player = {seat.player.id: index for index, seat in enumerate(self.seats)}

    def is_hosted_by(self, player_id: str) -> bool:
        """Whether this is a large room's host, who needs no seat."""
        return player_id == self.host and self.settings.is_large

    def guests(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_guest]

    def vacated(self) -> list[int]:
        """The seats whose guests were removed or erased after the start."""
        ids = (seat.player.id for seat in self.seats)
        return [index for index, it in enumerate(ids) if it.startswith(facts.REMOVED_PREFIX)]

    def ghosts(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.ghost]

    def has_free_seat(self) -> bool:
        return len(self.seats) < self.settings.seats

    def teams(self) -> list[int]:
        """By seat. Empty if the room has none."""
        return [seat.team for seat in self.seats if seat.team is not None]

    def _fill_teams(self) -> None:
        """A seat that needs a team joins the smaller one."""
        for seat in self.seats:
            if not self.settings.teams:
                seat.team = None
            elif seat.team is None:
                seat.team = min(TEAMS, key=self.teams().count)

    def hides_rivals(self) -> bool:
        """Where the result counts, a player must not learn tiles to come from a rival's board."""
        return (self.rated or self.event is not None) and self.settings.rules.reveals_future_tiles

    def has_secret_board(self) -> bool:
        """A room has no calendar, so one that opened on its board's day never tells."""
        return self.daily is not None and self.daily.secret_until > 0

    def awaits_ratings(self) -> bool:
        decided = self.phase == "finished" and self.match.outcome() != "void"
        return self.rated and decided and self.new_ratings is None

"""What the store keeps of a finished match. The field names are stored format."""

import msgspec
from msgspec import Struct

from tilerace.domain.ids import LOG_KIND
from tilerace.domain.players import Access, Rating, Seat
from tilerace.domain.solo import DailyTry, SoloRun
from tilerace_engine.race.replay import Replay

KEY_PREFIX = f"{{{LOG_KIND}:"
"""How the key of each room's final record begins."""


class MatchRecord(Struct):
    replay: Replay
    seats: list[Seat]
    rematch: str | None
    access: Access = Access()
    rated: bool = False
    new_ratings: list[Rating] | None = None
    event: str | None = None
    withheld: bool = False
    """The match's spectators have not seen its end yet, so only its players may read this."""
    daily: DailyTry | None = None
    """Its replay holds the seed, so nobody may read that before `daily.secret_until`."""
    solo: SoloRun | None = None

    def is_visible_to(self, player_id: str | None) -> bool:
        return not self.withheld or self.has_seated(player_id)

    def has_seated(self, player_id: str | None) -> bool:
        return any(seat.player.id == player_id for seat in self.seats)


class Seating(Struct):
    """The part of a `MatchRecord` that is quick to read, however many moves it has."""

    seats: list[Seat]
    rated: bool = False
    event: str | None = None
    withheld: bool = False


read_seating = msgspec.msgpack.Decoder(Seating).decode


def read_match_record(final_record: bytes | None) -> MatchRecord | None:
    return msgspec.msgpack.decode(final_record, type=MatchRecord) if final_record else None

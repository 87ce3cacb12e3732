"""What a client may send."""

from typing import Annotated

from msgspec import Meta

from tilerace.protocol import views
from tilerace.protocol.club_requests import ClubRequest
from tilerace.protocol.fields import BaseRequest, BotLevel, Number, Text
from tilerace.protocol.tournament_requests import TournamentRequest
from tilerace_engine.race.settings import Settings

_Seed = Annotated[str, Meta(min_length=1, max_length=200)]


class Hello(BaseRequest, tag="hello"):
    token: Text | None = None
    name: Text | None = None
    bot: bool = False
    feature_level: Annotated[int, Meta(ge=1, le=2**31 - 1)] = 1
    """What this client can follow. Level 2 has powers, battles, teams and large rooms."""
    anonymous: bool = False
    """No guest is made or logged in, and the socket can only follow tournaments."""


class Rename(BaseRequest, tag="rename"):
    name: Text


class ShareGuest(BaseRequest, tag="share_guest"):
    pass


class Become(BaseRequest, tag="become"):
    """Log in as the guest who shared this key."""

    key: Text


class RevokeKeys(BaseRequest, tag="revoke_keys"):
    pass


class ShareStream(BaseRequest, tag="share_stream"):
    renew: bool = False


class Upload(BaseRequest, tag="upload"):
    offset: Number
    data: bytes


class OpenReplay(BaseRequest, tag="open_replay"):
    pass


class RaceGhost(BaseRequest, tag="race_ghost"):
    replay: Text
    game: Number
    seat: Number


class PlayDaily(BaseRequest, tag="play_daily"):
    game: Text
    date: Text | None = None
    """As YYYY-MM-DD. By default today, in UTC."""


class PlaySolo(BaseRequest, tag="play_solo"):
    """Sent from the room of a run alone, it ends that run."""

    game: Text
    preset: Text | None = None


class Ping(BaseRequest, tag="ping"):
    nonce: Number = 0


class Create(BaseRequest, tag="create"):
    settings: Settings
    seed: _Seed | None = None
    access: views.Access = views.Access()
    watch: bool = False
    """The host takes no seat. Only for a large room."""


class Join(BaseRequest, tag="join"):
    room: Text | None = None
    invite: Text | None = None
    watch: bool = False


class Rejoin(BaseRequest, tag="rejoin"):
    """Like `join`, but refused while another of this guest's sockets plays their seat."""

    room: Text


class Unsubscribe(BaseRequest, tag="unsubscribe"):
    """Like `leave`, but the seat stays, as it does when a socket closes."""


class Seek(BaseRequest, tag="seek"):
    game: Text
    preset: Text | None = None


class ListSeats(BaseRequest, tag="list_seats"):
    pass


class Leave(BaseRequest, tag="leave"):
    pass


class Configure(BaseRequest, tag="configure"):
    settings: Settings


class ChooseSeed(BaseRequest, tag="choose_seed"):
    seed: _Seed | None


class AddBot(BaseRequest, tag="add_bot"):
    level: BotLevel


class Remove(BaseRequest, tag="remove"):
    player: Text


class RenamePlayer(BaseRequest, tag="rename_player"):
    """The host gives a guest a name for this room and its rematches, at any time."""

    player: Text
    name: Text


class SetAccess(BaseRequest, tag="set_access"):
    access: views.Access


class PickTeam(BaseRequest, tag="pick_team"):
    team: Annotated[int, Meta(ge=0, le=1)]
    player: Text | None = None
    """By default the sender. Only the host may name another."""


class ShuffleTeams(BaseRequest, tag="shuffle_teams"):
    pass


class Sit(BaseRequest, tag="sit"):
    """The host of a large room takes a seat, or gives it up and stays the host."""

    seated: bool = True


class Start(BaseRequest, tag="start"):
    """The host of a large room starts its race, with whoever has a seat."""


class Stop(BaseRequest, tag="stop"):
    """The host of a large room ends its race now. Everyone is placed as they stand."""


class Emote(BaseRequest, tag="emote"):
    emote: views.Emote


class Ready(BaseRequest, tag="ready"):
    ready: bool = True


class Fit(BaseRequest, tag="fit"):
    """Says whether the board's tiles are too small on this screen."""

    cramped: bool


class Echo(BaseRequest, tag="echo"):
    nonce: Number


class Move(BaseRequest, tag="move"):
    game: Number
    n: Number
    tiles: tuple[Number, Number]


class AskHint(BaseRequest, tag="hint"):
    game: Number


class Resign(BaseRequest, tag="resign"):
    game: Number


class Rematch(BaseRequest, tag="rematch"):
    want: bool = True


GuestRequest = Rename | ShareGuest | Become | RevokeKeys | ShareStream
EntryRequest = Create | Join | Seek | RaceGhost | PlayDaily | PlaySolo
HostRequest = Configure | ChooseSeed | SetAccess | AddBot | Remove | ShuffleTeams
LobbyRequest = HostRequest | Ready | Fit | PickTeam
GameRequest = Move | AskHint | Resign
LargeRoomRequest = Sit | Start | Stop
FromTournament = RenamePlayer | Remove | Stop
RoomRequest = (
    LobbyRequest | GameRequest | LargeRoomRequest | RenamePlayer | Leave | Echo | Emote | Rematch
)
Request = (
    Hello
    | Ping
    | Upload
    | OpenReplay
    | ListSeats
    | Rejoin
    | Unsubscribe
    | GuestRequest
    | EntryRequest
    | RoomRequest
    | TournamentRequest
    | ClubRequest
)

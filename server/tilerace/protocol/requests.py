"""What a client may send."""

from typing import Annotated

from msgspec import Meta, Struct

from tilerace.protocol import views
from tilerace.protocol.event_requests import EventRequest
from tilerace.protocol.fields import Level, Number, Text
from tilerace_engine.race.settings import Settings

_Seed = Annotated[str, Meta(min_length=1, max_length=200)]


class _Request(Struct, tag_field="type", omit_defaults=True):
    pass


class Hello(_Request, tag="hello"):
    token: Text | None = None
    name: Text | None = None
    bot: bool = False


class Rename(_Request, tag="rename"):
    name: Text


class ShareGuest(_Request, tag="share_guest"):
    pass


class Become(_Request, tag="become"):
    key: Text


class RevokeKeys(_Request, tag="revoke_keys"):
    pass


class ShareStream(_Request, tag="share_stream"):
    renew: bool = False


class Upload(_Request, tag="upload"):
    offset: Number
    data: bytes


class OpenReplay(_Request, tag="open_replay"):
    pass


class RaceGhost(_Request, tag="race_ghost"):
    replay: Text
    game: Number
    seat: Number


class Ping(_Request, tag="ping"):
    nonce: Number = 0


class Create(_Request, tag="create"):
    settings: Settings
    seed: _Seed | None = None
    access: views.Access = views.Access()


class Join(_Request, tag="join"):
    room: Text | None = None
    invite: Text | None = None
    watch: bool = False


class Seek(_Request, tag="seek"):
    game: Text
    preset: Text | None = None


class Leave(_Request, tag="leave"):
    pass


class Configure(_Request, tag="configure"):
    settings: Settings


class ChooseSeed(_Request, tag="choose_seed"):
    seed: _Seed | None


class AddBot(_Request, tag="add_bot"):
    level: Level


class Remove(_Request, tag="remove"):
    player: Text


class SetAccess(_Request, tag="set_access"):
    access: views.Access


class Emote(_Request, tag="emote"):
    emote: views.Emote


class Ready(_Request, tag="ready"):
    ready: bool = True


class Fit(_Request, tag="fit"):
    cramped: bool


class Echo(_Request, tag="echo"):
    nonce: Number


class Move(_Request, tag="move"):
    game: Number
    n: Number
    tiles: tuple[Number, Number]


class AskHint(_Request, tag="hint"):
    game: Number


class Resign(_Request, tag="resign"):
    game: Number


class Rematch(_Request, tag="rematch"):
    want: bool = True


GuestRequest = Rename | ShareGuest | Become | RevokeKeys | ShareStream
EntryRequest = Create | Join | Seek | RaceGhost
HostRequest = Configure | ChooseSeed | SetAccess | AddBot | Remove
LobbyRequest = HostRequest | Ready | Fit
GameRequest = Move | AskHint | Resign
RoomRequest = LobbyRequest | GameRequest | Leave | Echo | Emote | Rematch
Request = (
    Hello | Ping | Upload | OpenReplay | GuestRequest | EntryRequest | RoomRequest | EventRequest
)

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
    """The first request on a socket. Answered by `welcome`."""

    token: Text | None = None
    """A known token makes you that guest again. Otherwise you become a new guest."""
    name: Text | None = None
    """For a new guest. Without one, the server makes one up."""
    bot: bool = False
    """A program that plays must say true."""
    feature_level: Annotated[int, Meta(ge=1, le=2**31 - 1)] = 1
    """What this client can follow. Level 2 has powers, battles, teams and large rooms."""
    anonymous: bool = False
    """No guest is made or logged in, and the socket can only follow tournaments."""
    serial: tuple[Number, Number] | None = None
    """A random number for this client, and a count of the sockets that it has opened.

    Of two with the same first number, the later keeps the seat, whichever joined last.
    """


class Rename(BaseRequest, tag="rename"):
    """Changes your name, and makes your other sockets reconnect. Answered by `welcome`.

    To show the new name in a lobby, `join` it again.
    """

    name: Text


class ShareGuest(BaseRequest, tag="share_guest"):
    """Asks for a key with which another device can become you. Answered by `guest_key`.

    A guest who has a passkey gets `not_now`, unless they have just confirmed on the account page.
    """


class Become(BaseRequest, tag="become"):
    """Makes this socket the guest who shared the key.

    Answered by `welcome`, with the key as its `token`. A socket that has that guest's first token
    keeps it.
    """

    key: Text


class RevokeKeys(BaseRequest, tag="revoke_keys"):
    """Ends all of your keys, including the stream's, and makes your sockets reconnect.

    Your first token works until it is removed from your account. Answered by `welcome`, with a new
    `token` if you came by a key.
    """


class ShareStream(BaseRequest, tag="share_stream"):
    """Asks for the key of your stream view. Answered by `stream_key`."""

    renew: bool = False
    """Ends the old key and makes a new one."""


class Upload(BaseRequest, tag="upload"):
    """Sends a piece of a file of up to 6 MB, for `open_replay` or `read_roster`.

    Answered by `uploaded`. Keep at most 8 pieces unanswered.
    """

    offset: Number
    """0 starts a new file."""
    data: bytes
    """At most 8,000 bytes."""


class OpenReplay(BaseRequest, tag="open_replay"):
    """Checks the uploaded replay, and keeps it for up to 7 days.

    Answered by `replay_opened` or `replay_refused`, or by the error `not_now` if the operator
    allows no space for it.
    """


class RaceGhost(BaseRequest, tag="race_ghost"):
    """Opens a room in which you race one seat's recorded moves. Answered by `snapshot`."""

    replay: Text
    """Its id. A battle is refused with `bad_settings`."""
    game: Number
    seat: Number


class PlayDaily(BaseRequest, tag="play_daily"):
    """Opens a room with a daily board. Answered by `snapshot`.

    While your first try of today is unfinished, it leads to that room. A future day is refused with
    `no_such_room`.
    """

    game: Text
    date: Text | None = None
    """As YYYY-MM-DD. By default today, in UTC."""


class PlaySolo(BaseRequest, tag="play_solo"):
    """Opens a room of one seat, with a countdown of one second. Answered by `snapshot`.

    Sent during a solo run, it ends that run as `leave` does: the room closes with no result or
    replay. A battle is refused with `bad_settings`.
    """

    game: Text
    preset: Text | None = None


class Ping(BaseRequest, tag="ping"):
    """Answered by `pong`, after the answer to any earlier `create`, `join` or `seek`."""

    nonce: Number = 0


class Create(BaseRequest, tag="create"):
    """Opens a room with you as its host. Answered by `snapshot`."""

    settings: Settings
    seed: _Seed | None = None
    access: views.Access = views.Access()
    watch: bool = False
    """The host takes no seat. Only for a large room."""


class Join(BaseRequest, tag="join"):
    """Enters a room. Answered by `snapshot`."""

    room: Text | None = None
    """Returns you to your seat. Without a seat, you watch."""
    invite: Text | None = None
    """Gives you a free seat."""
    watch: bool = False
    """Watch even if you have a seat."""


class Rejoin(BaseRequest, tag="rejoin"):
    """Like `join`, but refused with `seat_taken_over` while another socket plays your seat."""

    room: Text


class Unsubscribe(BaseRequest, tag="unsubscribe"):
    """Takes this socket out of its room or queue. Your seat stays, as when a socket closes."""


class Seek(BaseRequest, tag="seek"):
    """Joins a preset's queue. Answered by `seeking`, and later by `matched`."""

    game: Text
    preset: Text | None = None
    """By default the game's first."""


class ListSeats(BaseRequest, tag="list_seats"):
    """Asks for your lobbies, unfinished matches and tournaments. Answered by `seats`."""


class Leave(BaseRequest, tag="leave"):
    """Leaves the room or the queue. It frees your seat only in a lobby, and declines a rematch."""


class Configure(BaseRequest, tag="configure"):
    """For the host, in the lobby: changes the settings."""

    settings: Settings


class ChooseSeed(BaseRequest, tag="choose_seed"):
    """For the host, in the lobby: sets the seed. Null means a random one."""

    seed: _Seed | None


class AddBot(BaseRequest, tag="add_bot"):
    """For the host, in the lobby: seats one of the server's bots."""

    level: BotLevel


class Remove(BaseRequest, tag="remove"):
    """For the host: puts a guest out, who can then get no seat in this room again.

    After the start their seat stays, with another id and a generated name, and resigns a game in
    play.
    """

    player: Text
    """A guest's id, or in the lobby a bot's."""


class RenamePlayer(BaseRequest, tag="rename_player"):
    """For the host, at any time: names a guest for this room and its rematches."""

    player: Text
    name: Text
    """The guest cannot change it."""


class SetAccess(BaseRequest, tag="set_access"):
    """For the host, in the lobby: changes who may enter and how spectators see the match."""

    access: views.Access


class PickTeam(BaseRequest, tag="pick_team"):
    """In a lobby with teams: moves a player to a team."""

    team: Annotated[int, Meta(ge=0, le=1)]
    player: Text | None = None
    """By default the sender. Only the host may name another, such as a bot."""


class ShuffleTeams(BaseRequest, tag="shuffle_teams"):
    """For the host, in a lobby with teams: draws even teams, with other partners than before."""


class Sit(BaseRequest, tag="sit"):
    """For a large room's host, in the lobby: takes or gives up a seat. Answered by `snapshot`."""

    seated: bool = True


class Start(BaseRequest, tag="start"):
    """For a large room's host: starts the countdown, with whoever has a seat."""


class Stop(BaseRequest, tag="stop"):
    """For a large room's host: ends the race now, and places everyone as they stand.

    A race also ends in this way once 100,000 moves have been tried in it.
    """


class Emote(BaseRequest, tag="emote"):
    """Shows an emote to the room. More than one a second is dropped."""

    emote: views.Emote


class Ready(BaseRequest, tag="ready"):
    """In the lobby. Send it again when new settings have reset your seat's `ready`."""

    ready: bool = True


class Fit(BaseRequest, tag="fit"):
    """In the lobby: says whether the board's tiles would be too small on your screen."""

    cramped: bool


class Echo(BaseRequest, tag="echo"):
    """Answers a `probe`. Send it at once: it earns your credit for distance."""

    nonce: Number


class Move(BaseRequest, tag="move"):
    """Plays two tiles. Answered by `moved` or `refused`."""

    game: Number
    """The game's `number`."""
    n: Number
    """The move's number. In each game, count up from your racer's `next_n`."""
    tiles: tuple[Number, Number]
    """Two tile ids."""


class AskHint(BaseRequest, tag="hint"):
    """Uses one of your hints. Answered by `hinted` and `hint`."""

    game: Number


class Resign(BaseRequest, tag="resign"):
    """Gives up that game."""

    game: Number


class Rematch(BaseRequest, tag="rematch"):
    """After the match: asks for a rematch, or declines it.

    Once all have answered or been away for 15 s, or two have wanted it for 20 s, `room.rematch`
    names a new room to `join`. It has the same invite, seats those who wanted it as ready, and is
    unrated. After a `seek`, all must want it.

    In a large room only the host sends this, and nobody votes. The new lobby has the same host and
    invite. It seats the latecomers, and each player who is connected or made a move, unless they
    sent `leave`.
    """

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

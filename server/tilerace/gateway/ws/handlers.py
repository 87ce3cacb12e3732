"""Which function handles each type of request."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_args

from tilerace.gateway.ws.clubs import ClubHandlers
from tilerace.gateway.ws.context import SessionContext
from tilerace.gateway.ws.identity import IdentityHandlers
from tilerace.gateway.ws.rooms import RoomHandlers, echo, forward, leave, unsubscribe
from tilerace.gateway.ws.tournaments import TournamentHandlers, leave_tournament, plan_tournament
from tilerace.gateway.ws.uploads import UploadHandlers
from tilerace.protocol import club_requests, requests, tournament_requests
from tilerace.protocol.messages import Pong

_Handler = TypeVar("_Handler")


class Handlers:
    def __init__(
        self,
        identity: IdentityHandlers,
        rooms: RoomHandlers,
        tournaments: TournamentHandlers,
        clubs: ClubHandlers,
        uploads: UploadHandlers,
    ) -> None:
        self.quick: dict[object, Callable[[SessionContext, Any], None]] = _by_type(
            {
                requests.Ping: lambda context, ping: context.send(Pong(ping.nonce)),
                requests.RoomRequest: forward,
                requests.Leave: leave,
                requests.Unsubscribe: unsubscribe,
                requests.Echo: echo,
                requests.AddBot: rooms.add_bot,
                requests.Upload: uploads.receive_piece,
                tournament_requests.PlanTournament: plan_tournament,
                tournament_requests.LeaveTournament: leave_tournament,
                tournament_requests.TournamentCommand: tournaments.forward,
            }
        )
        """These return at once, and need no task."""
        self.slow: dict[object, Callable[[SessionContext, Any], Awaitable[None]]] = _by_type(
            {
                requests.Hello: identity.hello,
                requests.GuestRequest: identity.manage_guest,
                requests.Create: rooms.create,
                requests.RaceGhost: rooms.race_ghost,
                requests.PlayDaily: rooms.play_daily,
                requests.PlaySolo: rooms.play_solo,
                requests.Seek: rooms.seek,
                requests.Join: rooms.join,
                requests.Rejoin: rooms.rejoin,
                requests.ListSeats: rooms.list_seats,
                requests.OpenReplay: uploads.open_replay,
                tournament_requests.ReadRoster: uploads.read_roster,
                tournament_requests.PlanRounds: tournaments.plan_rounds,
                tournament_requests.CreateTournament: tournaments.create,
                tournament_requests.FollowTournament: tournaments.follow,
                club_requests.CreateClub: clubs.create,
                club_requests.JoinClub: clubs.join,
                club_requests.UseClubKey: clubs.use_key,
                club_requests.LeaveClub: clubs.leave,
                club_requests.ManageClub: clubs.manage,
            }
        )
        """These wait for the store or a job, and the socket's later requests wait for them."""


def _by_type(handlers: dict[object, _Handler]) -> dict[object, _Handler]:
    """Expand each union into its members. A later entry replaces an earlier one."""
    return {kind: it for union, it in handlers.items() for kind in get_args(union) or [union]}

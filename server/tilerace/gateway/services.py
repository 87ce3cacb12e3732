"""The features of a node, as its sockets and routes reach them."""

from tilerace.gateway.limits import Limits
from tilerace.gateway.quotas import Quotas
from tilerace.matchmaking.queues import Queues
from tilerace.players.guests import Guests
from tilerace.players.ratings import Ratings
from tilerace.players.streams import Streams
from tilerace.players.tokens import Tokens
from tilerace.rooms.directory import Rooms
from tilerace.rooms.invites import Invites
from tilerace.rooms.listing import live_matches
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.replays import Replays
from tilerace.runtime.runtime import Runtime
from tilerace.runtime.tasks import Tasks
from tilerace.runtime.worker import Worker
from tilerace.store.interface import Store
from tilerace.tournaments.directory import Events
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.venue import Venue


class Services:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        policy: RoomPolicy,
        event_policy: EventPolicy,
        client_build: str,
    ) -> None:
        self.client_build = client_build
        self.invite_origin: str | None = None
        self.runtime = runtime = Runtime(store)
        self.tasks = Tasks()
        self.worker = Worker()
        self.quotas = Quotas(limits)
        self.guests = Guests(store)
        self.tokens = Tokens(store, self.guests)
        self.ratings = Ratings(store, self.guests)
        self.streams = Streams(store, self.guests)
        self.invites = Invites(store)
        self.rooms = Rooms(runtime, self.invites, self.ratings, policy)
        self.replays = Replays(store, self.worker)
        self.live_matches = live_matches(store, runtime, self.rooms)
        self.queues = Queues(runtime, self.rooms, self.ratings, policy.rated_delay_s)
        self._venue = Venue(store, self.rooms, self.guests, policy)
        self.events = Events(store, runtime, self.invites, self._venue, event_policy)

    def start(self) -> None:
        self.tasks.start(self.live_matches.keep_posting())
        self.tasks.start(self.events.listed.keep_posting())

    async def stop(self) -> None:
        await self.tasks.cancel()
        await self.worker.stop()
        await self._venue.worker.stop()

"""One node: the runtime, the features and the gateway, built, started and stopped in order."""

import platform
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from tilerace.accounts.credentials import Credentials
from tilerace.accounts.deletions import Deletions
from tilerace.accounts.own_data import OwnData
from tilerace.accounts.passkeys import Passkeys
from tilerace.analysis.service import Analyses
from tilerace.clubs.hosting import ClubHosting
from tilerace.clubs.pages import ClubPages
from tilerace.clubs.service import Clubs
from tilerace.domain.ids import log_of as room_log
from tilerace.fairplay.accuracy import AccuracyCheck
from tilerace.fairplay.service import FairPlay
from tilerace.gateway.gateway import Gateway
from tilerace.gateway.http.account import AccountRoutes
from tilerace.gateway.http.admin import AdminRoutes
from tilerace.gateway.http.app import create_app
from tilerace.gateway.http.assets import StaticAssets
from tilerace.gateway.http.clubs import ClubRoutes
from tilerace.gateway.http.cookie import CookieRoutes
from tilerace.gateway.http.daily import DailyRoutes
from tilerace.gateway.http.fairplay import FairPlayRoutes
from tilerace.gateway.http.matches import MatchRoutes
from tilerace.gateway.http.players import PlayerRoutes
from tilerace.gateway.http.sharing import CalendarRoutes, PageRoutes
from tilerace.gateway.http.solo import SoloRoutes
from tilerace.gateway.http.tournaments import TournamentRoutes
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.limits.usage import Usage
from tilerace.gateway.listener import listening_sockets
from tilerace.gateway.ws.clubs import ClubHandlers
from tilerace.gateway.ws.connection import ConnectionDeps
from tilerace.gateway.ws.dedupe import Deduplicator
from tilerace.gateway.ws.handlers import Handlers
from tilerace.gateway.ws.identity import IdentityHandlers, ServerInfo
from tilerace.gateway.ws.rooms import RoomHandlers
from tilerace.gateway.ws.session import Session
from tilerace.gateway.ws.tournaments import TournamentHandlers
from tilerace.gateway.ws.uploads import UploadHandlers
from tilerace.history.service import History
from tilerace.invites import Invites
from tilerace.matchmaking.service import Queues
from tilerace.node.config import NodeConfig
from tilerace.operations.backup.schedule import BackupSchedule
from tilerace.operations.node_health import NodeHealth
from tilerace.operations.notices import notice_changes
from tilerace.operations.result_listeners import result_listeners
from tilerace.operations.store_jobs import StoreJobs
from tilerace.players.guests import Guests
from tilerace.players.ratings import Ratings
from tilerace.players.streams import Streams
from tilerace.players.tokens import Tokens
from tilerace.process.job_pool import JobPool
from tilerace.process.tasks import Tasks
from tilerace.protocol.messages import NoticeChanged
from tilerace.replays.service import Replays
from tilerace.rooms.control.seats import Seats
from tilerace.rooms.control.service import Rooms
from tilerace.runtime.runtime import Runtime
from tilerace.sharing.previews import Previews
from tilerace.solo.daily import Daily
from tilerace.solo.progress import Progress
from tilerace.solo.recordings import Recordings
from tilerace.solo.runs import SoloRuns
from tilerace.store.interface import Store
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.own_tournaments import OwnTournaments
from tilerace.tournaments.control.service import Tournaments
from tilerace.tournaments.state.log import log_of as tournament_log
from tilerace.workers.link import WorkerLink


class Node:
    """Each part is given only the parts that it uses, and never the node."""

    port: int

    def __init__(self, store: Store, config: NodeConfig) -> None:
        self._config = config
        self._tasks = tasks = Tasks()
        self._pool = pool = JobPool()
        self.runtime = runtime = Runtime(store)
        self._admin_jobs = StoreJobs(store)
        self.health = NodeHealth(runtime)

        # The features.
        self.guests = guests = Guests(store)
        self.ratings = ratings = Ratings(store)
        self.fair_play = fair_play = FairPlay(store)
        streams = Streams(guests)
        tokens = Tokens(store)
        seats = Seats(store)
        own_tournaments = OwnTournaments(store)
        invites = Invites(store)
        replays = Replays(store, pool, config.wall_clock, config.limits.replay_files_mb << 20)
        self.rooms = rooms = Rooms(
            runtime, invites, seats, ratings, config.rooms, config.name_filter
        )
        rooms.result_listeners += result_listeners(store, config.rooms, config.wall_clock)
        # Last, since it may wait for the job process.
        rooms.result_listeners.append(AccuracyCheck(fair_play, pool).check_result)
        history = History(store, config.rooms, config.wall_clock)
        daily = Daily(store, rooms, config.wall_clock)
        progress, recordings = Progress(store), Recordings(store, config.wall_clock)
        solo = SoloRuns(store, rooms, progress)
        queues = Queues(runtime, rooms, seats, ratings, config.rooms.rated_delay_s)
        self.clubs = clubs = Clubs(store, config.wall_clock)
        effects = TournamentEffects(
            store, rooms, guests, seats, own_tournaments, clubs, config.rooms, config.name_filter
        )
        self._pairing_pool = effects.pool
        self.tournaments = tournaments = Tournaments(
            store, runtime, invites, effects, config.events
        )
        self.club_hosting = club_hosting = ClubHosting(store, clubs, tournaments, guests)
        club_pages = ClubPages(clubs, guests, config.name_filter, pool)
        credentials = Credentials(store, guests, tokens, tasks)
        passkeys = Passkeys(store, guests, pool)
        own_data = OwnData(store, ratings, history, fair_play, tournaments, clubs, pool)
        self.deletions = deletions = Deletions(store, config.rooms, config.wall_clock)

        # What sockets may ask of them.
        quotas = Quotas(config.limits, config.worker.usage if config.worker else Usage())
        assets = StaticAssets()
        self.info = ServerInfo(config.public_url, assets.build, not tournaments.may_host(None))
        room_ids = Deduplicator(runtime, room_log, quotas.rooms, quotas.jobs)
        tournament_ids = Deduplicator(runtime, tournament_log, quotas.tournaments, quotas.jobs)
        self.handlers = Handlers(
            IdentityHandlers(
                guests, tokens, streams, quotas, tasks, self.info, config.name_filter, passkeys
            ),
            RoomHandlers(
                rooms,
                room_ids,
                queues,
                daily,
                solo,
                replays,
                invites,
                seats,
                own_tournaments,
                quotas,
                tasks,
            ),
            TournamentHandlers(tournaments, club_hosting, tournament_ids, pool, quotas),
            ClubHandlers(clubs, club_hosting, tournaments, quotas),
            UploadHandlers(replays, pool, quotas),
        )

        # The routes. The first that matches a path gets it.
        previews = Previews(store, replays, tournaments, club_pages, pool)
        routes = [
            *MatchRoutes(replays, Analyses(pool), tokens, rooms.listed, quotas.jobs).routes(),
            *PlayerRoutes(ratings, history, streams, seats, tokens).routes(),
            *DailyRoutes(daily, tokens).routes(),
            *SoloRoutes(progress, recordings, replays, tokens).routes(),
            *FairPlayRoutes(fair_play, replays, tournaments, tokens, pool, quotas.jobs).routes(),
            *CalendarRoutes(tournaments, pool, quotas, config.public_url).routes(),
            *TournamentRoutes(tournaments, pool, quotas.jobs).routes(),
            *ClubRoutes(club_pages, tokens, quotas.wrong_invites, quotas.jobs).routes(),
            *CookieRoutes(tokens, credentials, config.public_url).routes(),
            *AccountRoutes(
                tokens, credentials, passkeys, own_data, deletions, quotas, config.public_url
            ).routes(),
            *AdminRoutes(
                config.admin_key,
                quotas.wrong_admin_keys,
                assets,
                store,
                config.rooms,
                self.health,
                replays,
                pool,
                self._admin_jobs,
            ).routes(),
            *PageRoutes(assets, previews, invites, runtime, quotas, config.public_url).routes(),
        ]

        # The port that serves both.
        origins = [config.public_url.lower()] if config.public_url else []
        new_session = partial(Session, self.handlers, runtime, tasks)
        has_tls = config.certificate is not None
        self.app = create_app(
            routes, self._check_health, self._metrics_page, config.proxies, quotas, has_tls=has_tls
        )
        self.app.state.name_filter = config.name_filter
        self.gateway = Gateway(
            self.app,
            ConnectionDeps(
                config.limits,
                config.proxies,
                quotas,
                origins,
                new_session,
                runtime.via_key,
                config.worker.is_own_via if config.worker and not has_tls else None,
            ),
            config.certificate,
            config.worker.pass_on if config.worker else None,
        )
        runtime.metrics.watch("connections", "Open sockets.", lambda: len(self.gateway.connections))

    async def start(self, stack: AsyncExitStack) -> None:
        """Closing the stack stops the node, even one that failed to start."""
        config, gateway, link = self._config, self.gateway, self._config.worker
        config.name_filter.load()
        # The port comes first, so that a node that cannot serve claims no rooms.
        listening = link.listening if link else await listening_sockets(config.host, config.port)
        self.port = listening[0].getsockname()[1]
        await gateway.start(listening)
        if config.lan_address and not config.public_url:
            self.info.invite_origin = f"{config.scheme}://{config.lan_address}:{self.port}"
        stack.push_async_callback(self._pairing_pool.stop)
        stack.push_async_callback(self._pool.stop)
        stack.push_async_callback(self._admin_jobs.stop)
        stack.push_async_callback(self.health.post_stop)
        stack.push_async_callback(self._tasks.cancel)
        # Sockets close after the runtime stops: they still get what was committed, and then
        # reconnect to a new owner.
        stack.push_async_callback(gateway.disconnect_all)
        stack.push_async_callback(self.runtime.stop)
        stack.push_async_callback(gateway.stop_listening)
        self._tasks.start(self._follow_guest_changes())
        self._tasks.start(gateway.reconnect_renamed(self.guests.renames()))
        self._tasks.start(self.rooms.listed.keep_posting())
        self._tasks.start(self.tournaments.listed.keep_posting())
        self._tasks.start(self._follow_notices())
        place = f"{platform.node()}:{self.port}" + (f" #{link.index + 1}" if link else "")
        self._tasks.start(self.health.keep_posting(place))
        await self.runtime.start()
        if link:
            await self._join_workers(link, stack)
        self._tasks.start(self.club_hosting.keep_opening())
        self._tasks.start(self.deletions.keep_erasing())
        if config.backups is not None:
            self._tasks.start(BackupSchedule(self.runtime, config.backups).keep_writing())

    async def _join_workers(self, link: WorkerLink, stack: AsyncExitStack) -> None:
        runtime = self.runtime
        if link.replaces:
            # It is known to have ended, so its rooms need not wait for its heartbeat to lapse.
            await runtime.store.retire(link.replaces)
        reporting = self._tasks.start(link.keep_reporting(runtime.metrics, lambda: runtime.healthy))
        receiving = self._tasks.start(link.keep_receiving(self.gateway.adopt))
        # At a stop, these end first, so that new sockets go to the other workers.
        stack.callback(reporting.cancel)
        stack.callback(receiving.cancel)

    def _check_health(self) -> None:
        link = self._config.worker
        if not (self.runtime.healthy or (link is not None and link.is_another_healthy())):
            raise self.runtime.failure()

    async def _metrics_page(self) -> bytes:
        link = self._config.worker
        return await link.metrics_page() if link else self.runtime.metrics.page()

    async def _follow_guest_changes(self) -> None:
        async for player_ids in self.guests.changes():
            self.gateway.reconnect_guests(player_ids)
            self.tournaments.check_bans(player_ids)

    async def _follow_notices(self) -> None:
        async for notice in notice_changes(self.runtime.store):
            self.info.notice = notice
            await self.gateway.tell_everyone(NoticeChanged(notice), level=2)


@asynccontextmanager
async def running_node(store: Store, config: NodeConfig) -> AsyncIterator[Node]:
    node = Node(store, config)
    async with AsyncExitStack() as stack:
        await node.start(stack)
        yield node

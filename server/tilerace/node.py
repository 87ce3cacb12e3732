"""One node: a store, the runtime, the features and the gateway, started and stopped in order."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from tilerace.gateway.gateway import Gateway
from tilerace.gateway.limits import Limits
from tilerace.gateway.pages import Pages
from tilerace.gateway.proxies import Proxies
from tilerace.gateway.routes import Routes
from tilerace.gateway.services import Services
from tilerace.rooms.policy import RoomPolicy
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import Store
from tilerace.tournaments.policy import EventPolicy


@dataclass(frozen=True)
class NodeConfig:
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    lan_address: str | None = None
    proxies: Proxies = field(default_factory=Proxies)
    limits: Limits = field(default_factory=Limits)
    rooms: RoomPolicy = field(default_factory=RoomPolicy)
    events: EventPolicy = field(default_factory=EventPolicy)


@dataclass(frozen=True)
class Node:
    port: int
    invite_origin: str | None
    runtime: Runtime
    gateway: Gateway


@asynccontextmanager
async def running_node(store: Store, config: NodeConfig) -> AsyncIterator[Node]:
    pages = Pages()
    services = Services(store, config.limits, config.rooms, config.events, pages.build)
    runtime = services.runtime
    origins = [config.public_url.lower()] if config.public_url else []
    gateway = Gateway(services, Routes(services, pages, origins), config.limits, config.proxies)
    async with AsyncExitStack() as stack:
        # The port comes first, so that a node that cannot serve claims no rooms.
        port = await gateway.bind(config.host, config.port)
        lan_origin = config.lan_address and f"http://{config.lan_address}:{port}"
        services.invite_origin = config.public_url or lan_origin
        # Sockets close last: they still get what was committed, then reconnect to a new owner.
        stack.push_async_callback(gateway.disconnect_all)
        stack.push_async_callback(runtime.stop)
        stack.callback(gateway.stop_listening)
        await gateway.start()
        await runtime.start()
        yield Node(port, services.invite_origin, runtime, gateway)

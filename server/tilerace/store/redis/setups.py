"""The three ways to run Redis. Each knows which server is the primary for a key."""

import asyncio
import re
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.exceptions import RedisClusterException

from tilerace.store.interface import StoreError
from tilerace.store.redis import pipeline
from tilerace.store.redis.pipeline import Answers, Pipeline

Address = tuple[str, int]

_SEVERAL = re.compile(
    r"(?P<scheme>rediss?)\+(?P<kind>sentinel|cluster)://(?P<login>.*@)?(?P<hosts>[^/?]*)"
    r"(?:/(?P<service>[^/?]*)(?P<db>/\d*)?)?(?P<query>\?.*)?"
)
_FORMS = {
    "": "redis://[:password@]host[:port][/db]",
    "sentinel": "redis+sentinel://[:password@]host[:port][,host[:port]]/service[/db]",
    "cluster": "redis+cluster://[:password@]host[:port][,host[:port]]",
}


class Setup:
    """One Redis, at whatever address its URL leads to when a connection is made."""

    is_cluster = False
    find_every_s: float | None = None
    """How often to look for the primaries while nothing fails."""

    def __init__(self, name: str, url: str) -> None:
        self.name = name
        self._options: dict[str, Any] = {**_defaults(), **parse_url(url), "protocol": 2}
        host, port = self._options.get("host", "localhost"), self._options.get("port", 6379)
        self._primary: Address = host, port

    def primary_of(self, key: str) -> Address:
        return self._primary

    def primaries(self) -> Collection[Address]:
        return [self._primary]

    def connection(self, address: Address, **changes: Any) -> AbstractConnection:  # noqa: ANN401
        """A new one, not yet connected."""
        place: dict[str, Any] = (
            {} if "path" in self._options else {"host": address[0], "port": address[1]}
        )
        # A pool takes its own options from among the URL's, and fails on unknown ones here.
        pool = BlockingConnectionPool(**self._options | place | changes)
        return pool.make_connection()  # type: ignore[no-untyped-call,no-any-return]

    def move(self, slot: int, address: Address) -> None:
        """A server has said where a slot is now."""

    async def find_primaries(self) -> None:
        """One Redis is its own primary."""

    async def close(self) -> None:
        pass


class _Sentinels(Setup):
    # A primary that is cut off from the Sentinels does not know that it has been replaced.
    find_every_s = 1.0

    def __init__(self, name: str, url: str, hosts: list[Address], service: str) -> None:
        super().__init__(name, url)
        self._login = {
            it: self._options.pop(f"sentinel_{it}", None) for it in ("username", "password")
        }
        self._hosts = hosts
        self._service = service
        self._pipelines: dict[Address, Pipeline] = {}

    async def find_primaries(self) -> None:
        """The newest of a majority's answers. One that is cut off goes on naming an old primary."""
        named: list[tuple[int, Address]] = []
        errors: set[str] = set()
        for answers in asyncio.as_completed([self._ask(it) for it in self._hosts]):
            match await answers:
                case [list(state), [host, port]]:
                    epoch = state[state.index(b"config-epoch") + 1]
                    named.append((int(epoch), (host.decode(), int(port))))
                case failed:
                    errors.update(str(it) for it in failed if isinstance(it, Exception))
            if len(named) > len(self._hosts) / 2:
                break
        if not named:
            causes = "; ".join(sorted(errors))
            raise ConnectionError(f"no Sentinel names a primary of {self._service}: {causes}")
        _, self._primary = max(named)

    async def close(self) -> None:
        for sentinel in self._pipelines.values():
            await sentinel.close()

    def _ask(self, host: Address) -> Answers:
        if host not in self._pipelines or self._pipelines[host].failure is not None:
            self._pipelines[host] = Pipeline(self.connection(host, db=0, **self._login))
        # While a Sentinel leads a failover, its state has the new epoch and the old address.
        questions = "MASTER", "GET-MASTER-ADDR-BY-NAME"
        return self._pipelines[host].send([("SENTINEL", it, self._service) for it in questions])


class _Cluster(Setup):
    is_cluster = True

    def __init__(self, name: str, url: str, hosts: list[Address]) -> None:
        super().__init__(name, url)
        nodes = [ClusterNode(*it) for it in hosts]
        self._nodes = RedisCluster.from_url(url, startup_nodes=nodes, **_defaults()).nodes_manager
        self._seeds = dict(self._nodes.startup_nodes)
        self._slots: list[Address] = []

    def primary_of(self, key: str) -> Address:
        return self._slots[key_slot(key.encode())]

    def primaries(self) -> Collection[Address]:
        return set(self._slots)

    def move(self, slot: int, address: Address) -> None:
        self._slots[slot] = address

    async def find_primaries(self) -> None:
        try:
            await self._nodes.initialize()
        except RedisClusterException as error:
            # redis-py forgets the URL's hosts, but all servers may have new addresses by now.
            self._nodes.startup_nodes = self._seeds | self._nodes.startup_nodes
            raise ConnectionError(str(error)) from None
        addresses = {it.name: (it.host, int(it.port)) for it in self._nodes.nodes_cache.values()}
        servers = self._nodes.slots_cache
        self._slots = [addresses[servers[slot][0].name] for slot in range(len(servers))]

    async def close(self) -> None:
        await self._nodes.aclose()
        await self._nodes.aclose("startup_nodes")


def setup_at(url: str) -> Setup:
    kind = next((it for it in _FORMS if f"+{it}://" in url), "")
    try:
        # `urlsplit` takes no list of IPv6 addresses.
        parts = urlsplit(re.sub(r"[\[\]]", "", url) if kind else url)
        if "@" in parts.path + parts.query + parts.fragment:
            # Part of the password would be taken for the host, and then logged.
            raise StoreError("write a / ? # or @ in the Redis password as %2F %3F %23 or %40")
        if kind:
            setup = _with_several_hosts(url)
        elif parts.scheme == "unix" or re.fullmatch(r"/?\d*/?", parts.path):
            setup = Setup(f"Redis at {parts.netloc.rpartition('@')[2] or parts.path}", url)
        else:
            raise ValueError
        setup.connection(("localhost", 0))
    except (ValueError, TypeError, RedisClusterException):
        raise StoreError(
            f"the Redis URL must look like {_FORMS[kind]}, or start with rediss for TLS"
        ) from None
    return setup


def _with_several_hosts(url: str) -> Setup:
    found = _SEVERAL.fullmatch(url)
    if found is None or bool(found["service"]) != (found["kind"] == "sentinel"):
        raise ValueError
    scheme, _, login, hosts, service, db, query = found.groups("")
    parts = [urlsplit(f"//{it}") for it in hosts.split(",")]
    if not all(it.hostname for it in parts):
        raise ValueError
    usual_port = 26379 if service else 6379
    addresses = [(it.hostname or "", it.port or usual_port) for it in parts]
    first = f"{scheme}://{login}{parts[0].netloc}{db}{query}"
    if service:
        return _Sentinels(f"Redis behind Sentinel at {hosts}", first, addresses, service)
    return _Cluster(f"Redis Cluster at {hosts}", first, addresses)


def _defaults() -> dict[str, Any]:
    return {
        "socket_connect_timeout": pipeline.ANSWER_S,
        "socket_timeout": pipeline.ANSWER_S,
        "protocol": 2,
        # Only the caller knows whether a request is safe to repeat.
        "retry": Retry(NoBackoff(), 0),
    }

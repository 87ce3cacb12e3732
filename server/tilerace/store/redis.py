"""The store for production and for several nodes. Key names are listed in docs/architecture.md."""

import math
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from tilerace.store import redis_scripts as scripts
from tilerace.store.interface import (
    Append,
    Claim,
    Displace,
    Epoch,
    NodeState,
    OwnedBy,
    Record,
    Score,
    Store,
    StoreError,
    Swap,
    require_known_format,
)
from tilerace.store.redis_inboxes import Inboxes
from tilerace.store.redis_pool import Pool, is_from_replica
from tilerace.store.redis_risks import risks_in
from tilerace.store.redis_writer import ANSWER_S, Writer

PREFIX = "tilerace:"
_FORMAT = f"{PREFIX}format"
_NODES = f"{PREFIX}nodes"
_OWNERS = f"{PREFIX}owners"
_RANKING = f"{PREFIX}ranking:"
_PAGE = 500


def _log_key(log: str, part: str) -> str:
    return f"{PREFIX}{{{log}}}:{part}"


def _record_key(key: str) -> str:
    return f"{PREFIX}{key}"


def _pool(url: str, connections: int) -> Pool:
    return Pool.from_url(
        url,
        max_connections=connections,
        timeout=8,
        socket_connect_timeout=ANSWER_S,
        socket_timeout=ANSWER_S,
        protocol=2,
        # Only the caller knows whether a request is safe to repeat.
        retry=Retry(NoBackoff(), 0),
    )


class RedisStore:
    def __init__(self, url: str) -> None:
        self.open_again: Callable[[], Awaitable[Store]] = partial(self.open, url, beside_node=True)
        try:
            parts = urlsplit(url)
            if "@" in parts.path + parts.query + parts.fragment:
                # Part of the password would be taken for the host, and then logged.
                raise StoreError("write a / ? or # in the Redis password as %2F %3F or %23")
            if parts.scheme != "unix" and not re.fullmatch(r"/?\d*/?", parts.path):
                raise ValueError
            self._pool = _pool(url, connections=16)
            # Commits, heartbeats and relayed messages never queue behind many joins.
            self._pubsub_pool = _pool(url, connections=3)
            # The pool passes unknown options on, and this is where they fail.
            self._writer = Writer(self._pool.make_connection())  # type: ignore[no-untyped-call]
        except (ValueError, TypeError):
            raise StoreError(
                "the Redis URL must look like redis://[:password@]host[:port][/db], "
                "or start with rediss:// for TLS"
            ) from None
        self.name = f"Redis at {parts.netloc.rpartition('@')[2] or parts.path}"
        self.format = 1
        self._redis = Redis.from_pool(self._pool)
        self._inboxes = Inboxes(self._pubsub_pool, PREFIX)
        self._read_format = self._redis.register_script(scripts.READ_FORMAT)
        self._exclude_older_nodes = self._redis.register_script(scripts.EXCLUDE_OLDER_NODES)
        self._raise_format = self._redis.register_script(scripts.RAISE_FORMAT)
        self._create = self._redis.register_script(scripts.CREATE)
        self._claim = self._redis.register_script(scripts.CLAIM)
        self._forget = self._redis.register_script(scripts.FORGET)
        self._swap = self._redis.register_script(scripts.SWAP)

    @classmethod
    async def open(cls, url: str, *, beside_node: bool = False) -> Self:
        """`beside_node` opens only a store that exists."""
        store = cls(url)
        try:
            if (await store._info()).get("cluster_enabled"):
                raise StoreError(f"{store.name} is in cluster mode: use one with a single primary")
            # Beside a node, only read: a Redis that is out of memory can still be backed up.
            if beside_node and not await store._ask(store._redis.exists(_FORMAT)):
                raise StoreError(f"there is no store in that database of {store.name}")
            require_known_format(await store.read_format(), store.name)
            # This marks a new store, and completes a `raise_format` that was cut short.
            if not beside_node:
                await store._ask(store._raise_format([_FORMAT], [store.format]))
        except StoreError:
            await store.close()
            raise
        return store

    async def read_format(self) -> int:
        # The higher of the two, since a node may have died between the steps of `raise_format`.
        stated = int(await self._ask(self._redis.get(_FORMAT)) or 1)
        self.format = max(stated, await self._ask(self._read_format([_NODES])))
        return self.format

    async def raise_format(self, level: int) -> bool:
        # Two steps of one key each, both safe to repeat. Release 1 reads the second at its start.
        if not await self._ask(self._exclude_older_nodes([_NODES], [level])):
            return False
        await self._ask(self._raise_format([_FORMAT], [level]))
        self.format = max(self.format, level)
        return True

    async def create(self, log: str, node: str, *entries: bytes) -> Claim | None:
        epoch = Epoch.after(0)
        keys = [_NODES, _OWNERS, *(_log_key(log, part) for part in ("epoch", "entries", "summary"))]
        created = await self._ask(self._create(keys, [log, node, epoch.token, *entries]))
        return Claim(epoch, [*entries]) if created else None

    async def claim(self, log: str, node: str, displace: Displace) -> Claim | OwnedBy | None:
        token = Epoch.after(0).token
        keys = [_NODES, _OWNERS, _log_key(log, "epoch"), _log_key(log, "entries")]
        match await self._ask(self._claim(keys, [log, node, token, displace])):
            case [counter, entries]:
                return Claim(Epoch(counter, token), entries)
            case bytes(owner):
                return OwnedBy(owner.decode())
            case _:
                return None

    async def commit(self, appends: Sequence[Append]) -> list[bool]:
        keys = [_OWNERS]
        args: list[str | bytes | int] = []
        for log, epoch, position, entries, final_record, close in appends:
            ending = "" if final_record is None else "close" if close else "keep"
            keys += _log_key(log, "epoch"), _log_key(log, "entries")
            args += f"{epoch.counter}:{epoch.token}", position, ending, len(entries), *entries
            if final_record is not None:
                keys.append(_log_key(log, "summary"))
                args += log, *final_record
        return list(map(bool, await self._ask(self._writer.run(scripts.COMMIT, keys, args))))

    async def read(self, log: str, most: int | None = None) -> list[bytes]:
        last = most - 1 if most else -1
        return list(await self._ask(self._redis.lrange(_log_key(log, "entries"), 0, last)))

    async def beat(self, node: str) -> dict[str, NodeState]:
        found, report = await self._ask(self._writer.run(scripts.BEAT, [_NODES], [node]))
        self.format = max(self.format, found)
        return {name.decode(): state.decode() for name, state in report}

    async def retire(self, node: str) -> None:
        await self._ask(self._redis.hset(_NODES, node, "retired"))

    async def forget(self, node: str) -> None:
        await self._ask(self._forget([_NODES], [node]))

    async def owners(self) -> dict[str, str]:
        owners = await self._ask(self._redis.hgetall(_OWNERS))
        return {log.decode(): node.decode() for log, node in owners.items()}

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self._ask(self._redis.get(_record_key(key)))
        return value

    async def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        return list(await self._ask(self._redis.mget(map(_record_key, keys)))) if keys else []

    async def put(self, key: str, value: bytes, ttl_s: int) -> None:
        await self._ask(self._redis.set(_record_key(key), value, ex=ttl_s))

    async def put_many(self, *records: Record) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for key, value, ttl_s in records:
            pipeline.set(_record_key(key), value, ex=ttl_s)
        await self._ask(pipeline.execute())

    async def swap(self, *changes: Swap) -> bool:
        args: list[bytes | int] = [len(changes)]
        for _, expected, value, ttl_s in changes:
            args += int(expected is not None), expected or b"", value, ttl_s
        return bool(await self._ask(self._swap([_record_key(it.key) for it in changes], args)))

    async def put_scores(self, *scores: Score) -> None:
        args: list[str | float] = [0]
        for _, member, value, ttl_s in scores:
            args += member, "" if value is None else value, ttl_s or ""
        await self._ask(self._swap([_RANKING + it.ranking for it in scores], args))

    async def delete(self, key: str) -> None:
        await self._ask(self._redis.delete(_record_key(key)))

    async def records(self, prefix: str = "") -> AsyncIterator[Record]:
        async for keys in self._scan(_record_key(prefix), "string"):
            pipeline = self._redis.pipeline(transaction=False)
            for key in keys:
                pipeline.get(key)
                pipeline.pttl(key)
            answers = await self._ask(pipeline.execute())
            for key, value, ttl_ms in zip(keys, answers[::2], answers[1::2], strict=True):
                # Every record expires. The format and the epochs do not.
                if ttl_ms > 0:
                    yield Record(key.decode().removeprefix(PREFIX), value, math.ceil(ttl_ms / 1000))

    async def top(self, ranking: str, count: int) -> list[str]:
        members = await self._ask(self._redis.zrevrange(_RANKING + ranking, 0, count - 1))
        return [member.decode() for member in members]

    async def rank(self, ranking: str, member: str) -> int | None:
        if (score := await self._ask(self._redis.zscore(_RANKING + ranking, member))) is None:
            return None
        return 1 + int(await self._ask(self._redis.zcount(_RANKING + ranking, f"({score}", "+inf")))

    async def size(self, ranking: str) -> int:
        return int(await self._ask(self._redis.zcard(_RANKING + ranking)))

    async def scores(self) -> AsyncIterator[Score]:
        async for keys in self._scan(_RANKING, "zset"):
            for key in keys:
                ranking = key.decode().removeprefix(_RANKING)
                ttl_ms = await self._ask(self._redis.pttl(key))
                ttl_s = None if ttl_ms < 0 else max(1, math.ceil(ttl_ms / 1000))
                async for members in self._pages(partial(self._redis.zscan, key, count=_PAGE)):
                    for member, value in members:
                        yield Score(ranking, member.decode(), value, ttl_s)

    async def risks(self) -> list[str]:
        settings: dict[str, object] = {}
        with suppress(StoreError):
            settings |= await self._info()
            settings |= await self._ask(self._redis.config_get("appendfsync"))
        return risks_in(settings)

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        await self._ask(self._inboxes.send(messages))

    async def listen(self, node: str, receive: Callable[[bytes], None]) -> None:
        await self._ask(self._inboxes.listen(node, receive))

    async def close(self) -> None:
        await self._writer.close()
        for pool in (self._pool, self._pubsub_pool):
            await pool.aclose()

    async def _info(self) -> dict[str, object]:
        """A managed service may refuse INFO, as it may CONFIG."""
        try:
            return dict(await self._ask(self._redis.info()))
        except StoreError as error:
            if isinstance(error.__cause__, ResponseError):
                return {}
            raise

    def _scan(self, prefix: str, kind: str) -> AsyncIterator[list[bytes]]:
        return self._pages(partial(self._redis.scan, match=f"{prefix}*", count=_PAGE, _type=kind))

    async def _pages(self, scan: Callable[[int], Awaitable[object]]) -> AsyncIterator[list[Any]]:
        cursor = None
        while cursor != 0:
            cursor, page = await self._ask(scan(cursor or 0))
            yield page

    async def _ask(self, request: Awaitable[object]) -> Any:  # noqa: ANN401
        try:
            return await request
        except (RedisError, OSError) as error:
            if is_from_replica(error):
                self._pool.renew()
                self._pubsub_pool.renew()
            raise StoreError(f"cannot use {self.name}: {error}") from error

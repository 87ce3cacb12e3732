"""The store's interface, in Redis commands. No command touches two slots of a cluster."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Self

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
from tilerace.store.redis import keys, scripts
from tilerace.store.redis.client import Client, Request, plain, script
from tilerace.store.redis.inboxes import Inboxes
from tilerace.store.redis.risks import info, risks_of
from tilerace.store.redis.scans import PAGE, scan
from tilerace.store.redis.setups import setup_at

_FIRST_CLUSTER_FORMAT = 2
_READS = "GET", "PTTL"


class RedisStore:
    def __init__(self, url: str, wait_replicas: int = 0) -> None:
        setup = setup_at(url)
        self.name = setup.name
        self.format = 1
        self.open_again: Callable[[], Awaitable[Store]] = partial(
            self.open, url, beside_node=True, wait_replicas=wait_replicas
        )
        self._wait_replicas = wait_replicas
        self._client = Client(setup, wait_replicas)
        self._keys = keys.ClusterKeys() if setup.is_cluster else keys.Keys()
        self._inboxes = Inboxes(self._client)
        self._run, self._run_all = self._client.run, self._client.run_all

    @classmethod
    async def open(cls, url: str, *, beside_node: bool = False, wait_replicas: int = 0) -> Self:
        """`beside_node` opens only a store that exists."""
        store = cls(url, wait_replicas)
        try:
            await store._connect(beside_node)
        except BaseException:
            await store.close()
            raise
        return store

    async def _connect(self, beside_node: bool) -> None:
        await self._client.find_primaries()
        setup = self._client.setup
        settings = await info(self._client, setup.primary_of(keys.FORMAT))
        if settings.get("cluster_enabled") == "1" and not setup.is_cluster:
            raise StoreError(f"{self.name} is in cluster mode: start its URL with redis+cluster://")
        # Beside a node, only read: a Redis that is out of memory can still be backed up.
        if beside_node and not await self._run(plain("EXISTS", keys.FORMAT)):
            raise StoreError(f"there is no store in that database of {self.name}")
        require_known_format(await self.read_format(), self.name)
        if not beside_node:
            if setup.is_cluster:
                await self.raise_format(_FIRST_CLUSTER_FORMAT)
            # This marks a new store, and completes a `raise_format` that was cut short.
            await self._run(script(scripts.RAISE_FORMAT, [keys.FORMAT], self.format))

    async def read_format(self) -> int:
        # The higher of the two, since a node may have died between the steps of `raise_format`.
        stated, known_to_nodes = await self._run_all(
            [plain("GET", keys.FORMAT), script(scripts.READ_FORMAT, [keys.NODES])]
        )
        self.format = max(int(stated or 1), known_to_nodes)
        return self.format

    async def raise_format(self, level: int) -> bool:
        # Two steps of one key each, both safe to repeat. Release 1 reads the second at its start.
        if not await self._run(script(scripts.EXCLUDE_OLDER_NODES, [keys.NODES], level)):
            return False
        await self._run(script(scripts.RAISE_FORMAT, [keys.FORMAT], level))
        self.format = max(self.format, level)
        return True

    async def create(self, log: str, node: str, *entries: bytes) -> Claim | None:
        epoch = Epoch.after(0)
        names = self._keys_of(log, "epoch", "entries", "summary")
        create = script(scripts.CREATE, names, log, node, epoch.token, *entries)
        _, created = await self._run_all([_renewal(node), create])
        return Claim(epoch, [*entries]) if created else None

    async def claim(self, log: str, node: str, displace: Displace) -> Claim | OwnedBy | None:
        token = Epoch.after(0).token
        names = self._keys_of(log, "epoch", "entries")
        replaced = node
        while True:
            match await self._run(script(scripts.CLAIM, names, log, node, token, replaced)):
                case [counter, entries]:
                    return Claim(Epoch(counter, token), entries)
                case bytes(owner):
                    replaced = owner.decode()
                case _:
                    return None
            # Heartbeats are in another slot. If that owner comes back meanwhile, it is fenced.
            if not await self._run(script(scripts.MAY_DISPLACE, [keys.NODES], replaced, displace)):
                return OwnedBy(replaced)
            await self._run(_renewal(node))

    async def commit(self, appends: Sequence[Append]) -> list[bool]:
        partitions = [self._keys.partition(it.log) for it in appends]
        if len(set(partitions)) == 1:
            return list(map(bool, await self._run(_commit(partitions[0], appends), "commits")))
        groups: dict[str, list[Append]] = {}
        for partition, append in zip(partitions, appends, strict=True):
            groups.setdefault(partition, []).append(append)
        answers = await self._run_all([_commit(*it) for it in groups.items()], "commits")
        accepted = dict(zip(groups, map(iter, answers), strict=True))
        return [bool(next(accepted[it])) for it in partitions]

    async def read(self, log: str, most: int | None = None) -> list[bytes]:
        _, entries = self._keys_of(log, "entries")
        return list(await self._run(plain("LRANGE", entries, 0, most - 1 if most else -1)))

    async def beat(self, node: str) -> dict[str, NodeState]:
        found, report = await self._run(script(scripts.BEAT, [keys.NODES], node), "commits")
        self.format = max(self.format, found)
        return {name.decode(): state.decode() for name, state in report}

    async def retire(self, node: str) -> None:
        await self._run(plain("HSET", keys.NODES, node, "retired"))

    async def forget(self, node: str) -> None:
        await self._run(script(scripts.FORGET, [keys.NODES], node))

    async def owners(self) -> dict[str, str]:
        requests = [plain("HGETALL", keys.owners(it)) for it in self._keys.partitions()]
        words = [word.decode() for found in await self._run_all(requests) for word in found]
        return dict(zip(words[::2], words[1::2], strict=True))

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self._run(plain("GET", self._keys.record(key)))
        return value

    async def get_many(self, record_keys: Sequence[str], /) -> list[bytes | None]:
        return await self._run_all([plain("GET", self._keys.record(it)) for it in record_keys])

    async def put(self, key: str, value: bytes, ttl_s: int) -> None:
        await self._run(self._put(key, value, ttl_s))

    async def put_many(self, *records: Record) -> None:
        await self._run_all([self._put(*it) for it in records])

    async def swap(self, *swaps: Swap) -> bool:
        args: list[bytes | int] = []
        for _, expected, value, ttl_s in swaps:
            args += int(expected is not None), expected or b"", value, ttl_s
        names = [self._keys.record(it.key) for it in swaps]
        return not swaps or bool(await self._run(script(scripts.SWAP, names, *args)))

    async def delete(self, key: str) -> None:
        await self._run(plain("DEL", self._keys.record(key)))

    async def records(self, prefix: str = "") -> AsyncIterator[Record]:
        async for names in scan(self._client, self._keys.records_pattern(prefix), "string"):
            answers = await self._run_all([plain(it, name) for name in names for it in _READS])
            for name, value, ttl_ms in zip(names, answers[::2], answers[1::2], strict=True):
                key = self._keys.record_key(name)
                # Every record expires. The format and the epochs do not.
                if ttl_ms > 0 and value is not None and key.startswith(prefix):
                    yield Record(key, value, math.ceil(ttl_ms / 1000))

    async def put_scores(self, *scores: Score) -> None:
        await self._run_all(list(map(_put_score, scores)))

    async def top(self, ranking: str, count: int) -> list[str]:
        members = await self._run(plain("ZREVRANGE", keys.RANKING + ranking, 0, count - 1))
        return [member.decode() for member in members]

    async def rank(self, ranking: str, member: str) -> int | None:
        name = keys.RANKING + ranking
        if (score := await self._run(plain("ZSCORE", name, member))) is None:
            return None
        return 1 + int(await self._run(plain("ZCOUNT", name, b"(" + score, "+inf")))

    async def size(self, ranking: str) -> int:
        return int(await self._run(plain("ZCARD", keys.RANKING + ranking)))

    async def scores(self) -> AsyncIterator[Score]:
        async for names in scan(self._client, f"{keys.RANKING}*", "zset"):
            for name in names:
                ranking = name.removeprefix(keys.RANKING)
                ttl_ms = await self._run(plain("PTTL", name))
                ttl_s = None if ttl_ms < 0 else max(1, math.ceil(ttl_ms / 1000))
                cursor = b""
                while cursor != b"0":
                    cursor, page = await self._run(plain("ZSCAN", name, cursor or 0, "COUNT", PAGE))
                    for member, value in zip(page[::2], page[1::2], strict=True):
                        yield Score(ranking, member.decode(), float(value), ttl_s)

    async def risks(self) -> list[str]:
        return await risks_of(self._client, self._wait_replicas)

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        await self._inboxes.send(messages)

    async def listen(self, node: str, receive: Callable[[bytes], None]) -> None:
        await self._inboxes.listen(node, receive)

    async def close(self) -> None:
        await self._client.close()

    def _put(self, key: str, value: bytes, ttl_s: int) -> Request:
        return plain("SET", self._keys.record(key), value, "EX", ttl_s)

    def _keys_of(self, log: str, *parts: str) -> list[str]:
        """Its partition's hash of owners, and then those keys of the log."""
        partition = self._keys.partition(log)
        return [keys.owners(partition), *(keys.of_log(partition, log, it) for it in parts)]


def _renewal(node: str) -> Request:
    """A log's owner must be among the nodes, or nobody would notice its end."""
    return script(scripts.RENEW, [keys.NODES], node)


def _commit(partition: str, appends: Sequence[Append]) -> Request:
    names = [keys.owners(partition)]
    args: list[str | bytes | int] = []
    for log, epoch, position, entries, final_record, close in appends:
        ending = "" if final_record is None else "close" if close else "keep"
        start = keys.of_log(partition, log, "")
        names += f"{start}epoch", f"{start}entries"
        args += f"{epoch.counter}:{epoch.token}", position, ending, len(entries), *entries
        if final_record is not None:
            names.append(f"{start}summary")
            args += log, *final_record
    return script(scripts.COMMIT, names, *args)


def _put_score(score: Score) -> Request:
    ranking, member, value, ttl_s = score
    args = "" if value is None else value, member, ttl_s or ""
    return script(scripts.PUT_SCORE, [keys.RANKING + ranking], *args)

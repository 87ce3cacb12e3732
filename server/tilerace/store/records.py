"""Changes records by compare-and-swap, so that writers on several nodes lose nothing."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Generic, TypeVar

import msgspec

from tilerace.store.interface import Record, Store, Swap

_Value = TypeVar("_Value")


class Records(Generic[_Value]):
    """Of one type, each under a key that holds its id.

    An absent record reads as the type's empty value, such as a struct with its defaults.
    """

    def __init__(self, store: Store, key: str, kind: type[_Value], ttl_s: int) -> None:
        """`key` has `ID` where the id goes. Each write starts the lifetime again."""
        self._store = store
        self._prefix, _, self._suffix = key.partition("ID")
        self._empty = kind
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._ttl_s = ttl_s

    def key(self, record_id: str) -> str:
        return self._prefix + record_id + self._suffix

    def read(self, record: bytes | None) -> _Value:
        return self._decode(record) if record else self._empty()

    def replacing(self, record_id: str, record: bytes | None, value: _Value) -> Swap:
        return Swap(self.key(record_id), record, msgspec.msgpack.encode(value), self._ttl_s)

    async def get(self, record_id: str) -> _Value:
        return self.read(await self._store.get(self.key(record_id)))

    async def get_many(self, ids: Sequence[str]) -> list[_Value]:
        return list(map(self.read, await self._store.get_many(list(map(self.key, ids)))))

    async def change(self, record_id: str, change: Callable[[_Value], _Value]) -> _Value:
        """Writes only over what it read, so `change` may run again. It must return a copy."""
        while True:
            record = await self._store.get(self.key(record_id))
            new = change(old := self.read(record))
            if new == old or await self._store.swap(self.replacing(record_id, record, new)):
                return new

    async def put(self, record_id: str, value: _Value) -> None:
        """For a record with one writer."""
        await self._store.put(self.key(record_id), msgspec.msgpack.encode(value), self._ttl_s)

    async def renew(self, record_id: str) -> None:
        """Starts the lifetime again. If the swap fails, another write has just done that."""
        if record := await self._store.get(key := self.key(record_id)):
            await self._store.swap(Swap(key, record, record, self._ttl_s))

    async def delete(self, record_id: str) -> None:
        await self._store.delete(self.key(record_id))

    async def scan(self, holding: str = "") -> AsyncIterator[tuple[str, _Value]]:
        """Each id and value, perhaps more than once. `holding` is text that a value must have."""
        async for key, record, _ in self._store.records(self._prefix):
            if key.endswith(self._suffix) and holding.encode() in record:
                yield key.removeprefix(self._prefix).removesuffix(self._suffix), self.read(record)


async def rewrite(store: Store, found: Record, change: Callable[[bytes], bytes | None]) -> bool:
    """Changes a record from a scan, and keeps its lifetime. `change` gives None to leave it."""
    value: bytes | None = found.value
    while value is not None and (changed := change(value)) is not None:
        if await store.swap(Swap(found.key, value, changed, found.ttl_s)):
            return True
        value = await store.get(found.key)
    return False

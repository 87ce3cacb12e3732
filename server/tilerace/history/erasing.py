"""Deletes a guest's history, and takes their id out of everyone else's. It is safe to repeat."""

import msgspec
from msgspec.structs import replace

from tilerace.history.lists import Page, Tally
from tilerace.players.rated_history import Played
from tilerace.store.interface import Record, Store
from tilerace.store.records import rewrite

_decode = msgspec.msgpack.decode


async def erase_history(store: Store, player_id: str) -> None:
    # Rated matches are copied from `history:ID`, so the id must leave that first.
    async for record in store.records("history:"):
        await _remove_from(store, record, player_id)
    async for record in store.records("{guest:"):
        if record.key.startswith(f"{{guest:{player_id}}}:history:"):
            await store.delete(record.key)
        elif "}:history:all:" in record.key or "}:history:public:" in record.key:
            await _remove_from(store, record, player_id)


async def _remove_from(store: Store, record: Record, player_id: str) -> None:
    def change(value: bytes) -> bytes | None:
        if player_id.encode() not in value:
            return None
        return msgspec.msgpack.encode(_without(player_id, record.key, value))

    await rewrite(store, record, change)


def _without(player_id: str, key: str, record: bytes) -> Page | list[Played] | dict[str, Tally]:
    if key.startswith("history:"):
        rated = _decode(record, type=list[Played])
        return [replace(it, opponent="") if it.opponent == player_id else it for it in rated]
    if ":rivals:" in key:
        tallies = _decode(record, type=dict[str, Tally])
        return {rival: tally for rival, tally in tallies.items() if rival != player_id}
    page = _decode(record, type=Page)
    rows = [replace(it, opponent=None) if it.opponent == player_id else it for it in page.rows]
    return replace(page, rows=rows)

"""Changing a guest's name throughout the logs of tournaments, live and closed."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from tilerace.protocol import actions
from tilerace.rooms.policy import RoomPolicy
from tilerace.runtime.seizure import passing_node
from tilerace.store.interface import Append, Claim, Store, Swap
from tilerace.tournaments import archive, facts


async def rename_in_events(store: Store, player_id: str, name: str) -> int:
    """Gives the number of events that changed. One that closes meanwhile is met again later."""
    changed = 0
    for log in await store.owners():
        if log.startswith(f"{archive.LOG_KIND}:"):
            changed += await _amend(store, log, player_id, name)
    async for key, value, ttl_s in store.records(f"{{{archive.LOG_KIND}:"):
        entries = archive.entries_in(value)
        if changes := _renamed_entries(entries, player_id, name):
            summary = archive.summarise([*entries, _amendment(changes)], RoomPolicy())
            changed += await store.swap(Swap(key, value, summary.value, ttl_s))
    return changed


async def _amend(store: Store, log: str, player_id: str, name: str) -> bool:
    """The event's owner is replaced, so it is loaded afresh with the new name."""
    if not _renamed_entries(await store.read(log), player_id, name):
        return False
    async with passing_node(store) as node:
        while isinstance(claim := await store.claim(log, node, "any"), Claim):
            entry = _amendment(_renamed_entries(claim.entries, player_id, name))
            [taken] = await store.commit([Append(log, claim.epoch, len(claim.entries), [entry])])
            if taken:
                return True
    return False


def _amendment(changes: dict[int, bytes]) -> bytes:
    return facts.encode(facts.Amended(int(time.time()), changes))


@dataclass
class _Tenure:
    """One person's time in an entrant's place, which a substitute ends."""

    holder: str | None = None
    """The last guest to have it. An earlier one may only have opened the wrong link."""
    namings: list[tuple[int, int]] = field(default_factory=list)
    """Where the place was given a name: an entry's position, and an index into its names."""


def _renamed_entries(log: Sequence[bytes], player_id: str, name: str) -> dict[int, bytes]:
    if not any(player_id.encode() in entry for entry in log):
        return {}
    entries = facts.amended(log)
    known = _readable(entries)
    named = defaultdict[int, list[int]](list)
    for tenure in _tenures(known):
        if tenure.holder == player_id:
            for position, index in tenure.namings:
                named[position].append(index)
    renamed = {
        position: _renamed(fact, named[position], player_id, name)
        for position, fact in known.items()
    }
    return {at: facts.encode(fact) for at, fact in renamed.items() if fact != known[at]}


def _readable(entries: Sequence[bytes]) -> dict[int, facts.Fact]:
    """By position. Nothing after a damaged entry is ever shown."""
    known = {}
    for position, entry in enumerate(entries[1:], 1):
        try:
            known[position] = facts.decode(entry)
        except msgspec.DecodeError:
            break
    return known


def _tenures(known: dict[int, facts.Fact]) -> list[_Tenure]:
    by_entrant: list[_Tenure] = []
    ended: list[_Tenure] = []
    for position, fact in known.items():
        match fact.action if isinstance(fact, facts.Acted) else fact:
            case facts.SignedUp(player=player):
                by_entrant.append(_Tenure(player.id, [(position, 0)]))
            case actions.Add(names=names):
                by_entrant += [_Tenure(None, [(position, index)]) for index in range(len(names))]
            case actions.AddBots(count=count):
                by_entrant += [_Tenure() for _ in range(count)]
            case facts.Claimed(entrant=entrant, player=player):
                by_entrant[entrant].holder = player.id
            case actions.Rename(entrant=entrant):
                by_entrant[entrant].namings.append((position, 0))
            case actions.Substitute(entrant=entrant):
                ended.append(by_entrant[entrant])
                by_entrant[entrant] = _Tenure(None, [(position, 0)])
    return by_entrant + ended


def _renamed(fact: facts.Fact, theirs: list[int], player_id: str, name: str) -> facts.Fact:
    """`theirs` says which of the names that it gives to entrants are the guest's."""
    if isinstance(fact, facts.SignedUp | facts.Claimed | facts.HostJoined):
        if theirs or fact.player.id == player_id:
            return replace(fact, player=replace(fact.player, name=name))
    elif isinstance(fact, facts.Acted):
        action = fact.action
        if theirs and isinstance(action, actions.Add):
            action = actions.Add([name if i in theirs else n for i, n in enumerate(action.names)])
        elif theirs:
            action = replace(action, name=name)
        by = replace(fact.by, name=name) if fact.by.id == player_id else fact.by
        return replace(fact, by=by, action=action)
    return fact

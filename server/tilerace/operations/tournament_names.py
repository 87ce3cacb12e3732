"""Changing a guest's name throughout the logs of tournaments, live and closed."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec.structs import replace

from tilerace.rooms.config import RoomConfig
from tilerace.runtime.log.force_close import force_append
from tilerace.store.interface import Store, log_of_final_record
from tilerace.store.records import rewrite
from tilerace.tournaments.control.closing import final_record_of
from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.log import LOG_KIND, unpack_entries


async def rename_in_tournaments(store: Store, player_id: str, name: str) -> int:
    """Returns how many changed. One that closes during the first loop is found by the second."""
    changed = 0
    for log in await store.owners():
        if log.startswith(f"{LOG_KIND}:"):
            changed += await _amend(store, log, player_id, name)
    async for record in store.records(f"{{{LOG_KIND}:"):
        if log_of_final_record(record.key) is not None:
            changed += await rewrite(store, record, partial(_renamed_record, player_id, name))
    return changed


def _renamed_record(player_id: str, name: str, final_record: bytes) -> bytes | None:
    entries = unpack_entries(final_record)
    if not (changes := _renamed_entries(entries, player_id, name)):
        return None
    return final_record_of([*entries, _amendment(changes)], RoomConfig()).value


async def _amend(store: Store, log: str, player_id: str, name: str) -> bool:
    """Takes the log from its owner, so that it is loaded again with the new name."""
    if not _renamed_entries(await store.read(log), player_id, name):
        return False
    return await force_append(
        store, log, lambda entries: [_amendment(_renamed_entries(entries, player_id, name))]
    )


def _amendment(changes: dict[int, bytes]) -> bytes:
    return facts.encode(facts.Amended(int(time.time()), changes))


@dataclass
class _Occupancy:
    """One person's use of an entrant number. A substitution ends it and begins another."""

    holder: str | None = None
    """The last guest to claim it. An earlier one may only have opened the wrong link."""
    namings: list[tuple[int, int]] = field(default_factory=list)
    """Where the entrant was given a name: an entry's position, and an index into its names."""


def _renamed_entries(log: Sequence[bytes], player_id: str, name: str) -> dict[int, bytes]:
    if not any(player_id.encode() in entry for entry in log):
        return {}
    entries = facts.amended(log)
    known = _readable(entries)
    named = defaultdict[int, list[int]](list)
    for occupancy in _occupancies(known):
        if occupancy.holder == player_id:
            for position, index in occupancy.namings:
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


def _occupancies(known: dict[int, facts.Fact]) -> list[_Occupancy]:
    by_entrant: list[_Occupancy] = []
    ended: list[_Occupancy] = []
    for position, fact in known.items():
        match fact.action if isinstance(fact, facts.Acted) else fact:
            case facts.SignedUp(player=player):
                by_entrant.append(_Occupancy(player.id, [(position, 0)]))
            case actions.Add(names=names):
                by_entrant += [_Occupancy(None, [(position, index)]) for index in range(len(names))]
            case actions.AddBots(count=count):
                by_entrant += [_Occupancy() for _ in range(count)]
            case facts.Claimed(entrant=entrant, player=player):
                by_entrant[entrant].holder = player.id
            case facts.MembersLinked(links=links):
                for link in links:
                    occupancy = by_entrant[link.entrant]
                    occupancy.holder = link.guest or occupancy.holder
            case actions.Rename(entrant=entrant):
                by_entrant[entrant].namings.append((position, 0))
            case actions.Substitute(entrant=entrant):
                ended.append(by_entrant[entrant])
                by_entrant[entrant] = _Occupancy(None, [(position, 0)])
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

"""What a later release writes or relays does no harm on this one, and comes to no harm."""

import msgpack
import pytest

from tests.support.matches import eventually, json_at
from tests.support.sockets import wire
from tilerace.domain.players import Player, Seat
from tilerace.rooms.control.seats import Seats
from tilerace.rooms.state import facts
from tilerace.runtime.log.ownership import Ownership
from tilerace.store.interface import Append, OwnedBy, final_record_key
from tilerace.store.redis import RedisStore
from tilerace_engine import Link, Settings

ROOM = "a" * 16
LOG = f"room:{ROOM}"
OPENED = facts.encode(facts.Opened(Settings(Link()), None, "ABCDEF", "1", [Seat(Player("1", "A"))]))
NEWER_NODE = "newer.99"


def changed(entry, change):
    fields = msgpack.unpackb(entry)
    change(fields)
    return msgpack.packb(fields)


async def leave_behind(store, log, entries):
    claim = await store.create(log, NEWER_NODE, entries[0])
    await store.commit([Append(log, claim.epoch, 1, entries[1:])])
    await store.retire(NEWER_NODE)


@pytest.mark.parametrize(
    ("log", "entries"),
    [
        (LOG, [OPENED, msgpack.packb(["power", 0, 3])]),
        (LOG, [OPENED, msgpack.packb(["readied", 0, True, "a new field"])]),
        (LOG, [OPENED, facts.encode(facts.SeedCommitted("seed", 99))]),
        (LOG, [changed(OPENED, lambda fields: fields[1].update(teams=2))]),
        (LOG, [changed(OPENED, lambda fields: fields[1]["rules"].update(game="chess"))]),
        (f"event:{ROOM}", [msgpack.packb(["founded", "a league"])]),
        ("queue:chess:blitz:people", [b""]),
        ("club:one", [b""]),
    ],
    ids=["fact", "field", "rules", "setting", "game", "tournament", "queue", "type"],
)
async def test_a_newer_log_is_left_whole_for_a_node_that_can_read_it(
    start_node, shared, log, entries
):
    nodes = [(await start_node())[0].runtime for _ in range(2)]
    await leave_behind(shared, log, entries)
    await eventually(lambda: all(log in node.ownership.too_new for node in nodes))
    while isinstance(claim := await shared.claim(log, NEWER_NODE, "retired"), OwnedBy):
        pass
    assert claim.entries == entries
    assert await shared.get(final_record_key(log)) is None


async def test_a_newer_log_is_claimed_once_and_then_costs_no_more_searches(
    start_node, shared, monkeypatch
):
    beat, owners, calls = RedisStore.beat, RedisStore.owners, []
    monkeypatch.setattr(RedisStore, "beat", lambda *it: calls.append("beat") or beat(*it))
    monkeypatch.setattr(RedisStore, "owners", lambda *it: calls.append("owners") or owners(*it))
    await start_node()
    await leave_behind(shared, "club:one", [b""])
    await eventually(lambda: "owners" in calls and calls[-5:] == ["beat"] * 5)
    # Created, claimed, handed on, and claimed here.
    assert (await shared.claim("club:one", NEWER_NODE, "retired")).epoch.counter == 4


async def test_a_player_of_a_newer_room_is_sent_on_to_the_node_that_claims_it(start_node, shared):
    (old, url) = await start_node()
    old.runtime.ownership.too_new.add(LOG)
    await leave_behind(shared, LOG, [OPENED])
    async with wire(url) as watcher:
        await watcher.send("join", room=ROOM)
        new, _ = await start_node()
        assert (await watcher.next("snapshot"))["room"]["id"] == ROOM
    assert await shared.owners() == {LOG: new.runtime.node}


async def test_a_seat_in_a_newer_room_hides_no_other_seat(url, shared):
    async with wire(url) as guest:
        await leave_behind(shared, LOG, [OPENED, msgpack.packb(["power", 0, 3])])
        await Seats(shared).note(guest.welcome["player"]["id"], ROOM)
        created = await guest.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        while not (seats := (await guest.ask("list_seats", "seats"))["seats"]):
            pass
    assert [seat["room"] for seat in seats] == [created["room"]["id"]]


async def test_a_damaged_log_is_closed(start_node, shared, redis, caplog):
    await leave_behind(shared, LOG, [OPENED, b"\xc1"])
    await start_node()
    await eventually(lambda: not redis.owners())
    assert "damaged" in caplog.text
    caplog.clear()


async def test_a_newer_envelope_or_a_failing_handler_loses_no_other_envelope(
    start_node, shared, monkeypatch, caplog
):
    node, _ = await start_node()
    received = []

    def receive(_, envelope):
        received.append(envelope.number)
        raise ZeroDivisionError

    monkeypatch.setattr(Ownership, "receive", receive)
    batch = [["Exit", LOG, NEWER_NODE, 1], ["Whisper", LOG], ["Exit", LOG, NEWER_NODE, 2]]
    while not received:
        await shared.send([(node.runtime.node, msgpack.packb(batch))])
    assert received[:2] == [1, 2]
    await shared.send([(node.runtime.node, msgpack.packb([["Exit", LOG, NEWER_NODE, 3]]))])
    await eventually(lambda: 3 in received)
    caplog.clear()


async def test_a_newer_item_is_left_out_of_a_list_and_spoils_no_other(start_node, shared):
    await shared.beat(NEWER_NODE)
    terms = {"name": "Cup", "rules": {"game": "link"}, "format": {"kind": "single"}}
    known = {"id": ROOM, "terms": terms, "phase": "signup", "entrants": 0}
    newer = known | {"id": "b" * 16, "terms": terms | {"format": {"kind": "ladder"}}}
    await shared.put(f"bulletin:events:{NEWER_NODE}", msgpack.packb([newer, known]), 60)
    _, url = await start_node()
    assert [it["id"] for it in (await json_at(f"{url}/api/events"))["events"]] == [ROOM]

"""Who is told how to reach their room's node, and what the Python client does about it."""

import asyncio
from dataclasses import replace

from tests.conftest import SHORT_WAITS
from tests.support.matches import eventually, play
from tests.support.patience import PATIENCE_S, PATIENT_NODE
from tests.support.sockets import wire
from tilerace.client.reconnecting_socket import ReconnectingSocket
from tilerace.protocol import messages
from tilerace.protocol.via import new_via
from tilerace_engine import Match3, Settings

PROXIED = {"additional_headers": {"X-Forwarded-For": "198.51.100.1"}}


async def arrive(url, via, **options):
    async with wire(url, via=via, **options):
        pass


async def test_only_a_relayed_player_is_told_the_latest_key_of_an_owner_that_can_take_them(
    start_node, connect, stack, monkeypatch
):
    owner, here = await start_node(rooms=replace(SHORT_WAITS.rooms, cpu=80))
    _, there = await start_node()
    monkeypatch.setattr(owner.runtime.cpu_load, "sample", lambda: None)
    owner.runtime.cpu_load.percent = 0
    host = await connect(here)
    await host.create(Settings(Match3(), seats=3))
    near, far = [await stack.enter_async_context(wire(it)) for it in (here, there)]

    async def told(player, **fields):
        snapshot = await player.ask("join", "snapshot", invite=host.invite_link[-6:], **fields)
        return snapshot.get("via")

    await arrive(here, "direct")
    assert await told(far) is None
    for key in "old", "latest", None, "a" * 17, "a%20b", "a&via=b":
        await arrive(here, key, **PROXIED)
    assert [await told(far), await told(near)] == ["latest", None]
    for owner.runtime.cpu_load.percent, key in (89, "latest"), (91, None), (0, "latest"):
        assert await told(far) == key
    assert await told(far, watch=True) is None


async def test_a_key_that_leads_elsewhere_is_tried_once_and_never_in_a_game(
    start_node, connect, monkeypatch
):
    tried, move = [], ReconnectingSocket.move
    monkeypatch.setattr(ReconnectingSocket, "move", lambda *it: (tried.append(it[1]), move(*it)))
    (_, here), (far_node, there) = await start_node(), await start_node()
    await arrive(here, "key", **PROXIED)
    host_heard, heard = [], []
    host = await connect(here, on_message=host_heard.append)
    guest = await connect(there, on_message=heard.append)

    def count(kind):
        return sum(isinstance(it, kind) for it in heard)

    await host.create(Settings(Match3(seconds=600), first_to=2))
    await guest.join(host.invite_link)
    await eventually(lambda: count(messages.Snapshot) > 1)
    await eventually(lambda: len(far_node.gateway.connections) == 1)
    await asyncio.gather(host.ready(), guest.ready())
    await guest.until(lambda: guest.racing)
    await play(guest, 2)
    assert (tried, count(messages.Welcome)) == (["key"], 2)
    assert all(all(it.presence.online) for it in host_heard if isinstance(it, messages.Pulse))

    snapshots = count(messages.Snapshot)
    far_node.gateway.reconnect_guests([guest.player.id])
    await eventually(lambda: count(messages.Snapshot) > snapshots)
    await play(guest, 2)
    assert tried == ["key"]
    await host.resign()
    await guest.until(lambda: guest.room.games)
    assert tried == ["key", "key"]
    assert count(messages.Error) == 0


async def test_workers_give_out_keys_with_no_proxy(start_server, redis, connect):
    server = start_server("--redis", redis.url, "--workers", 2, command=PATIENT_NODE)
    host = await connect(server.url)
    await host.create(Settings(Match3(), seats=8))

    async def told(via):
        async with wire(server.url, via=via) as guest:
            snapshot = await guest.ask("join", "snapshot", invite=host.invite_link[-6:])
            await guest.send("leave")
            await guest.ask("ping", "pong")
        return snapshot.get("via")

    # Again if a worker was passed over, as one may be on a busy machine.
    async with asyncio.timeout(PATIENCE_S):
        while (via := await told(new_via())) is None or await told(via) is not None:
            pass

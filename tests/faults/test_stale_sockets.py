"""A node enters its sockets again by itself, also those that their players have given up."""

import pytest

from tests.support.matches import eventually
from tests.support.sockets import wire
from tilerace.store.redis import RedisStore
from tilerace_engine import Link, Settings


@pytest.mark.parametrize("place", ["room", "queue"])
async def test_a_socket_that_missed_its_drop_does_not_take_the_seat_back(
    start_node, monkeypatch, place
):
    (_, here), (_, there) = await start_node(), await start_node()
    send, lost = RedisStore.send, []

    async def lose_the_first_dismissal(store, batch):
        if not lost and any(b"seat_taken_over" in payload for _, payload in batch):
            lost.append(batch)
        else:
            await send(store, batch)

    monkeypatch.setattr(RedisStore, "send", lose_the_first_dismissal)
    async with wire(here) as new, wire(there, token=new.welcome["token"]) as old:
        if place == "room":
            created = await new.ask("create", "snapshot", settings={"rules": {"game": "link"}})
            kind, answer, fields = "join", "snapshot", {"room": created["room"]["id"]}
        else:
            kind, answer, fields = "seek", "seeking", {"game": "link"}
            await new.ask(kind, answer, **fields)
        await old.ask(kind, answer, **fields)
        assert (await new.next("error"))["code"] == "seat_taken_over"

        await new.ask(kind, answer, **fields)
        await eventually(lambda: lost)
        assert (await old.next("error"))["code"] == "seat_taken_over"
        await new.ask("ping", "pong")


async def test_of_one_clients_sockets_the_later_keeps_the_seat_in_any_order(start_node):
    (_, here), (_, there) = await start_node(), await start_node()
    async with wire(here, serial=[7, 2]) as later:
        token = later.welcome["token"]
        created = await later.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        room = created["room"]["id"]
        async with wire(there, token=token, serial=[7, 1]) as earlier:
            assert (await earlier.ask("join", "error", room=room))["code"] == "seat_taken_over"
        # A node subscribes a socket again as `rejoin` does, and other clients ask by `join`.
        for serial, kind in ([7, 3], "rejoin"), ([8, 0], "join"):
            async with wire(there, token=token, serial=serial) as next_one:
                await next_one.ask(kind, "snapshot", room=room)
                assert (await later.next("error"))["code"] == "seat_taken_over"
            async with wire(here, token=token, serial=[9, 0]) as other:
                await other.ask("join", "snapshot", room=room)
                await later.ask("join", "snapshot", room=room)


async def test_the_python_client_counts_its_sockets(start_node, connect):
    node, url = await start_node()
    await (client := await connect(url)).create(Settings(Link()))
    [owner] = node.runtime.ownership.owners.values()

    def serials():
        return [it.serial for it in owner._subscribers.get(node.runtime.node, {}).values()]

    [(number, first)] = serials()
    client._sync.socket._socket.transport.abort()
    await eventually(lambda: serials() == [(number, first + 1)])

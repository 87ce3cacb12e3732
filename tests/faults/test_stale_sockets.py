"""A node enters its sockets again by itself, also those that their players have given up."""

import pytest

from tests.support.matches import eventually
from tests.support.sockets import wire
from tilerace.store.redis import RedisStore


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

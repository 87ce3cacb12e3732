"""Whatever goes wrong in the node, the one who asked gets an answer."""

import asyncio

from tests.support.matches import eventually, status_of
from tests.support.sockets import wire
from tilerace.gateway import events
from tilerace.gateway.limits import Limits
from tilerace.players.guests import Guests
from tilerace.players.ratings import Ratings
from tilerace.store.interface import StoreError


def bug(*_):
    raise ZeroDivisionError


def forgive_one_bug(caplog):
    assert [it.exc_info[0] for it in caplog.records if it.exc_info] == [ZeroDivisionError]
    caplog.clear()


async def test_a_bug_in_a_route_is_a_500(url, monkeypatch, caplog):
    monkeypatch.setattr(Ratings, "profile", bug)
    assert await status_of(f"{url}/api/players/1") == 500
    forgive_one_bug(caplog)


async def test_a_bug_in_a_request_closes_its_socket_with_1011(url, monkeypatch, caplog):
    monkeypatch.setattr(events, "suggest", bug)
    terms = {"name": "Cup", "rules": {"game": "link"}, "format": {"kind": "single"}}
    async with wire(url) as socket:
        await socket.send("plan_event", terms=terms, entrants=8)
        assert await socket.close_code() == 1011
    forgive_one_bug(caplog)


async def test_a_route_may_take_longer_than_a_hello(start_node, monkeypatch):
    node, url = await start_node()
    asked = asyncio.Event()

    async def slow(*_):
        asked.set()
        [connection] = node.gateway.connections
        connection.check(asyncio.get_running_loop().time() + Limits.hello_s + 1)

    monkeypatch.setattr(Ratings, "profile", slow)
    assert await status_of(f"{url}/api/players/1") == 404
    assert asked.is_set()


async def test_a_revoked_device_is_thrown_out_though_the_store_fails_just_then(url, monkeypatch):
    announce, failures = Guests.announce_change, []

    async def failing_once(guests, player_id):
        if not failures:
            failures.append(player_id)
            raise StoreError("no answer")
        await announce(guests, player_id)

    monkeypatch.setattr(Guests, "announce_change", failing_once)
    async with wire(url) as laptop:
        key = (await laptop.ask("share_guest", "guest_key"))["key"]
        async with wire(url, token=key) as thief:
            await laptop.ask("revoke_keys", "welcome")
            await eventually(lambda: failures)
            assert await thief.close_code() == 1012

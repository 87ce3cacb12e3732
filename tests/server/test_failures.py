"""Whatever goes wrong in the node, the client gets an answer."""

import socket

from websockets.frames import CloseCode

from tests.support.matches import eventually, status_of
from tests.support.sockets import wire
from tilerace.gateway.ws import tournaments
from tilerace.players.guests import Guests
from tilerace.players.ratings import Ratings
from tilerace.store.interface import StoreError


def bug(*_):
    raise ZeroDivisionError


def expect_one_logged_bug(caplog):
    assert [it.exc_info[0] for it in caplog.records if it.exc_info] == [ZeroDivisionError]
    caplog.clear()


async def test_a_bug_in_a_route_is_a_500(url, monkeypatch, caplog):
    monkeypatch.setattr(Ratings, "profile", bug)
    assert await status_of(f"{url}/api/players/1") == 500
    expect_one_logged_bug(caplog)


async def test_a_bug_in_a_request_closes_its_socket_with_1011(url, monkeypatch, caplog):
    monkeypatch.setattr(tournaments, "suggest", bug)
    terms = {"name": "Cup", "rules": {"game": "link"}, "format": {"kind": "single"}}
    async with wire(url) as socket:
        await socket.send("plan_event", terms=terms, entrants=8)
        assert await socket.close_code() == 1011
    expect_one_logged_bug(caplog)


async def test_a_revoked_device_is_disconnected_though_the_store_fails_just_then(url, monkeypatch):
    announce, failures = Guests.announce_change, []

    async def failing_once(guests, player_id):
        if not failures:
            failures.append(player_id)
            raise StoreError("no answer")
        await announce(guests, player_id)

    monkeypatch.setattr(Guests, "announce_change", failing_once)
    async with wire(url) as laptop:
        key = (await laptop.ask("share_guest", "guest_key"))["key"]
        async with wire(url, token=key) as revoked:
            await laptop.ask("revoke_keys", "welcome")
            await eventually(lambda: failures)
            assert await revoked.close_code() == 1012


async def test_closing_a_socket_whose_peer_has_just_gone_raises_nothing(start_node):
    node, url = await start_node()
    async with wire(url) as peer:
        [connection] = node.gateway.connections
        # Before the node's loop can notice, so that its close frame is answered by a reset.
        peer.socket.transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        connection.close(CloseCode.SERVICE_RESTART, "the server is restarting")
        await eventually(lambda: not node.gateway.connections)

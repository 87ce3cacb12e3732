import asyncio
import gc
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.conftest import SHORT_WAITS
from tests.support.matches import eventually, finished, play, start
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tilerace.client import Client, Refusal, ServerUnreachable
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.proxies import Proxies
from tilerace_engine import Link, Match3, Settings

ONE_PAIR = Settings(Link(rows=1, columns=2))
LINK = {"rules": {"game": "link"}}


def of_rooms_and_sockets():
    """How many objects there are of each such class, garbage included."""
    homes = "tilerace.rooms.", "tilerace.runtime.", "tilerace.gateway.", "websockets.server"
    counts = Counter(map(type, gc.get_objects()))
    return Counter({it: n for it, n in counts.items() if str(it.__module__).startswith(homes)})


@pytest.mark.slow
async def test_300_players_behind_one_address_play_and_leave_nothing_behind(
    start_node, redis, monkeypatch, stack
):
    # On a busy machine, a client must not reconnect because an answer is slow.
    monkeypatch.setattr("tilerace.client.reconnecting_socket._SILENCE_S", PATIENCE_S)
    monkeypatch.setattr("tilerace.runtime.routing.router._SUBSCRIBE_S", PATIENCE_S)
    node, url = await start_node()
    # A cycle would outlive its match by minutes, as a node seldom collects old objects.
    gc.collect()
    gc.disable()
    stack.callback(gc.enable)
    idle_tasks, before = len(asyncio.all_tasks()), of_rooms_and_sockets()

    async def match():
        async with AsyncExitStack() as clients:
            async with arrivals:
                ada, bo = [await clients.enter_async_context(Client(url)) for _ in range(2)]
                await start(ada, bo, ONE_PAIR)
            await everyone_is_playing.wait()
            await play(ada, 1)
            results = [(await finished(player)).result.places for player in (ada, bo)]
            await asyncio.gather(ada.leave(), bo.leave())
            return results

    # If all came at once on a busy machine, the last would time out waiting for the store.
    arrivals, everyone_is_playing = asyncio.Semaphore(10), asyncio.Barrier(150)
    assert await asyncio.gather(*(match() for _ in range(150))) == [[[1, 2], [1, 2]]] * 150
    await eventually(lambda: not node.gateway.connections)
    await eventually(lambda: not node.runtime.ownership.owners)
    assert redis.client.keys("*:entries") + redis.client.keys("*:epoch") == []
    assert redis.owners() == {}
    await eventually(lambda: len(asyncio.all_tasks()) <= idle_tasks)
    # The committer may still hold its last batch.
    left = of_rooms_and_sockets() - before
    assert {kind: count for kind, count in left.items() if count >= 100} == {}


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_one_connection_too_many_is_refused_until_another_closes(start_node, connect, limit):
    node, url = await start_node(limits=Limits(**{limit: 2}))
    await connect(url)
    async with wire(url):
        with pytest.raises(ServerUnreachable, match="too many connections"):
            await connect(url)
    await eventually(lambda: len(node.gateway.connections) == 1)
    assert (await connect(url)).player


async def test_new_guests_are_limited_and_returning_ones_are_not(start_node, connect):
    _, url = await start_node(limits=Limits(guests_per_address=1))
    ada = await connect(url)
    with pytest.raises(Refusal, match="too many new guests"):
        await connect(url)
    assert (await connect(url, token=ada.token)).player == ada.player


async def test_new_rooms_and_bots_are_limited_for_an_address(start_node):
    _, url = await start_node(limits=Limits(rooms_per_address=1, bots_per_address=0))
    async with wire(url) as client:
        await client.ask("create", "snapshot", settings=LINK)
        assert await client.refusal("create", settings=LINK) == "rate_limited"
        assert await client.refusal("seek", game="link") == "rate_limited"
        assert await client.refusal("add_bot", level=1) == "rate_limited"


async def test_rooms_that_are_asked_for_at_once_do_not_pass_the_limit(start_node, connect):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, rooms=2))
    clients = [await connect(url) for _ in range(12)]
    await asyncio.gather(*(client.create(ONE_PAIR) for client in clients), return_exceptions=True)
    assert len(node.runtime.ownership.owners) == 2


async def test_wrong_invites_are_limited_and_right_ones_are_free(start_node):
    _, url = await start_node(limits=Limits(wrong_invites_per_address=2))
    async with wire(url) as host, wire(url) as guest:
        created = await host.ask("create", "snapshot", settings=LINK)
        room, invite = created["room"]["id"], created["invite"]
        for _ in range(5):
            await host.ask("join", "snapshot", invite=invite)
        assert await guest.refusal("join", invite="111111") == "no_such_room"
        assert (await guest.ask("join", "snapshot", room=room, invite="111111"))["invite"] is None
        assert await guest.refusal("join", invite=invite) == "rate_limited"
        assert (await host.ask("join", "snapshot", room=room))["invite"] == invite


async def test_a_full_node_refuses_new_rooms_and_bots_until_some_close(start_node, connect):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, rooms=2, bots=1))
    ada, bo, cy = [await connect(url) for _ in range(3)]
    await asyncio.gather(ada.create(ONE_PAIR), bo.create(ONE_PAIR))
    await ada.add_bot(1)
    with pytest.raises(Refusal, match="as many rooms"):
        await cy.create(ONE_PAIR)
    with pytest.raises(Refusal, match="as many bots"):
        await bo.add_bot(1)
    await ada.leave()
    await eventually(lambda: len(node.runtime.ownership.owners) == 1)
    await asyncio.gather(cy.create(ONE_PAIR), bo.add_bot(1))


async def test_a_lobby_that_never_stops_changing_is_closed(start_node):
    _, url = await start_node(rooms=replace(SHORT_WAITS.rooms, lobby_facts=10))
    async with wire(url) as host:
        await host.ask("create", "snapshot", settings=LINK)
        for turn in range(10):
            await host.send("ready", ready=turn % 2 == 0)
        assert (await host.next("error"))["code"] == "no_such_room"


@pytest.mark.parametrize(("trusted", "admitted"), [([], False), (["127.0.0.0/8"], True)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(start_node, trusted, admitted):
    _, url = await start_node(limits=Limits(connections_per_address=1), proxies=Proxies(trusted))
    async with wire(url, additional_headers={"X-Forwarded-For": "198.51.100.1"}):
        try:
            async with wire(url, additional_headers={"X-Forwarded-For": "198.51.100.2"}):
                status = 101
        except InvalidStatus as refused:
            status = refused.response.status_code
    assert status == (101 if admitted else 429)


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("198.51.100.9", ["203.0.113.1"], "198.51.100.9"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["203.0.113.7, 203.0.113.1", "10.0.0.2"], "203.0.113.1"),
        ("10.0.0.1", ["unknown"], "10.0.0.1"),
        ("10.0.0.1", ["203.0.113.7, 203.0.113.1:4711, ::ffff:10.0.0.2"], "203.0.113.1"),
        ("::ffff:10.0.0.1", ["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::/64"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_not_a_proxy(peer, forwarded, client):
    assert Proxies(["10.0.0.0/24"]).client(peer, forwarded) == client


async def test_a_limit_is_set_from_the_environment(start_server, tmp_path):
    server = start_server("--data", tmp_path, TILERACE_LIMIT="rooms=0 guests-per-address=9")
    async with wire(server.url) as client:
        assert await client.refusal("create", settings=LINK) == "server_full"
    assert server.metrics()["tilerace_errors_total"] == 1


@pytest.mark.parametrize(
    "costly", [{"kind": "join", "room": "none"}, {"kind": "ping", "padding": "x" * 2500}]
)
async def test_costly_messages_reach_the_rate_limit_sooner(start_node, costly):
    _, url = await start_node(limits=Limits(messages_a_second=20))
    async with wire(url) as client:
        with suppress(ConnectionClosed):
            for _ in range(20):
                await client.send(**costly)
        assert await client.close_code() == 1008


async def test_a_busy_node_refuses_new_rooms_and_plays_on(start_node, connect):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, cpu=1))
    cpu_load = node.runtime.cpu_load
    cpu_load.sample, sample = lambda: None, cpu_load.sample
    cpu_load.percent = 0
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3(seconds=600), paced=False))
    while cpu_load.percent <= 2:
        await play(ada, 1)
        sample()
    async with wire(url) as late:
        assert await late.refusal("create", settings={"rules": {"game": "link"}}) == "server_full"
        assert await late.refusal("seek", game="link") == "server_full"
    await play(bo, 1)


async def test_right_invites_cost_nothing_however_many_come_at_once(start_node, connect):
    _, url = await start_node(limits=replace(SHORT_WAITS.limits, wrong_invites_per_address=2))
    host, *others = [await connect(url) for _ in range(8)]
    await host.create(Settings(Match3(), seats=8))
    await asyncio.gather(*(other.join(host.invite_link) for other in others))
    assert None not in [other.seat for other in others]


async def test_a_files_pieces_count_against_the_uploads_and_not_the_message_rate(start_node):
    _, url = await start_node(limits=Limits(messages_a_second=40, upload_kb_per_address=2000))
    async with wire(url) as socket:
        for offset in range(0, 2_000_000, 8000):
            await socket.send("upload", offset=offset, data=bytes(8000))
        for _ in range(250):
            await socket.next("uploaded")
        for offset in range(0, 2_000_000, 8000):
            await socket.send("upload", offset=offset, data=bytes(8000))
            answer = await socket.next("uploaded", "error")
            if answer["type"] == "error":
                break
        assert "too many uploads" in answer["message"]

"""A client never gets into a match that it cannot follow, and is told why."""

import msgpack
import pytest

from tests.support.matches import finished, start
from tests.support.sockets import wire
from tests.upgrades.test_levels import RELEASE_1_NODE
from tilerace.client import Refusal
from tilerace_engine import Link, Settings, preset

PLAIN = {"game": "link"}
POWERS = {"game": "link", "powers": True}
NEW_SETTINGS = [
    {"rules": POWERS},
    {"rules": POWERS | {"battle": True}},
    {"rules": PLAIN, "seats": 4, "teams": True},
]


def terms(rules):
    return {"name": "Cup", "rules": rules, "format": {"kind": "single"}}


async def is_told(client, kind=None, **fields):
    error = await (client.ask(kind, "error", **fields) if kind else client.next("error"))
    return error["code"] == "bad_message" and "this client is too old" in error["message"]


async def has_heard_of_it(client):
    await client.ask("ping", "pong")
    heard = [it for it in map(msgpack.unpackb, client.frames) if it["type"] != "error"]
    return any(f"'{word}': True" in str(heard) for word in ("powers", "teams"))


@pytest.fixture
async def old(url):
    async with wire(url, hello=False) as client:
        client.welcome = await client.ask("hello", "welcome")
        yield client


async def test_each_client_gets_the_presets_that_it_can_play(url, old):
    def presets(client):
        return [list(it["presets"]) for it in client.welcome["catalogue"]["games"].values()]

    assert presets(old) == [["classic", "qq", "quick"], ["blitz", "sprint", "moves"]]
    async with wire(url) as new, wire(url, level=99) as later:
        assert presets(new) == presets(later) == [[*it, "powers", "battle"] for it in presets(old)]


@pytest.mark.not_on_cluster
async def test_it_can_ask_for_nothing_new_and_does_not_raise_the_format(old, shared):
    await old.ask("create", "snapshot", settings={"rules": PLAIN})
    for settings in NEW_SETTINGS:
        assert await is_told(old, "create", settings=settings)
        assert await is_told(old, "configure", settings=settings)
    for name in "powers", "battle":
        assert await is_told(old, "seek", game="match3", preset=name)
    assert await is_told(old, "create_event", terms=terms(POWERS))
    cup = await old.ask("create_event", "event_found", terms=terms(PLAIN))
    await old.ask("follow_event", "you", event=cup["event"])
    assert await is_told(old, "manage", ref="r", action={"kind": "edit", "terms": terms(POWERS)})
    assert await shared.read_format() == 1
    await old.ask("create", "snapshot", settings={"rules": PLAIN, "seats": 1})


async def test_a_request_that_is_sent_with_the_hello_has_its_level(url):
    async with wire(url, hello=False) as client:
        await client.send("hello", feature_level=2)
        await client.ask("create", "snapshot", settings=NEW_SETTINGS[0])


@pytest.mark.parametrize("settings", NEW_SETTINGS)
async def test_it_can_neither_join_nor_watch_from_another_node(start_node, old, settings):
    _, elsewhere = await start_node()
    async with wire(elsewhere) as host:
        created = await host.ask("create", "snapshot", settings=settings)
        room = created["room"]["id"]
        assert await is_told(old, "join", invite=created["invite"])
        assert await is_told(old, "join", room=room, watch=True)
        assert await is_told(old, "rejoin", room=room)
        assert len((await host.ask("join", "snapshot", room=room))["room"]["seats"]) == 1
    assert not await has_heard_of_it(old)


async def test_it_cannot_race_a_ghost_with_powers(url, old, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(preset("link", "powers")))
    await bo.resign()
    assert await is_told(old, "race_ghost", replay=(await finished(ada)).id, game=0, seat=0)


@pytest.mark.parametrize("settings", NEW_SETTINGS)
async def test_it_leaves_a_lobby_that_changes_under_it_and_may_return(url, old, settings):
    async with wire(url) as host, wire(url, level=1) as watcher:
        created = await host.ask("create", "snapshot", settings={"rules": PLAIN})
        await old.ask("join", "snapshot", invite=created["invite"])
        await watcher.ask("join", "snapshot", room=created["room"]["id"])
        await host.send("configure", settings=settings)
        for client in old, watcher:
            assert await is_told(client)
            assert not await has_heard_of_it(client)
        room = (await host.ask("join", "snapshot", invite=created["invite"]))["room"]
        assert len(room["seats"]) == 1
        await host.ask("configure", "room", settings={"rules": PLAIN})
        assert (
            len((await old.ask("join", "snapshot", invite=created["invite"]))["room"]["seats"]) == 2
        )


async def test_it_keeps_its_place_in_a_tournament_that_changes_under_it(url, old, connect):
    host = await connect(url)
    cup = await host.host_event("Cup", Link(), "single", public=True)
    await old.ask("follow_event", "you", event=cup.id)
    await old.ask("sign_up", "you")
    await cup.manage("edit", terms=terms(POWERS) | {"public": True})
    assert await is_told(old)
    assert await is_told(old, "follow_event", event=cup.id)
    assert not await has_heard_of_it(old)
    updated = await connect(url, token=old.welcome["token"])
    await updated.join(cup.link)
    assert updated.event.you.entrant is not None


async def test_a_new_owner_keeps_it_out_too(start_node, old, connect):
    first, elsewhere = await start_node()
    host = await connect(elsewhere)
    await host.create(Settings(preset("link", "battle")))
    room = host.room.id
    cup = await host.host_event("Cup", preset("link", "battle"), "single")
    heats = await host.host_event("Cup", Link(), "heats")
    await first.runtime.stop()
    assert await is_told(old, "follow_event", event=heats.id)
    assert await is_told(old, "join", room=room)
    assert await is_told(old, "follow_event", event=cup.id)


@pytest.mark.not_on_cluster
async def test_new_queues_and_tournaments_wait_for_the_older_nodes(url, shared, connect):
    await shared.beat(RELEASE_1_NODE)
    ada = await connect(url)
    cup = await ada.host_event("Cup", Link(), "single")
    for request in (
        ada.seek("link", "battle"),
        ada.host_event("Cup", preset("match3", "powers"), "single"),
        cup.manage("edit", terms=terms(POWERS)),
        ada.host_event("Cup", Link(), "heats"),
        ada.create(Settings(Link(), seats=4, teams=True)),
    ):
        with pytest.raises(Refusal, match="an upgrade is in progress"):
            await request
    assert await shared.read_format() == 1

"""An error fails the call that caused it, and a resent create opens nothing new."""

import asyncio

import pytest

from tilerace.client import Refusal
from tilerace.client.autoplay import play_tournament
from tilerace.protocol.requests import Ping
from tilerace_engine import Link, Settings


def as_release_1(proxy):
    """Release 1 ignores the `ref` of every request but `manage`, and its errors have none."""

    def without_ref(fields):
        if fields["type"] not in ("manage", "managed"):
            fields.pop("ref", None)
        return fields

    proxy.edit_request = proxy.edit_message = without_ref


async def refusal_of(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.code


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda ada, url: ada.add_bot(9), "bad_message"),
        (lambda ada, url: ada.event.use_key("wrong"), "bad_key"),
        (lambda ada, url: ada.event.manage("start"), "cannot_start"),
        (lambda ada, url: ada.join(f"{url}/join/WRONG"), "no_such_room"),
        (lambda ada, url: ada.seek("chess"), "bad_settings"),
    ],
    ids=["add_bot", "use_key", "manage", "join", "seek"],
)
class TestARefusedCall:
    async def test_fails_alone(self, url, connect, call, code):
        ada = await connect(url)
        tournament = await ada.host_event("Cup", Link(), "single")
        await ada.create(Settings(Link()))

        async def refused_and_then_add():
            assert await refusal_of(call(ada, url)) == code
            await tournament.add(["Bo"])

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(refused_and_then_add())
            await ada.until(lambda: tournament.state.entrants == 1)

    async def test_fails_on_a_server_without_refs(self, proxy, connect, call, code):
        as_release_1(proxy)
        ada = await connect(proxy.url)
        await ada.host_event("Cup", Link(), "single")
        await ada.create(Settings(Link()))
        assert await refusal_of(call(ada, proxy.url)) == code


async def test_a_late_error_does_not_fail_the_next_call(proxy, connect):
    ada = await connect(proxy.url)
    await ada.create(Settings(Link()))
    [first] = proxy.sent("create")

    def edit(message):
        if message["type"] != "pong":
            return message
        proxy.edit_message = lambda fields: fields
        return {"type": "error", "code": "no_such_room", "message": "gone", "ref": first.get("ref")}

    proxy.edit_message = edit
    await ada._sync.socket.send(Ping())
    await ada.add_bot(1)
    assert len(ada.room.seats) == 2


@pytest.mark.parametrize(
    ("create", "answer", "id_in"),
    [
        (lambda ada: ada.create(Settings(Link())), "snapshot", lambda it: it["room"]["id"]),
        (
            lambda ada: ada.host_event("Cup", Link(), "single"),
            "event_found",
            lambda it: it["event"],
        ),
    ],
    ids=["room", "tournament"],
)
async def test_a_create_whose_answer_is_lost_opens_one(proxy, connect, create, answer, id_in):
    ids = []

    def lose_the_first(message):
        if message["type"] == answer:
            ids.append(id_in(message))
            if len(ids) == 1:
                proxy.disconnect()
        return message

    proxy.edit_message = lose_the_first
    ada = await connect(proxy.url)
    await create(ada)
    assert len(ids) > 1
    assert set(ids) == {(ada.event or ada.room).id}
    await create(ada)
    assert (ada.event or ada.room).id != ids[0]


async def test_a_bot_waits_for_the_end_after_the_host_calls_its_match_off(url, connect):
    def on_message(message):
        if message.type == "snapshot":
            in_lobby.set()
        elif message.type == "error":
            called_off.set()

    in_lobby, called_off = asyncio.Event(), asyncio.Event()
    host = await connect(url)
    tournament = await host.host_event("Cup", Link(), "round-robin", twice=True, delay_s=0)
    ada, absent = await connect(url, bot=True, on_message=on_message), await connect(url)
    for entrant in ada, absent:
        await entrant.join(tournament.invite_link)
    await tournament.manage("start")
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(play_tournament(ada, level=5))
        await in_lobby.wait()
        await tournament.manage("pause")
        await tournament.manage("forfeit", match=ada.event.you.match.key, winner=0)
        await called_off.wait()
        await tournament.manage("end")
    assert ada.event.state.phase == "finished"
    with pytest.raises(Refusal, match="no such room"):
        assert ada.room

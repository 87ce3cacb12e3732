import pytest

from tilerace.gateway import entry, session
from tilerace.protocol.messages import Refusal
from tilerace.protocol.requests import Create, Join
from tilerace_engine import Link, Settings


@pytest.mark.parametrize("way", ["id", "invite", "create"])
async def test_a_late_snapshot_of_the_last_room_is_not_taken_for_the_next(
    url, connect, monkeypatch, way
):
    ada, bo = await connect(url), await connect(url)
    for host in ada, bo:
        await host.create(Settings(Link()))
    last, handle, refused = ada.room.id, entry.handle, []

    async def fail_once(caller, request):
        if request != Join(last) and not refused:
            refused.append(request)
            raise Refusal("unavailable", "the room does not answer: try again")
        await handle(caller, request)

    for kind in Join, Create:
        monkeypatch.setitem(session._SLOW, kind, fail_once)
    # A client that has fallen behind asks once a second, so a slow node owes it several answers.
    await ada._follower.line.send(Join(last))
    if way == "create":
        await ada.create(Settings(Link()))
        assert ada.room.id not in (last, bo.room.id)
    else:
        await ada.join(bo.invite_link if way == "invite" else f"{url}/room/{bo.room.id}")
        assert ada.room.id == bo.room.id
    assert refused

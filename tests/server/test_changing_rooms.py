import pytest

from tilerace.domain.refusal import Refusal
from tilerace.protocol.requests import Create, Join
from tilerace_engine import Link, Settings


@pytest.mark.parametrize("way", ["id", "invite", "create"])
async def test_a_late_snapshot_of_the_last_room_is_not_taken_for_the_next(start_node, connect, way):
    node, url = await start_node()
    ada, bo = await connect(url), await connect(url)
    for host in ada, bo:
        await host.create(Settings(Link()))
    last, handle, refused = ada.room.id, dict(node.handlers.slow), []

    async def fail_once(context, request):
        if request != Join(last) and not refused:
            refused.append(request)
            raise Refusal("unavailable", "the room does not answer: try again")
        await handle[type(request)](context, request)

    for kind in Join, Create:
        node.handlers.slow[kind] = fail_once
    # A client that has fallen behind asks once a second, so several answers may still come.
    await ada._sync.socket.send(Join(last))
    if way == "create":
        await ada.create(Settings(Link()))
        assert ada.room.id not in (last, bo.room.id)
    else:
        await ada.join(bo.invite_link if way == "invite" else f"{url}/room/{bo.room.id}")
        assert ada.room.id == bo.room.id
    assert refused

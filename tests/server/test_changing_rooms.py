from tilerace.gateway import entry
from tilerace.protocol.messages import Refusal
from tilerace.protocol.requests import Join
from tilerace_engine import Link, Settings


async def test_a_late_snapshot_of_the_last_room_is_not_taken_for_the_next(
    url, connect, monkeypatch
):
    ada, bo = await connect(url), await connect(url)
    for host in ada, bo:
        await host.create(Settings(Link()))
    join, out_of_reach = entry._join, {bo.room.id}

    async def fail_once(caller, request):
        if request.room in out_of_reach:
            out_of_reach.clear()
            raise Refusal("unavailable", "the room does not answer: try again")
        await join(caller, request)

    monkeypatch.setattr(entry, "_join", fail_once)
    # A client that has fallen behind asks once a second, so a slow node owes it several answers.
    await ada._follower.line.send(Join(ada.room.id))
    await ada.join(f"{url}/room/{bo.room.id}")
    assert (ada.room.id, out_of_reach) == (bo.room.id, set())

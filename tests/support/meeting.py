"""Players who arrive on another node than their room's, behind anything that hashes `via`."""

from tests.support.matches import eventually, play
from tests.support.sockets import wire
from tilerace.client import reconnecting_socket
from tilerace.protocol import messages
from tilerace_engine import Match3, Settings


async def key_of_another_node(url, host):
    """Tries keys until a guest in the host's lobby is relayed. Their seat is free again after."""
    token = None
    for number in range(100):
        async with wire(url, token=token, via=(key := f"far{number}")) as guest:
            token = token or guest.welcome["token"]
            if "via" in await guest.ask("join", "snapshot", invite=host.invite_link[-6:]):
                await guest.send("leave")
                await host.until(lambda: len(host.room.seats) == 1)
                return key
    raise AssertionError("no guest was told of the room's node")


async def check_that_players_meet(url, connect, monkeypatch, count_relayed):
    """Gives the key that led the guest to the room's node."""
    host_heard, guest_heard = [], []
    host = await connect(url, on_message=host_heard.append)
    await host.create(Settings(Match3(seconds=600)))
    far_key = await key_of_another_node(url, host)
    with monkeypatch.context() as patch:
        patch.setattr(reconnecting_socket, "new_via", lambda: far_key)
        guest = await connect(url, on_message=guest_heard.append)

    def keys_told():
        return [it.via for it in guest_heard if isinstance(it, messages.Snapshot)]

    await guest.join(host.invite_link)
    await guest.ready()
    await eventually(lambda: keys_told()[-1] is None)
    await host.until(lambda: len(host.room.seats) == 2 and host.room.seats[1].ready)
    assert (relayed := count_relayed()) > 0
    await host.ready()
    for player in host, guest:
        await player.until(lambda player=player: player.racing)
        await play(player, 3)
    assert count_relayed() == relayed
    assert sum(isinstance(it, messages.Welcome) for it in guest_heard) == 2
    assert not [it for it in guest_heard if isinstance(it, messages.Error)]
    return keys_told()[0]


async def check_proxy(url, nodes, connect, monkeypatch):
    """Players meet, and a key leads elsewhere once its node is gone."""

    def count_relayed():
        return sum(node.runtime.metrics.read("relayed_requests_total") for node in nodes)

    via = await check_that_players_meet(url, connect, monkeypatch, count_relayed)
    [owner] = [node for node in nodes if node.rooms.running]
    await owner.gateway.stop_listening()
    async with wire(url, via=via) as player:
        assert player.welcome["token"]

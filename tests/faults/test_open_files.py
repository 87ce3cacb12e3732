"""A node that runs out of open files, or whose accept fails."""

import asyncio
import resource
import socket

from websockets.exceptions import InvalidStatus

from tests.support.matches import eventually
from tests.support.processes import TILERACE, get
from tests.support.sockets import wire
from tilerace.gateway.listener import Listener, listening_sockets

NO_DELAY = socket.IPPROTO_TCP, socket.TCP_NODELAY
WITH_256_FILES = ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *TILERACE)


async def test_clients_past_the_limit_get_503_and_the_rest_are_served(
    start_server, store_options, stack
):
    node = start_server(*store_options, command=WITH_256_FILES)

    async def enter():
        try:
            return await stack.enter_async_context(wire(node.url, hello=False, ping_interval=None))
        except InvalidStatus as refused:
            return refused.response.status_code

    async with wire(node.url) as early:
        answers = await asyncio.gather(*(enter() for _ in range(400)))
        admitted = [it for it in answers if it != 503]
        assert 100 < len(admitted) < 256
        assert not [it for it in admitted if isinstance(it, int)]
        # This starts a worker, which needs files of its own.
        await early.upload(b"Ann\nBo")
        await early.ask("read_roster", "roster")
    await asyncio.gather(*(it.socket.close() for it in admitted))
    await eventually(lambda: get(f"{node.url}/healthz")[0] == 200)
    at_start, when_full = [it["message"] for it in node.logged() if "ulimit" in it["message"]]
    assert "256 open files" in at_start
    assert "turned away" in when_full


async def test_a_connection_waits_while_no_file_can_be_opened(start_server, tmp_path):
    node = start_server("--data", tmp_path / "data")
    pid, files = node.process.pid, resource.RLIMIT_NOFILE
    usual = resource.prlimit(pid, files)
    resource.prlimit(pid, files, (3, usual[1]))
    reply = asyncio.ensure_future(asyncio.to_thread(get, f"{node.url}/healthz"))
    await eventually(lambda: "Too many open files" in node.log_file.read_text())
    resource.prlimit(pid, files, usual)
    assert (await reply)[0] == 200


async def test_a_failed_accept_does_not_close_the_port(monkeypatch, stack):
    """Windows reports so a client that has gone before it is accepted."""
    accept, failures, made = socket.socket.accept, [OSError(22, "the name is gone")], []

    def fail_once(listening):
        if failures:
            raise failures.pop()
        return accept(listening)

    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            made.append(transport.get_extra_info("socket").getsockopt(*NO_DELAY))
            transport.write(b"hello")
            transport.close()

    monkeypatch.setattr(socket.socket, "accept", fail_once)
    listener = Listener(Greeter, room_left=lambda: 10)
    [listening] = await listening_sockets("127.0.0.1", 0)
    listener.start([listening])
    stack.push_async_callback(listener.close)
    reader, writer = await asyncio.open_connection(*listening.getsockname())
    stack.callback(writer.close)
    assert (await reader.read(), failures, all(made)) == (b"hello", [], True)

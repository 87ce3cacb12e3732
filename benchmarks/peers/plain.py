"""A relay with no rules, as the `websockets` tutorial would write it: plain.py PORT PADDING"""

import sys
from collections import defaultdict
from contextlib import suppress

import msgpack
import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

rooms = defaultdict[str, set[ServerConnection]](set)


async def main(port: int, steps: str) -> None:
    async def relay(socket: ServerConnection) -> None:
        assert socket.request is not None
        _, room, seat = socket.request.path.split("/")
        rooms[room].add(socket)
        with suppress(ConnectionClosed):
            while True:
                n = msgpack.unpackb(await socket.recv(decode=False))["n"]
                update = {"type": "moved", "seq": n, "seat": int(seat), "n": n, "steps": steps}
                broadcast(rooms[room], msgpack.packb(update))
        rooms[room].remove(socket)
        if not rooms[room]:
            del rooms[room]

    async with serve(relay, "127.0.0.1", port, compression=None, backlog=2048) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1]), "x" * int(sys.argv[2])))

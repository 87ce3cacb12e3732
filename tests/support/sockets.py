"""A bare socket that speaks msgpack maps, without the Python client's checks and retries."""

import asyncio
from contextlib import asynccontextmanager

import msgpack
from websockets.asyncio.client import connect

from benchmarks.support.rig import PATIENCE_S
from tilerace.domain.levels import LEVEL

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Protocol": "tilerace.v1",
}


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    async def send(self, kind, **fields):
        await self.socket.send(msgpack.packb({"type": kind, **fields}))

    async def next(self, *kinds):
        """The next message of one of these types. An error that was not asked for fails."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                self.frames.append(await self.socket.recv())
                message = msgpack.unpackb(self.frames[-1])
                if message["type"] in kinds:
                    return message
                assert message["type"] != "error", message

    async def ask(self, kind, answer, **fields):
        await self.send(kind, **fields)
        return await self.next(answer)

    async def refusal(self, kind, **fields):
        return (await self.ask(kind, "error", **fields))["code"]

    async def upload(self, file):
        for offset in range(0, len(file), 8000):
            await self.ask("upload", "uploaded", offset=offset, data=file[offset : offset + 8000])

    async def close_code(self):
        async with asyncio.timeout(PATIENCE_S):
            await self.socket.wait_closed()
        return self.socket.close_code


@asynccontextmanager
async def wire(url, hello=True, token=None, level=LEVEL, via=None, serial=None, **options):
    address = f"ws{url.removeprefix('http')}/ws" + (f"?via={via}" if via else "")
    options = {"max_queue": None, "open_timeout": PATIENCE_S, **options}
    async with connect(address, subprotocols=["tilerace.v1"], **options) as socket:
        opened = Wire(socket)
        if hello:
            fields = {"token": token, "feature_level": level, "serial": serial}
            opened.welcome = await opened.ask("hello", "welcome", **fields)
        yield opened

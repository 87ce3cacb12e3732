"""Plays one match. Give it an invite link, or a server's address to race a bot at link."""

import asyncio
import sys

from tilerace.client import Client
from tilerace_engine import Bot


async def act(client: Client) -> None:
    room = client.room
    if client.racing:
        turn = Bot(room.settings.rules, level=5).turn(client.layout(), client.waiting_ice)
        await client.move(*turn.move)
    else:
        await client.ready()
        await client.until(lambda: client.room != room)


async def main(link: str) -> None:
    async with Client(link, name="Python bot", bot=True) as client:
        await (client.join(link) if "/join/" in link else client.seek("link"))
        if client.event is not None:
            sys.exit("This bot needs the invite of a room.")
        while client.room.result is None:
            await act(client)
        print("Place", client.place)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1]))

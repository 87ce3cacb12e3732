"""Plays through the public client and engine alone."""

import asyncio

from tilerace_engine import Bot


def _best_move(client):
    return Bot(client.room.settings.rules, 5).turn(client.board()).move


async def move(client, count=1):
    for _ in range(count):
        assert await client.move(*_best_move(client))


async def play_to_goal(client):
    """Plays the coming or current game to the goal, or until a rival has won it."""
    await client.until(lambda: client.racing)
    number = client.game.number
    while client.racing and client.game.number == number:
        await client.move(*_best_move(client))


async def win_next_match(winner, loser):
    """Two entrants go to the room that they are called to, and one clears the board."""
    await asyncio.gather(go_to_match(winner), go_to_match(loser))
    await play_to_goal(winner)
    for client in winner, loser:
        await client.until(lambda c=client: winner.room.id not in (c.event.room_link or ""))


async def go_to_match(client):
    await client.until(lambda: client.event.room_link)
    await client.join(client.event.room_link)


async def finished(client):
    await client.until(lambda: client.room.phase == "finished")
    return client.room.id

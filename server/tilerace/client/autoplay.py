"""Lets one of the engine's bots play a client's seat."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from tilerace.client.client import Client
from tilerace.domain.refusal import Refusal
from tilerace_engine.bots.bot import Bot
from tilerace_engine.errors import IllegalMove


async def play_match(
    client: Client,
    level: int,
    pace: float | None = None,
    on_start: Callable[[], None] = lambda: None,
) -> int:
    """Play to the end of the match, and count the accepted moves.

    With a `pace` in moves a second, the bot keeps to that and not to its level's own timing.
    """
    accepted = 0
    while True:
        # A host who changes the settings takes back everyone's "ready".
        await client.ready()
        await client.until(lambda: _has_work(client))
        if client.room.phase == "finished":
            return accepted
        if client.racing:
            on_start()
            accepted += await _play_game(client, Bot(client.room.settings.rules, level), pace)


async def play_tournament(
    client: Client,
    level: int,
    pace: float | None = None,
    on_start: Callable[[], None] = lambda: None,
    on_end: Callable[[int], None] = lambda accepted: None,
) -> None:
    """Play each match that this entrant is called to, until the tournament is over."""
    async for link in tournament_rooms(client):
        try:
            await client.join(link)
            on_end(await play_match(client, level, pace, on_start))
            await client.leave()
        except Refusal as refusal:
            # The host has called the match off.
            if refusal.code != "no_such_room":
                raise


async def tournament_rooms(client: Client) -> AsyncIterator[str]:
    """The link of each room that this entrant is called to, until the tournament is over."""
    tournament, played = client.event, set[str | None]({None})
    if tournament is None:
        raise Refusal("out_of_place", "join a tournament first")
    while True:
        await client.until(
            lambda: tournament.room_link not in played or tournament.state.phase == "finished"
        )
        if (link := tournament.room_link) is None or link in played:
            return
        played.add(link)
        yield link


def _has_work(client: Client) -> bool:
    if client.room.phase == "lobby":
        return client.seat is None or not client.room.seats[client.seat].ready
    return client.racing or client.room.phase == "finished"


async def _play_game(client: Client, bot: Bot, pace: float | None) -> int:
    accepted, number = 0, len(client.room.games)
    due = time.monotonic()

    def over() -> bool:
        return not client.racing or len(client.room.games) != number

    while not over():
        turn = bot.turn(client.layout(), client.waiting_ice)
        due = max(due + (1 / pace if pace else turn.think_ms / 1000), time.monotonic())
        with suppress(TimeoutError):
            async with asyncio.timeout(due - time.monotonic()):
                await client.until(over)
        if not over():
            with suppress(IllegalMove):
                accepted += await client.move(*turn.move)
    return accepted

import asyncio
from itertools import count
from random import Random
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.support.club import Club
from tests.support.matches import eventually, finished
from tests.support.patience import PATIENCE_S
from tilerace.protocol.requests import Move
from tilerace_engine.diff import View


@pytest.fixture
def club(store):
    return Club(store)


async def pair(*players, game="link", preset="quick"):
    await asyncio.gather(*(player.seek(game, preset) for player in players))
    await asyncio.gather(*(player.until(lambda p=player: p.racing) for player in players))
    return players[0].room.id


async def settled(node, room):
    """Waits until every listener has heard of the result."""
    await eventually(
        lambda: room not in node.rooms.running or not node.rooms.running[room]._result.is_pending
    )


async def solve(solver):
    """Clears a link board as a script does: it works out every move, and sends them all at once."""
    for attempt in count():
        if (moves := _solution(solver, Random(attempt))) is not None:
            break
    for n, tiles in enumerate(moves):
        await solver._sync.socket.send(Move(0, n, tiles))
    return (await finished(solver)).id


def _solution(solver, random):
    """None if it runs into a reshuffle, which only the server can work out."""
    board, moves = solver.room.settings.rules.board("unknown", solver.board()), []
    while legal := list(board.moves()):
        moves.append(View(board.layout()).tiles(move := random.choice(legal)))
        if len(board.play(*move)) > 1:
            return None
    return moves


async def report(url, room, token, body=b'{"reason": "program"}'):
    """The reply's status."""
    headers = {"Authorization": f"Bearer {token}"}

    def post():
        request = Request(f"{url}/api/replays/{room}/report", body, headers)
        try:
            with urlopen(request, timeout=PATIENCE_S) as response:
                return response.status
        except HTTPError as error:
            with error:
                return error.code

    return await asyncio.to_thread(post)

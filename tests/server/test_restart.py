import asyncio
import json

import pytest

from tests.support.matches import finished, play, replay_of, start
from tilerace_engine import Match3, Settings
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify


@pytest.mark.parametrize("ending", ["kill", "terminate"])
async def test_a_restart_keeps_every_seat_and_every_acknowledged_move(
    start_server, store_options, connect, ending
):
    server = start_server(*store_options)
    ada, bo = await connect(server.url), await connect(server.url)
    await start(ada, bo, Settings(Match3(mode="moves", moves=10)), seed="no draw")
    await asyncio.gather(play(ada, 5), play(bo, 4))
    board = ada.board()

    getattr(server.process, ending)()
    in_flight = asyncio.create_task(play(bo, 1))
    await asyncio.to_thread(server.process.wait)
    await asyncio.to_thread(server.start)
    await in_flight
    await ada.until(lambda: ada.game.racers[1].moves == 5)
    assert (ada.board(), ada.board(1)) == (board, bo.board())

    await asyncio.gather(play(ada, 5), play(bo, 5))
    replay = await replay_of(server.url, (await finished(ada)).id)
    assert len(replay["games"][0]["moves"]) == 20
    assert verify(read_replay(json.dumps(replay))) is None
    assert ada.token not in server.log_file.read_text()

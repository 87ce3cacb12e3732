"""A race of 200 from one address, under the default limits, whose node is killed."""

import asyncio

from benchmarks.support.rig import Balancer
from tests.support.matches import finished, play, verified_replay
from tilerace.protocol import messages
from tilerace_engine import Match3, Settings

PLAYERS, MOVES = 200, 6


async def test_a_race_of_200_outlives_its_node_with_nothing_lost(
    start_server, redis, stack, connect
):
    nodes = [start_server("--redis", redis.url) for _ in range(2)]
    stack.callback((balancer := Balancer(nodes)).kill)
    told, halfway = set(), asyncio.Event()

    def note(message):
        if isinstance(message, messages.Moved):
            told.add((message.seat, message.n, message.ms))
            if len(told) >= PLAYERS * MOVES // 2:
                halfway.set()

    host = await connect(balancer.url)
    await host.create(Settings(Match3(seconds=600), seats=PLAYERS), watch=True)
    players = await asyncio.gather(
        *(connect(balancer.url, on_message=note) for _ in range(PLAYERS))
    )
    await asyncio.gather(*(player.join(host.invite_link) for player in players))
    await host.start()

    async def race(player):
        await player.until(lambda: player.racing)
        await play(player, MOVES)

    racing = asyncio.gather(*map(race, players))
    await halfway.wait()
    other, owner = sorted(nodes, key=lambda it: it.node == redis.owners()[host.room.id])
    owner.kill()
    assert len(told) < PLAYERS * MOVES
    await racing
    await host.stop()
    await asyncio.gather(*map(finished, players))

    replay = await verified_replay(other.url, host.room.id)
    [game] = replay.games
    kept = {(it.seat, n, it.ms) for own in game.by_seat() for n, it in enumerate(own.moves)}
    assert told <= kept
    assert len(kept) == PLAYERS * MOVES
    players.sort(key=lambda it: it.seat)
    assert [it.place for it in players] == replay.places
    assert [it.game.racers[it.seat].score for it in players] == game.scores
    assert redis.owners()[host.room.id] == other.node

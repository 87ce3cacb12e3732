import asyncio
import json
from dataclasses import replace

import msgspec
import pytest

from benchmarks.support.bot_race import replay_of
from tests.conftest import SHORT_WAITS
from tests.support.matches import finished, json_at, play, start, status_of
from tests.support.processes import complaint, get, tilerace
from tests.support.sockets import wire
from tilerace.analysis.service import Analyses
from tilerace.gateway.limits.config import Limits
from tilerace.process.job_pool import JobPool
from tilerace_engine import Link, Match3, Settings
from tilerace_engine.race.race import Race


async def test_a_finished_match_has_the_analysis_that_the_command_gives(run_node, connect):
    async with run_node() as (_, url):
        ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
        await start(ada, bo, Settings(Match3(powers=True)), seed="seed")
        await play(ada, 4)
        route, page = f"{url}/api/replays/{ada.room.id}", f"{url}/replay/{ada.room.id}"
        assert await status_of(f"{route}/analysis") == 404
        assert "no finished match" in complaint(await asyncio.to_thread(tilerace, "analyse", page))
        await bo.resign()
        await finished(ada)
        served = await json_at(f"{route}/analysis")
        done = await asyncio.to_thread(tilerace, "analyse", f"{page}/analysis", "--json")
    assert served == json.loads(done.stdout)
    assert [len(seat["moves"]) for seat in served["games"][0]["seats"]] == [4, 0]
    assert "Ada" not in done.stdout


async def test_a_delayed_matchs_analysis_is_for_its_players_first(start_node, connect):
    _, url = await start_node(rooms=replace(SHORT_WAITS.rooms, longest_result_ms=10**8))
    ada, bo, eve = [await connect(url) for _ in range(3)]
    await start(ada, bo, Settings(Match3()), public=True, delay_s=120)
    await bo.resign()
    route = f"{url}/api/replays/{(await finished(ada)).id}/analysis"
    # The player asks first, so that the stranger would be served from the cache.
    for reader, status in (ada, 200), (eve, 404):
        answer = await asyncio.to_thread(get, route, Authorization=f"Bearer {reader.token}")
        assert answer[0] == status


def solo_replay(rules, moves):
    settings = Settings(rules, seats=1, paced=False)
    race = Race(settings, "seed")
    for ms in range(moves):
        race.play(0, *next(race.racers[0].board.moves()), ms)
    return replay_of(settings, race)


async def opened(url, replay):
    async with wire(url) as socket:
        await socket.upload(msgspec.json.encode(replay))
        return f"{url}/api/replays/{(await socket.ask('open_replay', 'replay_opened'))['id']}"


async def test_a_huge_match_is_refused_and_each_request_counts_as_a_job(start_node):
    _, url = await start_node(limits=Limits(jobs_per_address=2))
    route = await opened(url, solo_replay(Match3(rows=12, columns=12, colours=4), 1500))
    status, body = await asyncio.to_thread(get, f"{route}/analysis")
    assert (status, b"tilerace analyse" in body) == (422, True)
    assert await status_of(f"{route}/analysis") == 429


class CountingPool(JobPool):
    jobs = 0

    async def run(self, job):
        self.jobs += 1
        return await super().run(job)


@pytest.fixture
async def pool():
    pool = CountingPool()
    yield pool
    await pool.stop()


async def test_the_cache_keeps_the_last_used_analyses_that_fit(pool):
    replay = solo_replay(Link(rows=2, columns=4), 2)
    size = len(await Analyses(pool).gzipped("a", replay))
    analyses, pool.jobs = Analyses(pool, cache_bytes=2 * size), 0
    await asyncio.gather(*(analyses.gzipped("a", replay) for _ in range(5)))
    jobs = [pool.jobs]
    for replay_id in "bacab":
        await analyses.gzipped(replay_id, replay)
        jobs.append(pool.jobs)
    assert jobs == [1, 2, 2, 3, 3, 4]

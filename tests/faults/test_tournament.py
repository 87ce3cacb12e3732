import asyncio
import sys
from collections import Counter

import pytest

from tests.support.matches import json_at
from tilerace.client.autoplay import play_tournament
from tilerace.replays.record import read_match_record
from tilerace_engine import Link

BOTS = 256
WAIT_S = 15
SHORT_WAITS_NODE = [sys.executable, "-m", "tests.support.short_waits_node"]


@pytest.mark.parametrize(("kind", "matches"), [("swiss", [1024]), ("double", [510, 511])])
async def test_bots_finish_a_tournament_whose_owner_is_killed_and_each_result_counts_once(
    start_server, redis, connect, kind, matches
):
    doomed, other = (start_server("--redis", redis.url, command=SHORT_WAITS_NODE) for _ in range(2))
    founder = await connect(doomed.url)
    cup = await founder.host_event("Cup", Link(rows=1, columns=2), kind, delay_s=0, wait_s=300)
    host = await connect(other.url, token=founder.token)
    await host.join(cup.link)
    assert redis.owners()[f"event:{cup.id}"] == doomed.node
    urls = [doomed.url, other.url] * (BOTS // 2)
    bots = [await connect(url, name=f"Bot {n}", bot=True) for n, url in enumerate(urls)]
    await asyncio.gather(*(bot.join(cup.invite_link) for bot in bots))
    # Or this one process would spend most of its time reading the standings 256 times over.
    await asyncio.gather(*(bot.event.look("none") for bot in bots))
    await host.event.manage("start")

    won = Counter()

    def tally(bot):
        won[bot.player.name] += bot.room.wins[bot.seat]

    playing = asyncio.gather(
        *(play_tournament(bot, 5, pace=100, on_end=lambda _, bot=bot: tally(bot)) for bot in bots)
    )
    await host.until(lambda: host.event.state.done >= 150 and host.event.state.live)
    doomed.kill()
    await asyncio.to_thread(doomed.start)
    await playing

    results = await json_at(f"{other.url}/api/events/{cup.id}")
    assert results["event"]["ending"] == "played_out"
    assert len([match for match in results["matches"] if match["room"]]) in matches
    replays = {
        archive.replay.room: archive.replay
        for archive in map(
            read_match_record, redis.client.mget(redis.client.keys("*{room:*:summary"))
        )
    }
    counted = {match["room"]: match for match in results["matches"] if match["room"]}
    assert counted.keys() == replays.keys()
    assert all(counted[room]["result"]["games"] == replay.wins for room, replay in replays.items())
    games_won = Counter()
    for match in counted.values():
        for side, games in zip(match["sides"], match["result"]["games"], strict=True):
            games_won[side["name"]] += games
    assert games_won == won
    if kind == "swiss":
        assert sum(row["points"] for row in results["standings"]) == len(counted)
    assert not [
        line for node in (doomed, other) for line in node.logged() if line["level"] == "error"
    ]


@pytest.mark.parametrize("fault", ["restart", "silence"])
async def test_an_outage_longer_than_the_waiting_time_forfeits_nobody(
    start_redis, start_server, connect, fault
):
    redis = start_redis("--appendfsync", "always")
    nodes = [start_server("--redis", redis.url, command=SHORT_WAITS_NODE) for _ in range(2)]
    host = await connect(nodes[0].url)
    terms = {"seeding": "listed", "delay_s": 0, "wait_s": WAIT_S}
    cup = await host.host_event("Cup", Link(rows=2, columns=4, patterns=2), "single", **terms)
    await cup.add(["Ada", "Bo", "Cy", "Di"])
    links = await cup.personal_links()
    players = {name: await connect(node.url) for name, node in zip(links, nodes * 2, strict=True)}
    for name in "Ada", "Bo", "Cy":
        await players[name].join(links[name])
    await cup.manage("start")
    await host.until(lambda: cup.state.waiting == cup.state.live == 1)

    begin, end = (redis.kill, redis.start) if fault == "restart" else (redis.freeze, redis.thaw)
    begin()
    await asyncio.sleep(WAIT_S + 1)
    await asyncio.to_thread(end)
    await players["Di"].join(links["Di"])
    paces = dict(zip(players, (100, 5, 2, 2), strict=True))
    await asyncio.gather(*(play_tournament(players[name], 5, pace) for name, pace in paces.items()))

    results = await json_at(f"{nodes[1].url}/api/events/{cup.id}")
    assert [match["result"]["forfeit"] for match in results["matches"]] == [False] * 3


async def test_heats_whose_owner_is_killed_in_a_race_give_the_places_of_their_replays(
    start_server, redis, connect
):
    doomed, other = (start_server("--redis", redis.url, command=SHORT_WAITS_NODE) for _ in range(2))
    founder = await connect(doomed.url)
    rules = Link(rows=4, columns=4, patterns=2)
    cup = await founder.host_event("Cup", rules, "heats", rounds=2, seats=9, break_s=1, delay_s=0)
    assert redis.owners()[f"event:{cup.id}"] == doomed.node
    bots = [await connect(other.url, name=f"Bot {n}", bot=True) for n in range(14)]
    await asyncio.gather(*(bot.join(cup.invite_link) for bot in bots))
    await cup.manage("start")
    racing = asyncio.Event()
    playing = asyncio.gather(*(play_tournament(bot, 5, 3, racing.set) for bot in bots))
    await racing.wait()
    doomed.kill()
    await playing

    results = await json_at(f"{other.url}/api/events/{cup.id}")
    raced = {}
    for heat in results["matches"]:
        replay = await json_at(f"{other.url}/api/replays/{heat['room']}")
        for player, place in zip(replay["players"], replay["places"], strict=True):
            raced[player["name"], heat["key"]] = place
    assert len(raced) == 2 * 14
    assert raced == {
        (row["name"], it["heat"]): it["place"]
        for row in results["standings"]
        for it in row["placings"]
    }

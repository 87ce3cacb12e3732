"""The operator's renaming and erasing reach tournaments and ghosts."""

import asyncio
import json
from base64 import b64decode
from pathlib import Path

import pytest

from tests.support.club import Club
from tests.support.matches import finished, json_at, play, replay_of, start
from tests.support.processes import complaint, tilerace
from tests.support.solo import recorded
from tests.tournaments.conftest import ONE_PAIR, Hosted, beat
from tilerace.domain import ids
from tilerace.domain.players import Player
from tilerace.operations import erasing, finding
from tilerace.operations.admin import Admin
from tilerace.protocol.tournament_views import Terms
from tilerace.replays.record import read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.seats import Seats
from tilerace.runtime.log.force_close import force_close, temporary_node
from tilerace.store.interface import Append, final_record_key
from tilerace.store.redis import RedisStore
from tilerace.tournaments.control.closing import final_record_of
from tilerace.tournaments.control.commands import stored_terms
from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.log import (
    log_of,
    readable_state,
    unpack_entries,
)
from tilerace_engine import BadInput, Settings
from tilerace_engine.tournament import Swiss

EVENTS = Path(__file__).with_name("format-1-events.jsonl")


async def admin(*arguments):
    done = await asyncio.to_thread(tilerace, "admin", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


async def test_a_running_tournament_shows_the_new_name_everywhere_and_plays_on(
    start_server, store_options, connect
):
    url = start_server(*store_options).url
    host = await connect(url, name="Host")
    cup = Hosted(url, connect, host, await host.host_event("Cup", ONE_PAIR, "single", delay_s=0))
    rude, bo = await cup.enter("Rude", "Bo")
    await cup.manage("rename", entrant=0, name="Ruder")
    [done] = await admin("rename", rude.player.id, "Polite", *store_options)
    assert done["events"] == 1
    await cup.rows("entrants", lambda rows: [row.name for row in rows] == ["Polite", "Bo"])
    assert "Rude" not in str(await cup.rows("log"))

    await cup.manage("start")
    room = await beat(rude, bo)
    assert await cup.ranking() == [(1, "Polite"), (2, "Bo")]
    [done] = await admin("erase", rude.player.id, *store_options)
    assert (done["events"], done["replays"]) == (1, 1)
    await cup.rows("standings", lambda rows: [row.name for row in rows] == ["Erased guest", "Bo"])
    assert "Polite" not in str(await replay_of(url, room))


async def test_an_erased_name_leaves_the_table_and_the_replays_of_heats(
    start_server, redis, connect
):
    url = start_server("--redis", redis.url).url
    host = await connect(url, name="Host")
    terms = {"rounds": 2, "knockout": True, "break_s": 1, "delay_s": 1}
    cup = Hosted(url, connect, host, await host.host_event("Cup", ONE_PAIR, "heats", **terms))
    rude, *others = await cup.enter("Rude", "Bo", "Cy")
    await cup.manage("start")
    before = await cup.play_out(rude, *others)
    await admin("erase", rude.player.id, "--redis", redis.url)
    results = await json_at(f"{url}/api/events/{cup.event.id}")
    assert [(row["rank"], row["name"]) for row in results["standings"]] == [
        (rank, name.replace("Rude", "Erased guest")) for rank, name in before
    ]
    replays = [await replay_of(url, it["room"]) for it in results["matches"] if it["room"]]
    assert len(replays) >= 2
    assert "Rude" not in str([results, replays])


async def test_a_closed_tournament_keeps_no_trace_of_an_erased_name(redis, start_node):
    expected = json.loads(EVENTS.with_suffix(".expected.json").read_bytes())
    tilerace("import", EVENTS, "--redis", redis.url)
    [ada] = await admin("guests", "Ada", "--redis", redis.url)
    await admin("erase", ada["id"], "--redis", redis.url)
    key = final_record_key(log_of(expected["closed_event"]))
    lines = map(json.loads, tilerace("export", "-", "--redis", redis.url).stdout.splitlines())
    [kept] = [b64decode(line["value"]) for line in lines if line.get("key") == key]
    assert b"Ada" not in b"".join(unpack_entries(kept))
    _, url = await start_node()
    closed = await json_at(f"{url}/api/events/{expected['closed_event']}")
    assert [row["name"] for row in closed["standings"]] == ["郑伟", "Erased guest"]


async def test_an_amended_log_of_format_1_opens_under_its_new_name(redis, stack):
    tilerace("import", EVENTS.with_name("format-1-renamed.jsonl"), "--redis", redis.url)
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    [(state, _)] = [event async for event in finding.live_tournaments(store)]
    assert b"Rude" in b"".join(await store.read(log_of(state.id)))
    assert [entrant.name for entrant in state.entrants.listed] == ["Erased guest", "Bo"]
    assert state.phase == "finished"


async def test_a_listed_name_is_erased_only_with_the_guest_who_last_held_its_place(store):
    host, ann, stray = (
        Player("h", "Host", False),
        Player("a", "Annie", False),
        Player("s", "S", False),
    )
    story = [
        facts.Acted(0, host, "1", actions.AddBots(1)),
        facts.Acted(0, host, "2", actions.Add(["Bo Li", "Ann Lee", "Cy"])),
        facts.Claimed(0, 1, ann),
        facts.Claimed(0, 1, stray),
        facts.Claimed(0, 2, ann),
        facts.Acted(0, host, "3", actions.Rename(2, "Ann Smith")),
        facts.Acted(0, host, "4", actions.Substitute(2, "Di")),
        facts.HostJoined(0, ann),
        facts.Acted(0, ann, "5", actions.Substitute(3, "Ann again")),
        facts.Claimed(0, 3, ann),
    ]
    log = log_of("cup")
    async with temporary_node(store) as node:
        opened = facts.Opened(
            0,
            stored_terms(Terms(name="Cup", rules=ONE_PAIR, format=Swiss())),
            "INVITE",
            "secret",
            "h",
        )
        claim = await store.create(log, node, facts.encode(opened))
        await store.commit([Append(log, claim.epoch, 1, list(map(facts.encode, story)))])
        assert await erasing.erase(store, "a", RoomConfig()) == (0, 1)
        assert await erasing.erase(store, "a", RoomConfig()) is None

        state = readable_state("cup", await store.read(log))
        assert [it.name for it in state.entrants.listed] == ["Bot 1", "Bo Li", "Di", "Erased guest"]
        assert "Ann" not in str(state.activity)
        await force_close(store, node, log, lambda entries: final_record_of(entries, RoomConfig()))
    assert b"Ann" not in b"".join(unpack_entries(await store.get(final_record_key(log))))


async def test_a_race_against_a_ghost_does_not_bring_an_erased_name_back(url, redis, connect):
    rude, bo = await connect(url, name="Rude"), await connect(url, name="Bo")
    await start(rude, bo, Settings(ONE_PAIR))
    await play(bo, 1)
    await bo.race_ghost((await finished(bo)).id, seat=0)
    await bo.until(lambda: bo.racing)
    assert "no such guest" in complaint(
        await asyncio.to_thread(
            tilerace, "admin", "erase", rude.player.id[:8], "--redis", redis.url
        )
    )
    await admin("erase", rude.player.id, "--redis", redis.url)
    assert await admin("rooms", "--redis", redis.url) == []
    replay = await replay_of(url, bo.room.id)
    assert [player["name"] for player in replay["players"]] == ["Bo", "Erased guest"]


async def erase_at_once(store, monkeypatch, key, first, second):
    """The second is erased between the first's reading and writing of that record."""
    swap = store.swap

    async def after_the_other_erase(*changes):
        if changes[0].key == key:
            monkeypatch.setattr(store, "swap", swap)
            await erasing.erase(store, second, RoomConfig())
        return await swap(*changes)

    monkeypatch.setattr(store, "swap", after_the_other_erase)
    await erasing.erase(store, first, RoomConfig())
    return await store.get(key)


async def test_two_players_who_are_erased_at_once_both_leave_their_replay(store, monkeypatch):
    ada, bo = await Club(store).join("Ada", "Bo")
    key = final_record_key(ids.log_of((await recorded(store, ada, rival=bo)).replay.room))
    record = read_match_record(await erase_at_once(store, monkeypatch, key, ada, bo))
    assert [it.name for it in record.replay.players] == ["Erased guest"] * 2


async def test_two_entrants_who_are_erased_at_once_both_leave_a_closed_tournament(
    redis, stack, monkeypatch
):
    closed = json.loads(EVENTS.with_suffix(".expected.json").read_bytes())["closed_event"]
    tilerace("import", EVENTS, "--redis", redis.url)
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    key = final_record_key(log_of(closed))
    guests = readable_state(closed, unpack_entries(await store.get(key))).entrants.by_guest
    entries = unpack_entries(await erase_at_once(store, monkeypatch, key, *guests))
    names = [it.name for it in readable_state(closed, entries).entrants.listed]
    assert sorted(names) == ["Erased guest", "Erased guest (2)"]


async def test_erasing_part_of_an_id_changes_nothing(store):
    [ada] = await Club(store).join("Ada")
    await Seats(store).assign("room", [ada])
    with pytest.raises(BadInput, match="no such guest"):
        await Admin(store).erase(ada[:8])
    assert await Seats(store).assigned("room") == [ada]

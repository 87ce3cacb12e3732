import asyncio
import time
from dataclasses import replace
from functools import partial

import msgspec
import pytest

from tests.conftest import SHORT_WAITS
from tests.support.matches import eventually, json_at, replay_of, skip_ahead, status_of
from tests.support.sockets import wire
from tests.tournaments.conftest import beat, go_to_match
from tilerace.client import Refusal
from tilerace.client.autoplay import play_match
from tilerace.domain.levels import new_node_id
from tilerace.rooms.control.closing import close_rooms
from tilerace.runtime.log.force_close import force_close
from tilerace.store.redis import RedisStore
from tilerace.tournaments.control import service
from tilerace_engine import Link, preset


@pytest.mark.parametrize(
    ("kind", "options", "matches"),
    [
        ("single", {"third_place": True}, [5]),
        ("double", {}, [8, 9]),
        ("round-robin", {}, [10]),
        ("groups", {"groups": 2, "advance": 1}, [5]),
        ("swiss", {"rounds": 3}, [6]),
    ],
)
async def test_a_tournament_runs_itself_from_the_start_to_a_champion(
    hosted, kind, options, matches
):
    cup = await hosted(kind, **options)
    players = await cup.enter("Ada", "Bo", "Cy", "Di", "Ed")
    await cup.manage("start")
    ranking = await cup.play_out(*players)
    assert sorted(name for _, name in ranking) == ["Ada", "Bo", "Cy", "Di", "Ed"]
    assert (cup.event.state.ending, ranking[0][0]) == ("played_out", 1)

    results = await json_at(f"{cup.url}/api/events/{cup.event.id}")
    assert [(row["rank"], row["name"]) for row in results["standings"]] == ranking
    played = [match for match in results["matches"] if match["room"]]
    assert len(played) == cup.event.state.done
    assert len(played) in matches
    replays = [await replay_of(cup.url, match["room"]) for match in played]
    assert len({replay["games"][0]["seed"] for replay in replays}) == len(played)
    for match, replay in zip(played, replays, strict=True):
        assert [side["name"] for side in match["sides"]] == [it["name"] for it in replay["players"]]
        assert match["result"]["games"] == replay["wins"]


async def test_a_host_runs_a_tournament_of_bots_and_the_last_rounds_are_longer(hosted):
    cup = await hosted(last_first_to=2)
    await cup.manage("add_bots", count=5, level=5)
    await cup.manage("start")
    assert len(await cup.ranking()) == 5
    played = [row for row in await cup.rows("winners") if row.room]
    assert [max(row.result.games) for row in played] == [1, 2, 2, 2]
    assert [it["level"] for it in (await replay_of(cup.url, played[0].room))["players"]] == [5, 5]


async def test_a_match_whose_players_are_resting_does_not_count_as_held_up(start_node, hosted):
    _, url = await start_node(events=replace(SHORT_WAITS.events, rest_ms=600_000))
    cup = await hosted("round-robin", at=url)
    ada, bo, cy, di = await cup.enter("Ada", "Bo", "Cy", "Di")
    await cup.manage("start")
    await asyncio.gather(beat(ada, di), beat(bo, cy))
    await cup.host.until(lambda: (cup.event.state.waiting, cup.event.state.held_up) == (2, 0))
    await di.__aexit__(None, None, None)
    await cup.host.until(lambda: (cup.event.state.waiting, cup.event.state.held_up) == (2, 1))


async def test_a_no_show_loses_after_the_wait_and_when_neither_comes_both_do(start_node, hosted):
    node, url = await start_node()
    cup = await hosted(wait_s=600, at=url)
    [ada] = await cup.enter("Ada")
    await cup.event.add(["Bo", "Cy", "Di"])
    await cup.manage("start")
    await ada.until(lambda: ada.event.you.match and ada.event.you.match.deadline)
    assert (ada.event.you.match.state, ada.event.you.match.absent) == ("waiting", [1])
    skip_ahead(node, seconds=600)
    assert (await cup.ranking())[0] == (1, "Ada")
    assert (await cup.log(5))[-2:] == [("no_show", "Di"), ("no_show", "Bo", "Cy")]


async def test_someone_who_waited_and_disconnected_beats_one_who_never_came(start_node, hosted):
    node, url = await start_node()
    cup = await hosted(wait_s=600, at=url)
    await cup.event.add(["Bo"])
    async with wire(cup.url) as ada:
        await ada.ask("follow_event", "you", event=cup.event.id)
        await ada.ask("sign_up", "you", invite=cup.event.you.invite, name="Ada")
        await cup.manage("start")
        while not ((await ada.next("you"))["match"] or {}).get("deadline"):
            pass
    await cup.rows("entrants", lambda rows: [row.here for row in rows] == [False, False])
    skip_ahead(node, seconds=600)
    assert await cup.ranking() == [(1, "Ada"), (2, "Bo")]


async def test_a_start_time_that_has_passed_starts_nothing(hosted):
    with pytest.raises(Refusal, match="has passed"):
        await hosted(starts_at=int(time.time()) - 3600)
    cup = await hosted(starts_at=int(time.time()) - 50)
    await cup.enter("Ada", "Bo")
    await cup.rows("entrants", lambda _: cup.event.state.startable)
    await cup.enter("Cy")
    await cup.rows("entrants", lambda _: cup.event.state.entrants == 3)
    assert cup.event.state.phase == "signup"


async def test_players_who_get_a_room_and_never_move_both_lose(start_node, hosted):
    _, url = await start_node(rooms=replace(SHORT_WAITS.rooms, show_up_ms=0, pulse_ms=100))
    cup = await hosted("round-robin", Link(seconds=1), at=url)
    await cup.enter("Ada", "Bo")
    await cup.manage("start")
    await cup.ranking()
    assert [(row.points, row.losses) for row in cup.event.rows] == [(0, 1), (0, 1)]


async def test_a_pause_and_an_extension_delay_a_forfeit(hosted, connect):
    cup = await hosted(wait_s=600)
    [ada] = await cup.enter("Ada")
    await cup.event.add(["Bo"])
    await cup.manage("start")
    await ada.until(lambda: ada.event.you.match and ada.event.you.match.deadline)
    first = ada.event.you.match
    await cup.manage("extend", match=first.key, seconds=300)
    await ada.until(lambda: ada.event.you.match.deadline >= first.deadline + 300)
    await cup.manage("pause")
    await ada.until(lambda: ada.event.you.match.deadline is None)
    bo = await connect(cup.url)
    await bo.join((await cup.event.personal_links())["Bo"])
    await cup.rows("entrants", lambda rows: rows[1].here and cup.event.state.paused)
    assert (cup.event.state.waiting, bo.event.you.match.state) == (1, "waiting")
    await cup.manage("resume")
    await beat(bo, ada)
    assert await cup.ranking() == [(1, "Bo"), (2, "Ada")]


async def test_a_match_that_a_fault_voids_is_played_again_once_and_then_referred(
    hosted, redis, stack
):
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    cup = await hosted()
    ada, _ = await cup.enter("Ada", "Bo")
    await cup.manage("start")
    voided = set()
    for _ in range(2):
        await ada.until(lambda: ada.event.room_link not in {None, *voided})
        voided.add(ada.event.room_link)
        assert await close_rooms(store, [ada.event.you.match.room], SHORT_WAITS.rooms) == 1
    [match] = await cup.rows("live", lambda rows: [row.state for row in rows] == ["referred"])
    await cup.host.until(lambda: (cup.event.state.referred, cup.event.state.waiting) == (1, 0))
    await cup.manage("forfeit", match=match.key, winner=1)
    assert await cup.ranking() == [(1, "Bo"), (2, "Ada")]
    assert [line[0] for line in await cup.log(5)][2:] == ["voided", "referred", "forfeit"]


async def test_a_timed_start_leaves_out_those_who_have_not_checked_in(hosted):
    cup = await hosted("swiss", rounds=3, check_in=True, starts_at=int(time.time()) + 600)
    ada, bo, cy = await cup.enter("Ada", "Bo", "Cy")
    await cy.event.check_in(False)
    await cup.event.add(["Di"])
    soon = msgspec.structs.replace(cup.event.state.terms, starts_at=int(time.time()) + 1)
    await cup.manage("edit", terms=soon)
    await beat(ada, bo)
    assert await cup.ranking() == [(1, "Ada"), (2, "Bo")]
    assert [row.seed for row in await cup.rows("entrants")] == [1, 2, None, None]
    assert (cup.event.state.format.rounds, cup.event.state.rounds) == (1, 1)
    await bo.until(lambda: bo.event.you.last and bo.event.you.last.winner == 0)


async def test_an_arena_pairs_whoever_is_free_and_counts_no_result_after_its_deadline(
    hosted, monkeypatch
):
    ahead_s = 0
    monkeypatch.setattr(service, "_unix_ms", lambda: int((time.time() + ahead_s) * 1000))
    cup = await hosted("arena", minutes=5)
    ada, bo = await cup.enter("Ada", "Bo")
    await cup.manage("start")
    for _ in range(3):
        await beat(ada, bo)
    await asyncio.gather(go_to_match(ada), go_to_match(bo))
    [cy] = await cup.enter("Cy")
    ahead_s = 301
    assert await cup.ranking() == [(1, "Ada"), (2, "Bo"), (2, "Cy")]
    await bo.until(lambda: bo.racing)
    await bo.resign()
    assert (await json_at(f"{cup.url}/api/events/{cup.event.id}"))["standings"][0]["points"] == 8
    assert cy.event.you.match is None


async def test_a_closed_tournament_can_still_be_read_and_a_deleted_one_cannot(
    start_node, hosted, connect
):
    node, url = await start_node(events=replace(SHORT_WAITS.events, correctable_s=1))
    kept, deleted = await hosted(at=url), await hosted(at=url)
    await deleted.manage("add_bots", count=1)
    pairs = await kept.enter("Ada", "Bo"), await deleted.enter("Cy", "Di")
    await deleted.manage("start")
    room = await beat(*pairs[1])
    await deleted.manage("delete")
    await kept.manage("start")
    await beat(*pairs[0])
    await eventually(lambda: not node.tournaments.running)

    reader = await connect(url)
    await reader.join(kept.event.link)
    assert (reader.event.state.closed, reader.event.rows[0].name) == (True, "Ada")
    with pytest.raises(Refusal, match="has closed"):
        await reader.event.sign_up()
    await reader.event.look("winners")
    assert await status_of(f"{url}/api/replays/{reader.event.rows[0].room}") == 200
    with pytest.raises(Refusal, match="no such event"):
        await reader.join(deleted.event.link)
    assert await status_of(f"{url}/api/events/{deleted.event.id}") == 404
    assert await status_of(f"{url}/api/replays/{room}") == 404


async def test_a_tournament_of_battles_is_seeded_by_their_rating_and_played_out(
    hosted, url, connect
):
    cup = await hosted(rules=preset("link", "battle"), seeding="rating")
    ada, bo = await cup.enter("Ada", "Bo")
    rated = [await connect(url, token=it.token) for it in (ada, bo)]
    await asyncio.gather(*(it.seek("link", "battle") for it in rated))
    await rated[0].until(lambda: rated[0].racing)
    await rated[0].resign()
    await rated[1].until(lambda: rated[1].room.new_ratings)
    await cup.manage("start")
    await asyncio.gather(go_to_match(ada), go_to_match(bo))
    assert (bo.seat, bo.room.settings.rules.battle) == (0, True)
    await play_match(ada, level=5, pace=100)
    assert await cup.ranking() == [(1, "Ada"), (2, "Bo")]


async def test_an_owner_that_has_not_noticed_its_replacement_still_gives_the_results(
    start_node, hosted, monkeypatch
):
    node, url = await start_node()
    cup = await hosted(at=url)
    await cup.enter("Ada", "Bo")
    log, store = f"event:{cup.event.id}", node.runtime.store
    monkeypatch.setattr(node.runtime.ownership.owners[log], "take_write", lambda: None)
    await force_close(store, new_node_id(), log, partial(node.tournaments.final_record, log))
    assert await status_of(f"{url}/api/events/{cup.event.id}") == 200
    assert cup.event.id in node.tournaments.running

"""Runs alone, personal bests, the ladder of bots, and the recordings that a queue offers."""

import asyncio

import pytest

from tests.conftest import open_store
from tests.support.club import Club
from tests.support.daily import Calendar
from tests.support.matches import eventually, json_at, play, status_of
from tests.support.sockets import wire
from tests.support.solo import recorded, run_out, settled
from tilerace.client import Client, Refusal
from tilerace.domain.ids import log_of
from tilerace.gateway.limits import Limits
from tilerace.operations import backup, erasing, renaming
from tilerace.players.holds import Hold, holds
from tilerace.rooms.config import RoomConfig
from tilerace.solo.progress import Progress
from tilerace.solo.recordings import Recordings
from tilerace.store.interface import final_record_key
from tilerace_engine import Link, Settings
from tilerace_engine.games import PRESETS

QUICK = PRESETS["link"]["quick"]


async def own(url, client, game="link"):
    return (await json_at(f"{url}/api/solo", client.token))["games"][game]


async def deal(client, game="link", preset="quick"):
    await client.play_solo(game, preset)
    await client.until(lambda: client.racing)
    return client.room


async def test_restarts_leave_no_room_behind_and_spend_no_quota_of_rooms(start_node, connect):
    limits = Limits(rooms_per_address=1, restarts_per_address=4)
    node, url = await start_node(limits=limits)
    ada = await connect(url)
    dropped = [await deal(ada) for _ in range(4)]
    last = await deal(ada)
    assert len({room.commitment for room in [*dropped, last]}) == 5
    await eventually(lambda: list(node.rooms.running) == [last.id])
    assert await status_of(f"{url}/api/replays/{dropped[0].id}") == 404

    with pytest.raises(Refusal, match="too many restarts"):
        await ada.play_solo("link", "quick")
    await ada.join(f"{url}/room/{last.id}")
    await play(ada, 1)


async def test_a_run_does_not_wait_for_the_usual_countdown(start_node, connect):
    _, url = await start_node(rooms=RoomConfig(countdown_ms=3_600_000, cpu=100))
    assert (await deal(await connect(url))).phase == "playing"


async def test_a_restart_closes_a_run_on_another_node_and_is_safe_to_resend(start_node, connect):
    (first, first_url), (second, second_url) = await start_node(), await start_node()
    ada = await connect(first_url)
    old = await deal(ada)
    async with wire(second_url, token=ada.token) as socket:
        await socket.ask("join", "snapshot", room=old.id)
        ask = {"game": "link", "ref": "again"}
        rooms = [(await socket.ask("play_solo", "snapshot", **ask))["room"]["id"] for _ in "12"]
        await eventually(lambda: not first.rooms.running)
        assert list(second.rooms.running) * 2 == rooms


@pytest.mark.parametrize(
    ("game", "preset", "reason"),
    [("go", None, "no game 'go'"), ("link", "x", "no preset 'x'"), ("link", "battle", "2 seats")],
)
async def test_a_run_that_cannot_be_played_is_refused(url, connect, game, preset, reason):
    ada = await connect(url)
    room = await deal(ada)
    with pytest.raises(Refusal, match=reason):
        await ada.play_solo(game, preset)
    await ada.join(f"{url}/room/{room.id}")
    await play(ada, 1)


async def test_a_best_is_the_next_runs_ghost_and_outlives_its_replay_and_node(run_node, connect):
    # Left open, the first client would find the next node and take its seat back.
    async with run_node() as (node, url), Client(url) as ada:
        assert (await deal(ada)).solo.best is None
        best = await run_out(node, ada, 3)
        await deal(ada)
        await run_out(node, ada, 2)
        await deal(ada)
        await play(ada, 5)
        await ada.resign()
        await settled(node, ada)
        shown = (await own(url, ada))["bests"]["quick"]
        assert (shown["score"], shown["ghost"]) == (3, {"replay": best.id, "game": 0, "seat": 0})
        await eventually(lambda: not node.rooms.running)
        await node.runtime.store.delete(final_record_key(log_of(best.id)))
        await deal(ada)
    async with run_node() as (node, url):
        assert (await own(url, ada))["bests"]["quick"]["ghost"] is None
        again = await connect(url, token=ada.token)
        await again.join(f"{url}/room/{ada.room.id}")
        ghost = again.room.solo.best
        assert [score for _, score in ghost.scores] == [1, 2, 3]
        assert ghost.scores[-1][0] == ghost.ms == shown["ms"]


async def test_an_export_holds_the_bests_and_the_history(run_node, connect, tmp_path):
    async def pages(url):
        routes = "solo", f"players/{ada.player.id}/matches"
        return [await json_at(f"{url}/api/{it}", ada.token) for it in routes]

    async with run_node() as (node, url):
        await deal(ada := await connect(url))
        await run_out(node, ada, 3)
        solo, history = await pages(url)
        assert (
            solo["games"]["link"]["bests"]["quick"]["score"] == history["matches"][0]["score"] == 3
        )
        lines = [
            it.decode() async for it in backup.export_lines(node.runtime.store, backup.Totals())
        ]
    async with open_store(copy := ["--data", tmp_path / "copy"]) as store:
        await backup.restore_records(store, lines)
    async with run_node(copy) as (_, url):
        assert await pages(url) == [solo, history]


async def test_a_ghost_scores_as_its_run_did_through_cascades_and_powers(start_node, connect):
    node, url = await start_node()
    ada, scores = await connect(url), []
    await deal(ada, "match3", "powers")
    for _ in range(12):
        await play(ada, 1)
        scores.append(ada.game.racers[0].score)
    await run_out(node, ada, 0)
    ghost = (await deal(ada, "match3", "powers")).solo.best
    assert [score for _, score in ghost.scores] == scores
    assert (await deal(ada, "match3", "blitz")).solo.best is None


async def test_the_sooner_finish_is_best_and_a_known_board_never_counts(store):
    [ada] = await Club(store).join("Ada")
    progress = Progress(store)

    async def best_after(**run):
        await progress.record(await recorded(store, ada, **run))
        return (await progress.best(ada, "link", "quick")).ms

    assert await best_after(moves=23, gap_ms=500) == 11_500
    assert await best_after(gap_ms=1000) == 24_000
    assert await best_after(moves=23, gap_ms=400) == await best_after(gap_ms=1100) == 24_000
    for help_given in {"chosen_seed": True}, {"hints": 1}, {"paced": False}:
        assert await best_after(gap_ms=500, **help_given) == 24_000
    assert await best_after(gap_ms=900) == 21_600


async def test_only_the_first_try_at_a_daily_board_counts_and_it_stays_secret(start_node, connect):
    node, url = await start_node(wall_clock=Calendar())
    ada = await connect(url)
    for moves in 2, 4:
        await ada.play_daily("link")
        await ada.until(lambda: ada.racing)
        await run_out(node, ada, moves)
    best = (await own(url, ada))["bests"]["quick"]
    assert (best["score"], best["ghost"]) == (2, None)


async def test_the_ladder_notes_only_a_fair_win_over_one_bot(start_node, connect):
    node, url = await start_node()
    ada = await connect(url)
    for level, rules, seed, wins in [
        (2, QUICK, None, True),
        (3, QUICK, "known", True),
        (3, Link(rows=2, columns=4, patterns=2), None, True),
        (4, QUICK, None, False),
    ]:
        await ada.create(Settings(rules), seed)
        await ada.add_bot(level)
        await ada.ready()
        await ada.until(lambda: ada.racing)
        await (play(ada, ada.game.goal_score) if wins else ada.resign())
        assert ((await settled(node, ada)).result.places[0] == 1) == wins
    assert (await own(url, ada))["beaten"] == [2]
    assert (await own(url, ada, "match3"))["beaten"] == []
    assert (await json_at(f"{url}/api/solo"))["games"]["link"] == {"bests": {}, "beaten": []}


async def test_a_recording_is_a_strangers_whole_public_run_at_about_your_rating(run_node, connect):
    async with run_node() as (node, url):
        club = Club(store := node.runtime.store)
        seeker, rival = await connect(url), await connect(url)
        ada, star = await club.join("Ada", "Star")
        for regular in [*await club.regulars(), *await club.regulars()]:
            await club.beat(star, regular)
        assert await club.rating(star) >= 1900

        async def offered(to=seeker):
            found = (await json_at(f"{url}/api/recordings/link", to.token))["recording"]
            return found and found["player"]["name"]

        async def hear(player_id, **run):
            match = await recorded(store, player_id, **run)
            for _ in range(2):
                await Recordings(store).record(match)

        await hear(star)
        for unfit in {"public": False}, {"chosen_seed": True}, {"gap_ms": 130}, {"moves": 3}:
            await hear(ada, **unfit)
        assert await offered() is None
        await hear(ada, rival=rival.player.id)
        assert (await offered(), await offered(to=rival)) == ("Ada", None)

        await holds(store).change(ada, lambda _: Hold(marked=True))
        assert await offered() is None
        await holds(store).delete(ada)
        await club.guests.set_banned(ada, True)
        assert await offered() is None
        await club.guests.set_banned(ada, False)
        await renaming.rename(store, ada, "Eve", RoomConfig())
        assert await offered() == "Eve"
        assert await status_of(f"{url}/api/recordings/go") == 404


async def test_a_pool_is_bounded_and_erasing_a_guest_leaves_no_trace(store):
    club, calendar = Club(store), Calendar()
    recordings, progress = Recordings(store, calendar), Progress(store)
    ids = await club.join(*"abcdefghij")
    for player_id in ids:
        await recordings.record(match := await recorded(store, player_id))
        await progress.record(match)
        calendar.now += 60
    pool = await store.get("recordings:link:15")
    assert [it for it in ids if it.encode() in pool] == ids[2:]

    await erasing.erase(store, ids[-1], RoomConfig())
    await asyncio.gather(recordings.record(match), progress.record(match))
    kept = [key.encode() + value async for key, value, _ in store.records("")]
    assert any(ids[0].encode() in it for it in kept)
    assert not [it for it in kept if ids[-1].encode() in it and not it.startswith(b"guest-")]

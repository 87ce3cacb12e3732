"""A match is rated once, whatever happens between two of the requests that rate it."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.interrupted import Interrupted, failing
from tilerace.history.rows import rated_row
from tilerace.history.service import History
from tilerace.operations.erasing import erase
from tilerace.players import rating_update
from tilerace.players.guests import guest_key, read_guest
from tilerace.players.rated_history import Played, rated_histories
from tilerace.players.ratings import Ratings
from tilerace.players.skill import Skill, after_match
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Score, StoreError, Swap

FORMAT_1 = pytest.param(1, id="format 1", marks=pytest.mark.not_on_cluster)
PLACED = {"link": Skill(1500, 80, games=10, wins=5)}


@pytest.fixture(params=[FORMAT_1, pytest.param(2, id="format 2")])
async def club(request, club):
    assert await club.store.raise_format(request.param)
    return club


async def two_matches_of_one_guest(club):
    ada, bo, cy = await club.join("Ada", "Bo", "Cy")
    for it in ada, bo, cy:
        await club.guests.change(it, lambda old: replace(old, skills=PLACED))
    return club.match(ada, bo), club.match(cy, ada)


def apply_on(store, match):
    return Ratings(store).apply(match)


async def assert_rated_once(club, *matches):
    scores = {it.member: it.value async for it in club.store.scores()}
    for player_id in {it for match in matches for it in match.player_ids}:
        own = [it for it in matches if player_id in it.player_ids]
        [guest] = await club.guests.find([player_id])
        skill, history = guest.skills["link"], await rated_histories(club.store).get(player_id)
        assert sorted(it.room for it in history) == sorted(it.room for it in own)
        assert all((it.change > 0) == (it.result == "won") and it.change for it in history)
        assert skill.games == 10 + len(own)
        assert skill.wins == 5 + sum(it.player_ids[0] == player_id for it in own)
        assert skill.rating.value == 1500 + sum(it.change for it in history)
        assert scores[player_id] == skill.mu


@pytest.mark.parametrize("is_busy", [False, True], ids=["alone", "with another match between"])
async def test_two_nodes_at_once_finish_what_a_failure_left(club, is_busy):
    for point in count():
        match, other = await two_matches_of_one_guest(club)
        with suppress(StoreError):
            await apply_on(store := failing(club.store, point), match)
        if is_busy:
            await club.ratings.apply(other)
        first, second = await asyncio.gather(*(apply_on(club.store, match) for _ in range(2)))
        assert first == second
        await assert_rated_once(club, match, *[other] * is_busy)
        if not store.was_reached:
            break
    assert point >= 4


@pytest.mark.parametrize("which", [0, 1], ids=["the same match", "another match"])
async def test_a_node_that_is_overtaken_undoes_nothing(club, which):
    for point in count():
        matches = await two_matches_of_one_guest(club)
        store = Interrupted(club.store, point, partial(club.ratings.apply, matches[which]))
        await apply_on(store, matches[0])
        if not store.was_reached:
            break
        await assert_rated_once(club, *matches[: which + 1])
    assert point >= 12


async def test_a_guest_who_is_erased_meanwhile_leaves_no_record_or_score(club):
    for point in count():
        match, _ = await two_matches_of_one_guest(club)
        ada, bo = match.player_ids
        store = Interrupted(club.store, point, partial(erase, club.store, ada, RoomConfig()))
        await apply_on(store, match)
        if not store.was_reached:
            break
        assert not [it.key async for it in club.store.records() if ada in it.key]
        assert await club.store.rank("link", ada) is None
        assert len((await club.ratings.profile(bo)).history) == 1
    assert point >= 12


async def test_a_repeat_changes_nothing_when_the_match_has_left_the_history(club, monkeypatch):
    monkeypatch.setattr(rating_update, "HISTORY_LENGTH", 1)
    match, other = await two_matches_of_one_guest(club)
    for it in match, other, match:
        await club.ratings.apply(it)
    assert (await club.ratings.contender(match.player_ids[0], "link")).skill.games == 12


async def apply_as_release_1(store, match):
    """It does nothing if the room has a mark, and knows no ledger."""
    if await store.get(key := f"rated:{match.room}"):
        return
    records = await store.get_many(list(map(guest_key, match.player_ids)))
    guests, histories = list(map(read_guest, records)), rated_histories(store)
    after = after_match([it.skills["link"] for it in guests], match.places)
    changes = [Swap(key, None, msgspec.msgpack.encode([it.rating for it in after]), 60)]
    for seat, result in enumerate(["won", "lost"]):
        guest, rating = guests[seat], after[seat].rating.value
        played = Played(match.room, "link", 0, "", result, rating, rating - 1500)
        changes += (
            replace(guest, skills={"link": after[seat]}).replacing(records[seat]),
            histories.replacing(guest.player.id, None, [played]),
        )
        await store.put_scores(Score("link", guest.player.id, after[seat].mu))
    assert await store.swap(*changes)


@pytest.mark.parametrize("club", [FORMAT_1], indirect=True)
@pytest.mark.parametrize("dies", [True, False], ids=["from a dead node", "from a slow node"])
async def test_release_1_may_take_the_room_over_at_any_point(club, dies):
    async def take_over(match):
        await apply_as_release_1(club.store, match)
        if dies:
            raise StoreError

    for point in count():
        match, _ = await two_matches_of_one_guest(club)
        with suppress(StoreError):
            await apply_on(
                store := Interrupted(club.store, point, partial(take_over, match)), match
            )
        await assert_rated_once(club, match)
        if not store.was_reached:
            break
    assert point >= 12


async def test_a_history_adds_no_match_again_when_one_shard_is_read_early(club, monkeypatch):
    match, other = await two_matches_of_one_guest(club)
    ada, history = match.player_ids[0], History(club.store, RoomConfig())
    await club.ratings.apply(match)
    early = {(key := rated_histories(club.store).key(ada)): await club.store.get(key)}
    await club.ratings.apply(other)
    await history.add(ada, [])
    get_many = club.store.get_many

    async def torn(keys):
        return [early.pop(key, it) for key, it in zip(keys, await get_many(keys), strict=True)]

    monkeypatch.setattr(club.store, "get_many", torn)
    rows = [rated_row(it, RoomConfig()) for it in rated_histories(club.store).read(early[key])]
    await history.add(ada, [], expected=rows)
    assert not early
    assert (await history.page(ada, ada, None)).total == 2

"""A farm earns little and no place. A club and a class get both, on a server that is new."""

import time
from itertools import combinations
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.club import Club
from tilerace.domain.players import Player, Rating
from tilerace.fairplay.service import FairPlay
from tilerace.matchmaking.pairing import Seeker, pairs
from tilerace.players import rating_records, rating_update
from tilerace.players.holds import Hold, holds
from tilerace.players.skill import Skill
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.store.interface import DAY_S, StoreError
from tilerace.store.sqlite import SqliteStore


@pytest.fixture
async def new_server(tmp_path, stack):
    """For the long runs, which test the rules and not the store."""
    store = await SqliteStore.open(tmp_path)
    stack.push_async_callback(store.close)
    return Club(store)


async def standing(club, player_id):
    return await FairPlay(club.store).standing(player_id)


async def test_beating_brand_new_guests_earns_200_points_and_then_nothing(club):
    [farmer], seen = await club.join("Farmer"), []
    for victim in await club.join(*["Victim"] * 12):
        room = await club.beat(farmer, victim)
        seen.append(await club.rating(farmer))
    assert (seen[0], seen[2:]) == (1595, [1700] * 10)
    assert await club.leaders() == []
    told = await standing(club, farmer)
    assert (told.limits[room], len(told.limits)) == ("new_opponent", 10)
    assert (told.needs["link"].games, told.needs["link"].opponents) == (0, 3)


async def test_a_fourth_win_in_a_row_changes_neither_rating_until_the_other_wins(club):
    ada, bo, *_ = await club.regulars()
    await club.beat(bo, ada)
    for _ in range(3):
        assert await club.beat(ada, bo) not in (await standing(club, ada)).limits
    await club.ratings.apply(club.match(ada, bo)._replace(places=[1, 1]))
    before = [await club.rating(ada), await club.rating(bo)]
    room = await club.beat(ada, bo)
    assert [await club.rating(ada), await club.rating(bo)] == before
    assert (await standing(club, bo)).limits == {room: "same_opponent"}
    await club.beat(bo, ada)
    lower = await club.rating(ada)
    await club.beat(ada, bo)
    assert before[0] > lower < await club.rating(ada)


@pytest.mark.parametrize("victims", [1, 3, 8])
@pytest.mark.parametrize("throws", [False, True], ids=["always winning", "losing every fourth"])
async def test_a_farm_of_a_few_guests_gets_no_place(new_server, victims, throws):
    club = new_server
    farmer, *farm = await club.join(*["Guest"] * (victims + 1))
    for lap in range(12):
        for victim in farm:
            await (
                club.beat(victim, farmer) if throws and lap % 4 == 3 else club.beat(farmer, victim)
            )
            assert await club.rating(farmer) <= 1700
    assert await club.leaders() == []


async def test_a_farmer_who_then_loses_to_real_players_enters_below_them(new_server):
    club = new_server
    farmer, *farm = await club.join(*["Guest"] * 13)
    for victim in farm:
        await club.beat(farmer, victim)
    regulars = await club.regulars()
    for winner, loser in combinations(regulars, 2):
        await club.beat(winner, loser)
        await club.beat(loser, winner)
    for regular in regulars[:3]:
        await club.beat(regular, farmer)
    leaders = await club.leaders()
    assert (len(leaders), leaders.index(farmer) >= 3) == (6, True)


async def test_a_club_of_six_in_which_the_stronger_always_wins_is_ranked_in_order(new_server):
    members = await new_server.join(*"ABCDEF")
    for lap in range(2):
        for stronger, weaker in Random(lap).sample(list(combinations(members, 2)), 15):
            await new_server.beat(stronger, weaker)
    assert await new_server.leaders() == members


@pytest.mark.parametrize("size", [6, 30], ids=["a club", "a class"])
async def test_a_group_that_queues_all_at_once_has_places_after_twelve_rounds(new_server, size):
    club, random = new_server, Random(1)
    members = await club.join(*["Member"] * size)
    strength = {it: 1200 + 600 * number / size for number, it in enumerate(members)}
    for _ in range(12):
        waiting = {it: await seeker(club, it) for it in members}
        while waiting:
            for pair in pairs(waiting.values(), now=60_000):
                ids = [waiting.pop(it.subscriber.player.id).subscriber.player.id for it in pair]
                await club.beat(*sorted(ids, key=lambda it: -random.gauss(strength[it], 150)))
    leaders = await club.leaders()
    assert sorted(leaders) == sorted(members)
    top, bottom = leaders[: size // 2], leaders[size // 2 :]
    assert sum(map(strength.get, top)) > sum(map(strength.get, bottom))


async def seeker(club, player_id):
    known = await club.ratings.contender(player_id, club.game)
    return Seeker(Subscriber("", 0, Player(player_id, "")), 0, known.rating, known.last_opponents)


async def ranked_club(club):
    """Six players, the strongest first."""
    members = await club.join(*"ABCDEF")
    for stronger, weaker in [*combinations(members, 2)] * 3:
        await club.beat(stronger, weaker)
    return members


async def established_farm(club, farmer):
    """The farmer beats five guests who have beaten each other. Gives the last room."""
    return [await club.beat(farmer, it) for it in await club.regulars() * 3][-1]


async def test_a_farm_of_established_guests_stops_below_the_leader(new_server):
    club = new_server
    leader, second, *_ = await ranked_club(club)
    [farmer] = await club.join("Farmer")
    for _ in range(4):
        room = await established_farm(club, farmer)
    assert (await club.leaders())[0] == leader
    assert await club.rating(farmer) == await club.rating(leader) - 100
    assert (await standing(club, farmer)).limits[room] == "apart_from_leader"

    # A loss to a real player shows nothing. A win does.
    await club.beat(second, farmer)
    await established_farm(club, farmer)
    assert await club.rating(farmer) == await club.rating(leader) - 100
    await club.beat(farmer, second)
    await established_farm(club, farmer)
    assert await club.rating(farmer) > await club.rating(leader) - 100


async def test_a_second_club_has_places_at_once_and_no_ceiling_after_a_week(
    new_server, monkeypatch
):
    club = new_server
    first, second = await ranked_club(club), await ranked_club(club)
    assert sorted(await club.leaders()) == sorted(first + second)
    assert (before := await club.rating(second[0])) == await club.rating(first[0]) - 100
    rival, *_ = await club.regulars()
    await club.beat(second[0], rival)
    assert await club.rating(second[0]) == before
    monkeypatch.setattr(
        rating_records, "time", SimpleNamespace(time=lambda: time.time() + 8 * DAY_S)
    )
    await club.beat(second[0], rival)
    assert await club.rating(second[0]) > before


async def test_points_lost_to_new_guests_can_be_won_back_but_not_saved_up(new_server):
    club = new_server
    ada, *others = await club.join(*["Guest"] * 31)
    for other in others[:5]:
        await club.beat(other, ada)
    lowest = await club.rating(ada)
    for other in others[5:]:
        await club.beat(ada, other)
    assert lowest < 1300
    assert await club.rating(ada) == lowest + 200


async def test_a_place_from_release_1_stays(club):
    ada, bo = await club.join("Ada", "Bo")
    await club.guests.change(ada, lambda it: replace(it, skills={"link": Skill(1800, 80, 10, 9)}))
    for _ in range(2):
        await club.beat(bo, ada)
        assert await club.leaders() == [ada]


async def test_each_release_reads_the_others_mark_that_a_room_is_rated(club):
    ada, bo = await club.join("Ada", "Bo")
    ours = await club.store.get(f"rated:{await club.beat(ada, bo)}")
    ratings = [Rating(1595, True), Rating(1405, True)]
    assert msgspec.msgpack.decode(ours, type=list[Rating]) == ratings
    theirs = club.match(bo, ada)
    await club.store.put(f"rated:{theirs.room}", msgspec.msgpack.encode(ratings), 60)
    assert (await club.ratings.apply(theirs), await club.rating(ada)) == (ratings, 1595)


async def test_withheld_results_meet_the_limits_and_are_written_as_they_were_shown(club):
    farmer, *farm = await club.join(*["Guest"] * 4)
    matches = [club.match(farmer, victim) for victim in [farm[0]] * 4 + farm[1:]]
    shown = [await club.ratings.preview(match) for match in matches]
    assert [await club.ratings.preview(match) for match in matches] == shown
    assert (shown[3], shown[-1][0].value) == (shown[2], 1700)
    assert (await standing(club, farmer)).limits[matches[3].room] == "same_opponent"
    assert [await club.ratings.apply(match) for match in matches] == shown


async def test_a_preview_holds_though_the_opponent_is_hidden_before_the_write(club):
    farmer, *farm = await club.join(*["Guest"] * 4)
    for victim in farm:
        await club.beat(farmer, victim)
    regular, *_ = await club.regulars()
    shown = await club.ratings.preview(match := club.match(farmer, regular))
    await holds(club.store).change(regular, lambda _: Hold(["room"]))
    assert await club.ratings.apply(match) == shown
    await club.beat(farmer, regular)
    assert await club.rating(farmer) == shown[0].value > 1700


async def test_a_repeat_spends_the_allowance_that_a_crash_left_unspent_once(club, monkeypatch):
    farmer, *farm = await club.join(*["Guest"] * 6)
    match, swap = club.match(farmer, farm[0]), club.store.swap

    async def lose_the_answer(*changes):
        await swap(*changes)
        raise StoreError

    with monkeypatch.context() as patch:
        patch.setattr(club.store, "swap", lose_the_answer)
        with pytest.raises(StoreError):
            await club.ratings.apply(match)
    for _ in range(2):
        await club.ratings.apply(match)
    for victim in farm[1:]:
        await club.beat(farmer, victim)
    assert await club.rating(farmer) == 1700


async def test_a_regular_is_not_new_though_their_history_covers_under_a_week(club, monkeypatch):
    monkeypatch.setattr(rating_update, "HISTORY_LENGTH", 1)
    ada, bo = await club.join("Ada", "Bo")
    await club.beat(ada, bo)
    assert (await club.ratings.contender(ada, "link")).is_new
    monkeypatch.setattr(
        rating_records, "time", SimpleNamespace(time=lambda: time.time() + 8 * DAY_S)
    )
    await club.beat(bo, ada)
    assert not (await club.ratings.contender(ada, "link")).is_new


async def test_an_erased_opponent_still_counts_towards_a_place_but_not_by_id(club):
    [ada] = await club.join("Ada")
    await club.earn_places(ada)
    met = (await club.ratings.contender(ada, "link")).progress.opponents
    for opponent in met:
        await club.ratings.erase(opponent)
    await club.beat(ada, *await club.join("Bo"))
    assert not {*met} & {*(await club.ratings.contender(ada, "link")).progress.opponents}
    assert ada in await club.leaders()

"""Marking a cheat gives each victim their points back, once."""

import asyncio
import signal
import subprocess
import sys
from itertools import count

import pytest

from tests.support.interrupted import failing
from tilerace.fairplay.refunds import Refunds
from tilerace.operations import cheating
from tilerace.players import rating_update
from tilerace.store.interface import StoreError

KILLED_AFTER_ONE_REFUND = """
import os, signal
from tilerace.cli.main import main
from tilerace.players.ratings import Ratings

update_places, calls = Ratings.update_places, []

async def die_at_the_first_victim(self, player_id):
    calls.append(player_id)
    if len(calls) == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    await update_places(self, player_id)

Ratings.update_places = die_at_the_first_victim
main()
"""


async def cheat_and_victims(club):
    cheat, *victims = await club.join("Cheat", "Ada", "Bo")
    for victim in victims * 2:
        await club.beat(cheat, victim)
    return cheat, victims


async def assert_restored(club, victims):
    # Each refund is a whole number of points.
    assert [await club.rating(it) for it in victims] == [1500] * len(victims)


async def test_a_cheat_leaves_the_leaderboard_and_a_victim_climbs_it(club):
    cheat, ada, bo = await club.join("Cheat", "Ada", "Bo")
    await club.earn_places(cheat, ada, bo)
    await club.beat(ada, bo)
    before = await club.rating(ada)
    rooms = [await club.beat(cheat, ada) for _ in range(3)]
    lost = before - await club.rating(ada)
    assert await club.leaders() == [cheat, bo, ada]

    assert (await cheating.mark(club.store, cheat)).points >= lost
    assert (await club.ratings.profile(cheat)).games["link"].rank is None
    assert (await club.leaders(), await club.rating(ada)) == ([ada, bo], before)
    refunds = await Refunds(club.store).of(ada)
    assert (set(refunds), sum(refunds.values())) == (set(rooms), lost)

    await cheating.lift_mark(club.store, cheat)
    assert cheat in await club.leaders()
    assert await cheating.mark(club.store, cheat) == (0, 0)


async def test_points_won_from_the_cheat_are_set_against_the_refund(club):
    cheat, friend = await club.join("Cheat", "Friend")
    for _ in range(4):
        await club.beat(friend, cheat)
        await club.beat(cheat, friend)
    assert await club.rating(friend) < 1500
    await cheating.mark(club.store, cheat)
    await assert_restored(club, [friend])


async def test_a_victim_who_has_left_the_cheats_own_history_is_refunded(club, monkeypatch):
    monkeypatch.setattr(rating_update, "HISTORY_LENGTH", 2)
    cheat, *victims = await club.join(*["Guest"] * 5)
    for victim in victims:
        await club.beat(cheat, victim)
    assert (await cheating.mark(club.store, cheat)).victims == 4
    await assert_restored(club, victims)


async def test_two_operators_at_once_pay_once(club):
    cheat, victims = await cheat_and_victims(club)
    await asyncio.gather(*(cheating.mark(club.store, cheat) for _ in range(2)))
    await assert_restored(club, victims)


async def test_a_failure_at_any_write_is_mended_by_marking_again(club):
    for point in count():
        cheat, victims = await cheat_and_victims(club)
        try:
            await cheating.mark(failing(club.store, point), cheat)
            break
        except StoreError:
            await cheating.mark(club.store, cheat)
        await assert_restored(club, victims)
    assert point >= 12, "the mark, its place, and the points and place of each victim"


@pytest.mark.slow
async def test_a_command_that_is_killed_between_two_victims_is_run_again(club, store_options):
    cheat, victims = await cheat_and_victims(club)
    command = [
        sys.executable,
        "-c",
        KILLED_AFTER_ONE_REFUND,
        "admin",
        "mark",
        cheat,
        *store_options,
    ]
    killed = await asyncio.to_thread(subprocess.run, command, check=False)
    assert killed.returncode == -signal.SIGKILL
    paid, unpaid = sorted([await club.rating(it) for it in victims], reverse=True)
    assert paid == 1500 > unpaid
    assert await cheating.mark(club.store, cheat) == (1, 1500 - unpaid)
    await assert_restored(club, victims)

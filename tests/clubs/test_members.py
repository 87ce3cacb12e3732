"""Who may read, join and manage a club."""

import asyncio
import json

import pytest

from tests.support.clubs import terms
from tests.support.daily import Calendar
from tilerace.client import Refusal
from tilerace.operations.erasing import erase
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import DAY_S


async def test_a_private_club_is_read_by_its_people_and_its_code_alone(url, person):
    host = await (await person(url)).found("Ann", "Bo")
    ann, stranger = await person(url, host.club), await person(url, host.club)
    code = (await host.page())["invite"]
    assert await ann.code_of("use_club_key", key=await host.key_of("Ann")) is None
    page = await ann.page()
    assert (page["member"], page["host_key"], page["members"][1]["key"]) == (0, None, None)
    assert await ann.overview() == {"listed": [], "own": ["Class 4B"]}
    for rest in "", "/season.csv", "?invite=", "?invite=WRONG2":
        assert (await stranger.get(rest))[0] == 403
    assert (await stranger.ask("join", invite=code.lower()))["club"] == host.club
    assert (await stranger.get(f"?invite={code}"))[0] == 200
    assert (await ann.get("?season=2"))[0] == 404

    replaced = []
    for _ in range(2):
        await host.code_of("manage_club", ref="once", action={"kind": "replace_code"})
        replaced.append((await host.page())["invite"])
    assert code != replaced[0] == replaced[1]
    assert (await stranger.ask("join", invite=replaced[0]))["club"] == host.club
    assert (await stranger.get(f"?invite={code}"))[0] == 403
    assert (await stranger.ask("join", invite=code))["code"] == "no_such_room"
    assert await stranger.code_of("join_club", invite=code) == "not_invited"
    assert await ann.refusal("remove", member=1) == "not_host"
    assert (await ann.ask("create_event", club=host.club, terms=terms()))["code"] == "not_host"

    await host.manage("edit", settings={"name": "Class 4B", "listed": True, "open": False})
    assert await stranger.overview() == {"listed": ["Class 4B"], "own": []}
    assert (await stranger.page())["invite"] is None
    assert await stranger.code_of("join_club") == "entry_closed"
    await host.manage("delete")
    assert ((await host.get())[0], await host.overview()) == (404, {"listed": [], "own": []})


async def test_links_move_between_browsers_and_can_be_replaced(url, person):
    host = await (await person(url)).found("Ann", "Bo", "ann")
    first, second = await person(url, host.club), await person(url, host.club)
    key = await host.key_of("ann (2)")
    assert (await first.ask("use_club_key", club=host.club, key=key, peek=True))[
        "name"
    ] == "ann (2)"
    await first.code_of("use_club_key", key=key)
    await second.code_of("use_club_key", key=key)
    assert ((await first.get())[0], (await second.page())["member"]) == (403, 2)
    await second.code_of("use_club_key", key=await host.key_of("Bo"))
    assert [it["claimed"] for it in (await host.page())["members"]] == [False, True, False]
    await host.manage("reissue", member=2)
    for wrong in key, "host-x", "", "²-x":
        assert await first.code_of("use_club_key", key=wrong) == "bad_key"

    await first.code_of("use_club_key", key=(await host.page())["host_key"])
    for each in host, first:
        await each.code_of("manage_club", ref="1", action={"kind": "start_season"})
    assert len((await host.page())["seasons"]) == 3
    await first.manage("revoke_hosts")
    assert len((await host.page())["hosts"]) == 2
    await host.manage("revoke_hosts")
    assert await first.refusal("stop") == "not_host"


async def test_a_listed_club_filters_names_and_can_generate_them(url, person):
    host = await (await person(url)).found("Ann", listed=True)
    rude, reader = await person(url, host.club), await person(url, host.club)
    assert await rude.code_of("join_club", name="fuck you") is None

    async def names(of):
        return [it["name"] for it in (await of.page())["members"]]

    assert await names(host) == ["Ann", "fuck you"]
    assert b"fuck" not in (await reader.get())[1]
    await host.manage(
        "edit", settings={"name": "fuck this", "listed": True, "generated_names": True}
    )
    assert ((await reader.get())[0], (await reader.overview())["listed"]) == (403, [])
    await reader.code_of("join_club", name="Mine")
    ann, *generated = await names(host)
    assert (ann, len({*generated} - {"fuck you", "Mine"})) == ("Ann", 2)
    assert (await host.host()).state.terms.generated_names
    await rude.code_of("leave_club")
    assert await names(host) == ["Ann", generated[1]]


async def test_a_class_joins_at_once_through_two_nodes_and_limits_lose_nothing(start_node, person):
    urls = [(await start_node())[1] for _ in range(2)]
    host = await (await person(urls[0])).found()
    code = (await host.page())["invite"]
    pupils = [await person(urls[number % 2], host.club) for number in range(20)]
    codes = await asyncio.gather(*(it.code_of("join_club", invite=code) for it in pupils))
    assert codes == [None] * 20
    add = {"kind": "add", "names": ["Ann"] * 64}
    for ref in "aabcd":
        assert await host.code_of("manage_club", ref=ref, action=add) is None
    assert await host.code_of("manage_club", action=add) == "club_full"
    assert await host.refusal("add", names=["Bo", " "]) == "bad_name"
    assert len({it["name"] for it in (await host.page())["members"]}) == 20 + 4 * 64
    again = [await host.ask("create_club", ref="x", settings={"name": "B"}) for _ in range(2)]
    assert (again[0], (await host.overview())["own"]) == (again[1], ["Class 4B", "B"])


async def test_a_club_in_use_renews_its_code_results_and_lists(start_node, person, redis):
    _, url = await start_node(wall_clock=(calendar := Calendar()))
    host = await (await person(url)).found("Ann", "Bo")
    await host.host()
    await host.decide("Ann", "Bo")
    page = await host.page(lambda page: page["season"]["lines"])
    keys = [*redis.client.keys("*club*}:*"), *redis.client.keys("*}:clubs")]
    keys.append(f"tilerace:invite:{page['invite']}")
    for key in keys:
        redis.client.expire(key, 1000)
    calendar.skip(31)
    await host.manage("add", names=["Cy"])
    assert [redis.client.ttl(key) > 729 * DAY_S for key in keys] == [True] * 4
    assert json.loads((await host.get())[1])["season"] == page["season"]


async def test_a_club_keeps_no_id_of_an_erased_host(start_node, person):
    node, url = await start_node()
    host = await (await person(url)).found("Ann")
    await erase(node.runtime.store, host.id, RoomConfig())
    assert host.id not in repr(await node.clubs.require(host.club))


async def test_the_python_client_refuses_a_clubs_invite(url, person, connect):
    host = await (await person(url)).found()
    client = await connect(url)
    with pytest.raises(Refusal, match="a club's"):
        await client.join(f"{url}/join/{(await host.page())['invite']}")

"""What a chat app is shown of a link."""

import struct
from dataclasses import replace

import pytest

from tests.conftest import SHORT_WAITS
from tests.sharing.conftest import HOSTILE, Head, edit, fetch, tags_of
from tests.support.clubs import Person
from tests.support.daily import Calendar, try_daily
from tests.support.hosting import hosted, until
from tests.support.matches import eventually, finished, start
from tests.support.sockets import wire
from tilerace.gateway.limits import Limits
from tilerace.process.job_pool import JobPool
from tilerace.sharing import previews
from tilerace.sharing.previews import Preview
from tilerace.sharing.tags import PICTURES, head_tags
from tilerace_engine import Link, Settings


@pytest.fixture(autouse=True)
def nothing_is_cached(monkeypatch):
    monkeypatch.setattr(previews, "_KEPT", 0)


async def test_a_room_shows_its_game_from_lobby_to_replay_and_never_a_name_or_its_invite(
    run_node, connect
):
    async with run_node() as (node, url), wire(url) as ada:
        bo = await connect(url, name="Bo Private")
        created = await ada.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        room, invite = created["room"]["id"], created["invite"]
        await ada.ask("configure", "room", settings={"rules": {"game": "match3"}})
        await bo.join(f"{url}/join/{invite}")
        invited = await tags_of(f"{url}/join/{invite.lower()}).")
        assert invited["og:title"] == "Join a Match-3 race"
        assert "og:url" not in invited
        watched = await tags_of(f"{url}/room/{room}?invite={invite}")
        assert watched["og:title"] == "A Match-3 race"
        assert watched["og:url"] == f"{url}/room/{room}"
        assert watched["og:image"] == f"{url}/preview-race-match3.png"
        assert watched["twitter:card"] == "summary_large_image"
        assert await tags_of(f"{url}/replay/{room}") == await tags_of(f"{url}/")

        await ada.send("ready")
        await bo.ready()
        await bo.until(lambda: bo.racing)
        await bo.resign()
        await finished(bo)
        await ada.send("leave")
        await bo.leave()
        await eventually(lambda: not node.rooms.running)
        assert await tags_of(f"{url}/room/{room}") == watched
        replay = await tags_of(f"{url}/replay/{room}/analysis")
        assert replay["og:title"] == "Replay of a Match-3 race"
        assert not [it for it in ("Private", invite) if it in str([invited, watched, replay])]
        assert room not in str(invited)


async def test_a_withheld_result_and_a_secret_board_have_no_replay_to_show(start_node, connect):
    rooms = replace(SHORT_WAITS.rooms, longest_result_ms=10**8)
    _, url = await start_node(rooms=rooms, wall_clock=Calendar())
    ada, bo, cy = [await connect(url) for _ in range(3)]
    await start(ada, bo, Settings(Link()), delay_s=120)
    in_play = await tags_of(f"{url}/room/{ada.room.id}")
    await bo.resign()
    await finished(ada)
    assert await tags_of(f"{url}/room/{ada.room.id}") == in_play
    for room in ada.room, await try_daily(url, cy, 1):
        assert await tags_of(f"{url}/replay/{room.id}") == await tags_of(f"{url}/")


async def test_a_tournament_shows_its_hosts_latest_words_as_text_on_any_node(start_node, connect):
    (node, url), (_, other) = await start_node(), await start_node()
    _, cup = await hosted(connect, url, "swiss", ["Ada Private", "edit"])
    plain = await fetch(f"{other}/event/{cup.id}")
    assert Head(plain.body).tags["og:title"] == "Cup"
    await edit(cup, name=HOSTILE, description=f"1\n{HOSTILE}")
    await cup.manage("rename", entrant=1, name="edited")
    for address in url, other:
        for path in f"/event/{cup.id}/standings", f"/join/{cup.you.invite}":
            reply = await fetch(address + path, If_None_Match=plain.headers["ETag"])
            head = Head(reply.body)
            assert head.elements.count("script") == 1
            assert head.tags["og:title"] == head.tags["title"] == HOSTILE
            assert head.tags["og:description"] == f"1 {HOSTILE}"
            assert not [it for it in (b"Private", cup.you.invite.encode()) if it in reply.body]
    await cup.manage("delete")
    await eventually(lambda: not node.tournaments.running)
    assert await tags_of(f"{url}/event/{cup.id}") == await tags_of(f"{url}/")


async def test_a_club_shows_its_name_only_while_it_is_listed(url, connect):
    host = await Person(url, await connect(url)).found("Ada Private", name=HOSTILE[:40])
    links = f"{url}/club/{host.club}", f"{url}/join/{(await host.page())['invite']}"
    for listed, title in (True, HOSTILE[:40].strip()), (False, "A tilerace club"):
        await host.manage("edit", settings={"name": HOSTILE[:40], "listed": listed})
        for link in links:
            tags = await tags_of(link)
            assert (tags["og:title"], tags["og:image"]) == (title, f"{url}/preview-club.png")
            assert "Private" not in str(tags)
            assert ("<script>" in str(tags)) == listed


async def test_a_closed_tournament_keeps_its_preview(start_node, connect):
    node, url = await start_node(events=replace(SHORT_WAITS.events, correctable_s=0))
    host, cup = await hosted(connect, url, "swiss", ["Ada", "Bo"])
    await edit(cup, name="Last Cup")
    await cup.manage("start")
    live = await tags_of(cup.link)
    await until(host, lambda: cup.state.phase == "running")
    await cup.manage("end")
    await eventually(lambda: not node.tournaments.running)
    assert await tags_of(cup.link) == live
    assert live["og:title"] == "Last Cup"


async def test_only_a_long_log_of_another_node_is_left_to_the_job_process(
    start_node, connect, monkeypatch
):
    (_, owners_url), (_, url) = await start_node(), await start_node()
    _, cup = await hosted(connect, owners_url, "swiss")
    jobs, run = [], JobPool.run
    monkeypatch.setattr(JobPool, "run", lambda self, job: jobs.append(job) or run(self, job))
    for longest, name in (1000, "Short"), (0, "Long"):
        monkeypatch.setattr(previews, "_SHORT_LOG", longest)
        await edit(cup, name=name)
        assert (await tags_of(cup.link))["og:title"] == name
        assert (await tags_of(f"{url}/event/{cup.id}"))["og:title"] == name
        assert len(jobs) == (name == "Long")


async def test_a_host_header_reaches_only_its_sender_and_a_public_url_overrules_it(start_node, url):
    own = await fetch(f"{url}/", Host="race.test:81", X_Forwarded_Proto="https")
    assert Head(own.body).tags["og:image"] == "https://race.test:81/preview-site.png"
    assert "private" in own.headers.get_all("Cache-Control")
    assert (await fetch(f"{url}/", If_None_Match=own.headers["ETag"])).status == 200
    assert (await tags_of(f"{url}/", Host='a"><b>'))["og:image"] == "/preview-site.png"
    _, public = await start_node(public_url="https://race.example")
    tags = await tags_of(f"{public}/", Host="race.test")
    assert tags["og:image"] == "https://race.example/preview-site.png"


async def test_previews_cannot_be_used_to_guess_invites_nor_to_stop_a_network_joining(
    start_node, connect
):
    _, url = await start_node(limits=Limits(wrong_invites_per_address=2))
    ada, bo = await connect(url), await connect(url)
    await ada.create(Settings(Link()))
    asked = [ada.invite_link] * 3 + [f"{url}/join/000000"] * 2 + [ada.invite_link]
    titles = [(await tags_of(it))["og:title"] for it in asked]
    assert titles == ["Join a Link race"] * 3 + ["tilerace"] * 3
    await bo.join(ada.invite_link)
    assert bo.room.id == ada.room.id


async def test_the_page_is_served_while_the_store_is_down(start_redis, start_server):
    redis = start_redis()
    server = start_server("--redis", redis.url)
    redis.freeze()
    for path in "join/ABCDEF", *(f"{kind}/{'a' * 16}" for kind in ("room", "event", "replay")):
        assert (await tags_of(f"{server.url}/{path}"))["og:title"] == "tilerace"


async def test_each_kind_and_game_has_its_words_and_a_picture_of_the_stated_size(url):
    for kind, game in PICTURES:
        heads = [
            Head(head_tags(Preview(kind, game), url, None, language).encode()).tags
            for language in ("fr, en;q=0.8, zh;q=0.5", "zh-CN,en", "de, zh-TW;q=0.9")
        ]
        assert [it["og:description"].isascii() for it in heads] == [True, False, False]
        assert len({it["og:description"] for it in heads}) == 3
        picture = await fetch(heads[0]["og:image"])
        assert picture.headers["Content-Type"] == "image/png"
        assert struct.unpack(">II", picture.body[16:24]) == (1200, 630)


def test_a_set_start_comes_before_the_description():
    preview = Preview("tournament", "link", "Cup", "For all.", starts_at=1_800_000_000)
    tags = Head(head_tags(preview, "", "/event/a", "").encode()).tags
    assert tags["og:description"] == "Starts 2027-01-15 08:00 UTC. For all."

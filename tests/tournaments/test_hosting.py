import asyncio
import csv
import io
from dataclasses import replace
from typing import get_args
from urllib.request import urlopen

import pytest

from tests.conftest import SHORT_WAITS
from tests.support.matches import finished, json_at
from tests.support.sockets import wire
from tests.tournaments.conftest import ONE_PAIR, beat, go_to_match
from tilerace.client import Refusal
from tilerace.protocol.actions import Action
from tilerace_engine import Link

TERMS = {"name": "Cup", "rules": {"game": "link"}, "format": {"kind": "swiss"}}
FIELDS = {
    "terms": TERMS, "names": ["A"], "count": 1, "text": "Hi", "entrant": 0, "to": 0, "name": "A",
    "match": "W1-1", "seconds": 5, "winner": 0, "result": {"winner": 0},
}  # fmt: skip


async def refused(request):
    with pytest.raises(Refusal) as refusal:
        await request
    return refusal.value.code


async def test_only_a_host_may_do_any_of_a_hosts_actions(hosted):
    cup = await hosted()
    [ada] = await cup.enter("Ada")
    for action in get_args(Action):
        fields = {name: FIELDS[name] for name in action.__struct_fields__ if name in FIELDS}
        assert await refused(ada.event.manage(action.__struct_config__.tag, **fields)) == "not_host"
    assert await refused(ada.event.personal_links()) == "not_host"
    assert (ada.event.you.invite, ada.event.you.host_key) == (None, None)
    assert await cup.rows("log") == []


async def test_the_role_is_shared_by_a_link_which_cannot_shut_the_founder_out(hosted, connect):
    cup = await hosted()
    link = f"{cup.event.link}#{cup.event.you.host_key}"
    ada, bo = await connect(cup.url, name="Ada"), await connect(cup.url, name="Bo")
    await ada.join(link)
    await bo.join(link)
    await ada.event.manage("revoke_hosts")
    assert await refused(bo.event.manage("announce", text="Hi")) == "not_host"
    assert await refused(bo.join(link)) == "bad_key"
    await cup.manage("announce", text=" Lunch\nat  one ")
    [line, *_] = await cup.rows("log", lambda _: cup.event.state.announcement)
    assert (line.by, line.text, cup.event.state.announcement) == ("Host", *["Lunch at one"] * 2)


async def test_a_personal_link_moves_its_entrant_to_another_guest_until_it_is_reissued(
    hosted, connect
):
    cup = await hosted(open=False)
    await cup.event.add(["郑伟", "Bo", "bo"])
    links = await cup.event.personal_links()
    assert list(links) == ["郑伟", "Bo", "bo (2)"]
    phone, laptop = await connect(cup.url), await connect(cup.url)
    assert await refused(phone.join(cup.event.invite_link)) == "entry_closed"
    await phone.join(links["郑伟"])
    assert await refused(phone.join(links["Bo"])) == "already_entered"
    await laptop.join(links["郑伟"])
    await phone.until(lambda: phone.event.you.entrant is None)
    await cup.manage("reissue", entrant=0)
    await laptop.until(lambda: laptop.event.you.entrant is None)
    assert await refused(phone.join(links["郑伟"])) == "bad_key"
    await phone.join((await cup.event.personal_links())["郑伟"])
    assert phone.event.you.entrant.checked_in


async def test_a_substitute_gets_the_seat_of_a_live_match(hosted, connect):
    cup = await hosted(rules=Link())
    ada, bo = await cup.enter("Ada", "Bo")
    await cup.manage("start")
    await asyncio.gather(go_to_match(ada), go_to_match(bo))
    await cup.manage("substitute", entrant=1, name="Cy")
    cy = await connect(cup.url)
    await cy.join((await cup.event.personal_links())["Cy"])
    await ada.until(lambda: ada.room.id not in (ada.event.room_link or ada.room.id))
    await beat(cy, ada)
    assert await cup.ranking() == [(1, "Cy"), (2, "Ada")]


async def test_only_a_public_tournament_is_listed_and_takes_entrants_without_its_invite(
    hosted, connect
):
    private, public = await hosted(), await hosted(public=True)
    ada = await connect(private.url)
    await ada.join(private.event.link)
    assert await refused(ada.event.sign_up()) == "not_invited"
    await ada.join(public.event.link)
    await ada.event.sign_up("Ada")
    listed = (await json_at(f"{public.url}/api/events"))["events"]
    assert [(event["id"], event["entrants"]) for event in listed] == [(public.event.id, 1)]


async def test_a_correction_shows_what_it_undoes_and_cancels_the_match_in_play(hosted):
    cup = await hosted(rules=Link())
    ada, bo, cy, di = await cup.enter("Ada", "Bo", "Cy", "Di")
    await cup.manage("start")
    await beat(ada, di)
    await beat(bo, cy)
    await asyncio.gather(go_to_match(ada), go_to_match(bo))
    first, _, final = await cup.rows("winners")
    correction = {"match": first.key, "result": {"winner": 1, "games": [0, 1]}}
    async with wire(cup.url, token=cup.host.token) as host:
        await host.ask("follow_event", "you", event=cup.event.id)
        preview = await host.ask("preview_correction", "correction", **correction)
        assert (preview["undone"], preview["matches"][0]["key"]) == (1, final.key)
        assert await host.refusal("preview_correction", match="nope") == "not_now"
    await ada.until(lambda: ada.racing)
    await cup.manage("correct", **correction)
    assert (await finished(ada)).result.outcome == "void"
    await bo.until(lambda: ada.room.id not in (bo.event.room_link or ada.room.id))
    await beat(di, bo)
    assert (await cup.ranking())[:2] == [(1, "Di"), (2, "Bo")]

    await cup.manage("replay", match=final.key)
    await beat(bo, di)
    await cup.rows("standings", lambda rows: rows[0].name == "Bo")


async def test_the_host_changes_the_entrants_and_every_change_is_in_the_log(hosted, connect):
    cup = await hosted("swiss", rounds=2, wait_s=600)
    await cup.event.add(["Ada", "Bo", "Cy", "Di", "Ed"])
    await cup.manage("withdraw", entrant=4)
    await cup.manage("reorder", entrant=3, to=0)
    await cup.manage("start")
    matches = await cup.rows("live", lambda rows: len(rows) == 2)
    assert [[side.name for side in row.sides] for row in matches] == [["Di", "Bo"], ["Ada", "Cy"]]
    await cup.manage("rename", entrant=0, name="Ada L")
    await cup.manage("substitute", entrant=2, name="Fay")
    await cup.rows("live", lambda rows: [it.name for it in rows[1].sides] == ["Ada L", "Fay"])
    await cup.event.add(["Gus"])
    await cup.manage("disqualify", entrant=3)
    assert await refused(cup.manage("reorder", entrant=0, to=0)) == "not_now"
    assert await refused(cup.manage("edit", terms=TERMS)) == "not_now"
    assert await refused(cup.manage("rename", entrant=0, name=" ")) == "bad_name"
    await cup.manage("end")
    assert await refused(cup.manage("replay", match=matches[0].key)) == "not_now"
    assert (await cup.ranking())[::4] == [(1, "Bo"), (None, "Di")]
    assert await cup.log(10) == [
        ("add", "Ada", "Bo", "Cy"), ("withdraw", "Ed"), ("reorder", "Di"), ("start",), ("started",),
        ("rename", "Ada", "Ada L"), ("substitute", "Cy", "Fay"), ("add", "Gus"),
        ("disqualify", "Di"), ("end",),
    ]  # fmt: skip


async def test_an_action_that_is_sent_twice_is_done_once(url):
    async with wire(url) as host:
        found = await host.ask("create_event", "event_found", terms=TERMS)
        await host.ask("follow_event", "you", event=found["event"])
        for _ in range(2):
            await host.ask("manage", "managed", ref="a", action={"kind": "add", "names": ["Ada"]})
        assert len((await host.ask("list_links", "links"))["links"]) == 1
        assert await host.refusal("manage", ref="b", action={"kind": "start"}) == "cannot_start"
        key = (await host.ask("follow_event", "you", event=found["event"]))["host_key"]
    async with wire(url) as other:
        await other.ask("follow_event", "you", event=found["event"])
        await other.ask("use_key", "you", key=key)
        await other.ask("manage", "managed", ref="a", action={"kind": "add", "names": ["Bo"]})
        assert len((await other.ask("list_links", "links"))["links"]) == 2


async def test_five_thousand_entrants_fit_and_one_more_does_not(hosted):
    cup = await hosted("double", wait_s=600)
    await cup.event.add([f"选手选手选手选手{number}" for number in range(5000)])
    assert await refused(cup.event.add(["One more"])) == "event_full"
    assert len(await cup.event.personal_links()) == 5000
    await cup.manage("start")
    rows = await cup.rows("losers", lambda rows: rows and cup.event.state.views)
    assert (len(rows), cup.event.state.views[:2]) == (510, ["winners:1", "winners:2"])


async def test_an_operator_can_ask_for_a_key_and_limit_the_number_of_tournaments(
    start_node, connect
):
    _, url = await start_node(events=replace(SHORT_WAITS.events, hosting_key="sesame", events=1))
    host = await connect(url)
    assert await refused(host.host_event("Cup", ONE_PAIR, "swiss")) == "bad_key"
    await host.host_event("Cup", ONE_PAIR, "swiss", hosting_key="sesame")
    again = host.host_event("Cup", ONE_PAIR, "swiss", hosting_key="sesame")
    assert await refused(again) == "server_full"


async def test_a_plan_gives_the_rounds_and_a_format_that_fits(url):
    async with wire(url) as host:
        plan = await host.ask("plan_event", "event_plan", terms=TERMS, entrants=32, minutes=5)
        assert (plan["estimate"]["rounds"], plan["suggestion"]["kind"]) == (5, "arena")
        terms = TERMS | {"format": {"kind": "round-robin"}}
        plan = await host.ask("plan_event", "event_plan", terms=terms, entrants=33)
        assert plan["estimate"] is None
        terms = TERMS | {"format": {"kind": "groups", "groups": 157}}
        plan = await host.ask("plan_event", "event_plan", terms=terms, entrants=5000)
        assert plan["estimate"] is None


async def test_the_planned_rounds_say_which_seeds_meet(url):
    async with wire(url) as host:
        plan = await host.ask(
            "plan_rounds", "planned_rounds", format={"kind": "single"}, entrants=3
        )
        assert plan["rounds"] == [[[1, None], [2, 3]], [[1, 2]]]
        for kind, entrants, code in [
            ("arena", 8, "bad_settings"),
            ("round-robin", 33, "bad_settings"),
            ("swiss", 129, "bad_message"),
        ]:
            asked = {"format": {"kind": kind}, "entrants": entrants}
            assert await host.refusal("plan_rounds", **asked) == code


async def test_no_group_is_split_between_two_pages(hosted):
    cup = await hosted("groups", groups=40)
    await cup.event.add([f"Entrant {number}" for number in range(120)])
    await cup.manage("start")
    first = await cup.rows("groups", lambda rows: rows)
    await cup.event.look("groups", 1)
    assert [row.group for row in (*first, *cup.event.rows)] == sorted([*range(1, 41)] * 3)
    assert len(first) == 99


async def test_results_open_in_a_spreadsheet_with_every_name_as_text(hosted):
    cup = await hosted()
    await cup.event.add(["郑伟", "=1+1", 'Lee, "Bo"', "@SUM(A1)"])
    await cup.manage("start")
    [first, _] = await cup.rows("live", lambda rows: rows)
    await cup.manage("forfeit", match=first.key, winner=1)

    def sheet(name):
        with urlopen(f"{cup.url}/api/events/{cup.event.id}/{name}.csv") as response:
            body = response.read()
        assert body.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))

    names = {row["name"] for row in await asyncio.to_thread(sheet, "standings")}
    assert names == {"郑伟", "'=1+1", 'Lee, "Bo"', "'@SUM(A1)"}
    match = (await asyncio.to_thread(sheet, "matches"))[0]
    assert (match["first"], match["winner"], match["forfeit"]) == ("郑伟", "'@SUM(A1)", "yes")


async def test_a_large_list_is_uploaded_in_pieces_and_read_with_a_choice_of_column(url):
    lines = "".join(f"{n},郑伟{n},{'备注' * 40}\r\n" for n in range(4000))
    async with wire(url) as host:
        assert await host.refusal("read_roster") == "out_of_place"
        await host.upload(f"学号,姓名,备注\r\n{lines}".encode("gb18030"))
        roster = (await host.ask("read_roster", "roster"))["roster"]
        assert (len(roster["names"]), roster["names"][7]) == (4000, "郑伟7")
        assert (await host.ask("read_roster", "roster", column=0))["roster"]["names"][7] == "7"
        await host.upload(b"%PDF-1.7 and so on")
        assert (await host.ask("read_roster", "roster_refused"))["code"] == "pdf"

        assert await host.refusal("upload", offset=5, data=b"x") == "out_of_order"
        await host.upload(bytes(6 << 20))
        assert (await host.ask("read_roster", "roster_refused"))["code"] == "too_large"
        assert await host.refusal("upload", offset=6 << 20, data=b"x") == "too_large"
        await host.send("upload", offset=0, data=bytes(9000))
        assert await host.close_code() == 1009

"""The generated schema and types are current, and the schema describes what really travels."""

import asyncio
import json
from base64 import b64encode
from typing import get_args

import msgpack
import pytest
from jsonschema import Draft202012Validator
from websockets.asyncio.client import ClientConnection

from scripts.generate_protocol import SCHEMA_FILE, TYPES_FILE, schema_text, types_text
from tests.support.accounts import Page
from tests.support.hosting import entered, hosted, join_next_match, resign_next, until
from tests.support.matches import finished, json_at, play, start
from tests.support.sockets import wire
from tilerace.operations.notices import post_notice
from tilerace.protocol.messages import Message
from tilerace_engine import Match3, Settings

STALE = "is stale: run `python scripts/generate_protocol.py`, after `npm ci` in client_web"
SCHEMA = json.loads(SCHEMA_FILE.read_bytes())


def problems(value, definition):
    validator = Draft202012Validator({"$ref": f"#/$defs/{definition}", "$defs": SCHEMA["$defs"]})
    return [error.message for error in validator.iter_errors(value)]


@pytest.fixture
def frames(monkeypatch):
    """Every frame that this test's sockets send and receive, by the name of its definition."""
    seen = {"Request": [], "Message": []}
    send, receive = ClientConnection.send, ClientConnection.recv

    def keep(direction, frame):
        text = json.dumps(msgpack.unpackb(frame), default=lambda data: b64encode(data).decode())
        seen[direction].append(json.loads(text))

    async def sending(socket, frame):
        keep("Request", frame)
        await send(socket, frame)

    async def receiving(socket, **options):
        keep("Message", frame := await receive(socket, **options))
        return frame

    monkeypatch.setattr(ClientConnection, "send", sending)
    monkeypatch.setattr(ClientConnection, "recv", receiving)
    return seen


def test_the_schema_is_current():
    is_current = SCHEMA_FILE.read_text("utf-8") == schema_text()
    assert is_current, f"{SCHEMA_FILE.name} {STALE}"


def test_the_web_clients_types_are_current():
    is_current = TYPES_FILE.read_text("utf-8") == types_text(schema_text())
    assert is_current, f"{TYPES_FILE.name} {STALE}"


def test_the_schema_is_valid_json_schema():
    assert not list(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(SCHEMA))


@pytest.mark.parametrize(
    ("value", "definition", "is_valid"),
    [
        ({"type": "create", "settings": {"rules": {"game": "link"}}}, "Request", True),
        ({"type": "create", "settings": {"rules": {"game": "link", "x": 1}}}, "Request", False),
        ({"type": "move", "game": 0, "n": 0, "tiles": [1]}, "Request", False),
        ({"type": "pong", "nonce": 1}, "Request", False),
        ({"type": "error", "code": "oops", "message": ""}, "Message", False),
        ({"public": True}, "AccessInput", True),
        ({"public": True}, "Access", False),
        ({"public": True, "delay_s": 0, "locked": False, "later": 1}, "Access", True),
        ({"game": "link"}, "Link", False),
        ({"kind": "shuffle"}, "Step", True),
    ],
)
def test_each_direction_has_its_own_required_and_unknown_fields(value, definition, is_valid):
    assert (not problems(value, definition)) == is_valid


async def play_a_match(url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3(), hints=1, paced=False), "seed", public=True)
    replies = {"LiveMatches": await json_at(f"{url}/api/live")}
    await play(ada, 2)
    await ada.resign()
    room = await finished(ada)
    return replies | {
        "Replay": await json_at(f"{url}/api/replays/{room.id}"),
        "ReplayPlayback": await json_at(f"{url}/api/replays/{room.id}/playback"),
        "MatchAnalysis": await json_at(f"{url}/api/replays/{room.id}/analysis"),
        "Profile": await json_at(f"{url}/api/players/{room.host}"),
        "OwnStanding": await json_at(f"{url}/api/standing", ada.token),
        "OwnReport": await json_at(f"{url}/api/replays/{room.id}/report", ada.token),
        "Leaderboard": await json_at(f"{url}/api/leaderboards/link"),
    }


async def play_a_large_race(url, connect):
    host, ada = await connect(url), await connect(url)
    await host.create(Settings(Match3(), seats=9), watch=True)
    await ada.join(host.invite_link)
    await host.start()
    await ada.until(lambda: ada.place)
    await host.stop()


async def play_a_tournament(url, connect):
    host, event = await hosted(connect, url, "single", ["Cy", "Di"], public=True)
    cy, di = await entered(connect, url, event, "Cy", "Di")
    await event.manage("start")
    await asyncio.gather(join_next_match(cy), resign_next(di))
    await until(host, lambda: event.state.phase == "finished")
    async with wire(url, token=host.token) as socket:
        for view in event.state.views:
            await socket.ask("follow_event", "event", event=event.state.id, view=view)
        await socket.ask("preview_correction", "correction", match=di.event.you.last.key)
        await event.manage("disqualify", entrant=1)
        reinstate = {"kind": "reinstate", "entrant": 1}
        await socket.ask("preview_action", "action_preview", action=reinstate)
    return {
        "TournamentResults": await json_at(f"{url}/api/events/{event.state.id}"),
        "TournamentEvidence": await json_at(
            f"{url}/api/events/{event.state.id}/evidence", host.token
        ),
        "ListedTournaments": await json_at(f"{url}/api/events"),
    }


async def send_other_requests(url, replay, store):
    async with wire(url) as socket:
        terms = {"name": "Cup", "rules": {"game": "link"}, "format": {"kind": "round-robin"}}
        await socket.ask("plan_event", "event_plan", terms=terms, entrants=5)
        await socket.ask("plan_rounds", "planned_rounds", format=terms["format"], entrants=5)
        for file, request, answer in [
            (json.dumps(replay).encode(), "open_replay", "replay_opened"),
            (b"{", "open_replay", "replay_refused"),
            (b"Ann\nAnn\nBo", "read_roster", "roster"),
            (b"%PDF-1.7", "read_roster", "roster_refused"),
        ]:
            await socket.upload(file)
            await socket.ask(request, answer)
        settings = {"name": "Club", "listed": True}
        club = (await socket.ask("create_club", "club_found", ref="1", settings=settings))["club"]
        await socket.ask("join_club", "club_done", club=club)
        await socket.ask("ping", "pong")
        await post_notice(store, "Hello", minutes=1)
        await socket.next("notice")
        await socket.ask("share_guest", "guest_key")
        await socket.ask("resign", "error", game=0)
        await socket.ask("seek", "seeking", game="link")
        settings = {"rules": {"game": "link"}, "hints": 1}
        await socket.ask("create", "snapshot", settings=settings)
        await socket.ask("fit", "pulse", cramped=True)
        await socket.send("add_bot", level=1)
        await socket.ask("ready", "started")
        await socket.ask("hint", "hint", game=0)
        await socket.ask("emote", "emoted", emote="wow")
        await socket.ask("move", "refused", game=0, n=0, tiles=[0, 0])
        await socket.ask("list_seats", "seats")
        key = (await socket.ask("share_stream", "stream_key"))["key"]
        await socket.ask("play_daily", "started", game="link")
    own = f"{url}/api/players/{socket.welcome['player']['id']}"
    page = Page(url, socket.welcome["token"])
    return {
        "SessionToken": (await page.ask("POST", "session")).body,
        "Challenge": (await page.ask("POST", "account/sign-in/challenge")).body,
        "OwnAccount": await page.account(),
        "OwnTournaments": (await page.ask("GET", "account/events")).body,
        "Stream": await json_at(f"{url}/api/streams/{key}"),
        "DailyBoard": await json_at(f"{url}/api/daily/link"),
        "DailyBoards": await json_at(f"{url}/api/daily"),
        "HistoryPage": await json_at(f"{own}/matches"),
        "Rivalries": await json_at(f"{own}/rivals"),
        "ClubOverview": await json_at(f"{url}/api/clubs"),
        "ClubPage": await json_at(f"{url}/api/clubs/{club}"),
        "SoloProgress": await json_at(f"{url}/api/solo"),
        "RecordingOffer": await json_at(f"{url}/api/recordings/link"),
    }


async def test_real_frames_and_route_replies_match_the_schema(start_node, connect, frames):
    node, url = await start_node()
    replies = await play_a_match(url, connect) | await play_a_tournament(url, connect)
    await play_a_large_race(url, connect)
    replies |= await send_other_requests(url, replies["Replay"], node.runtime.store)
    values = [(value, name) for name, values in frames.items() for value in values]
    values += [(value, name) for name, value in replies.items()]
    assert [problem for value, name in values for problem in problems(value, name)] == []

    routes = {it["$ref"].removeprefix("#/$defs/") for it in SCHEMA["$defs"]["RouteReply"]["anyOf"]}
    assert set(replies) >= routes
    types = {kind.__struct_config__.tag for kind in get_args(Message)}
    unseen = types - {message["type"] for message in frames["Message"]}
    assert unseen <= {"clock", "key_holder", "matched", "paused"}

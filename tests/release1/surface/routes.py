"""The routes and metrics of a node on the recorded store, and how it closes a bad socket."""

import asyncio
import json
from contextlib import closing
from http.client import HTTPConnection

from prometheus_client.parser import text_string_to_metric_families

from benchmarks.support.rig import PATIENCE_S
from tests.release1.surface import json_fields
from tests.support.sockets import UPGRADE, wire

_PATHS = """/ /join/{invite} /room/{room} /replay/{replay} /ghost/{replay}/0/0 /player/{guest}
    /event/{event} /me /stream/{stream} /missing /healthz /metrics /api/missing
    /api/replays/{replay} /api/replays/{replay}/playback /api/replays/{room}
    /api/live /api/streams/{stream} /api/streams/missing /api/leaderboards/link
    /api/leaderboards/missing /api/players/{guest} /api/players/missing /api/events
    /api/events/{event} /api/events/{event}/standings.csv /api/events/{event}/matches.csv
    /api/events/missing""".split()
_HEADERS = """Allow Cache-Control Content-Disposition Content-Encoding Referrer-Policy Vary
    X-Content-Type-Options""".split()


async def describe(server, ids):
    pairs = []
    for name, frame in ("a text frame", "text"), ("a frame over 8 KB", bytes(8193)):
        async with wire(server.url) as socket:
            pairs.append(("an unknown request", await socket.refusal("unknown")))
            await socket.socket.send(frame)
            pairs.append((name, f"closes with {await socket.close_code()}"))
    # The lists of live matches and of tournaments are filled a moment after a node starts.
    async with asyncio.timeout(PATIENCE_S):
        # A rated match is listed once its spectators can see it begin.
        wanted = {"/api/live": b'"rated":true', "/api/events": b'"id"'}
        while any(part not in _ask(server, path)[1] for path, part in wanted.items()):
            await asyncio.sleep(0.05)
    return [*pairs, *_routes(server, ids), *_metrics(server)]


def _routes(server, ids):
    names = {
        "invite": ids["lobby_invite"],
        "room": ids["rooms"]["match3"]["id"],
        "replay": ids["replays"]["link-series"],
        "guest": ids["guest"],
        "event": ids["tournaments"]["finished"]["id"],
        "stream": ids["stream_key"],
    }
    for path in _PATHS:
        yield from _traits(f"GET {path}", *_ask(server, path.format(**names)))
    gzip = {"Accept-Encoding": "gzip"}
    for path in "/", "/api/replays/{replay}/playback":
        yield from _traits(f"GET {path} with gzip", *_ask(server, path.format(**names), **gzip))
    tag = {"If-None-Match": _ask(server, "/")[0].getheader("ETag", "")}
    yield "GET / with its ETag", f"status {_ask(server, '/', **tag)[0].status}"
    yield "GET /ws from another origin", f"status {_open_socket(server, 'http://other.test')}"
    yield "GET /ws from its own origin", f"status {_open_socket(server, server.url)}"
    for method in "HEAD", "POST":
        yield from _traits(f"{method} /healthz", *_ask(server, "/healthz", method))


def _traits(subject, response, body):
    yield subject, f"status {response.status}"
    # The metrics' type also names a version, which is their library's choice.
    media_type, *parameters = response.getheader("Content-Type", "").split("; ")
    for part in media_type, *(it for it in parameters if it.startswith("charset")):
        yield subject, part
    for name in _HEADERS:
        for value in filter(None, response.getheader(name, "").split(", ")):
            yield subject, f"{name}={value}"
    if "default-src 'none'" in response.getheader("Content-Security-Policy", ""):
        yield subject, "Content-Security-Policy"
    if media_type == "application/json" and not response.getheader("Content-Encoding"):
        yield from json_fields(subject, json.loads(body))


def _metrics(server):
    for family in text_string_to_metric_families(_ask(server, "/metrics")[1].decode()):
        if family.name.startswith("tilerace_") and not family.name.endswith("_created"):
            for sample in family.samples:
                yield f"metric {sample.name}", family.type
                yield from ((f"metric {sample.name}", f"by {label}") for label in sample.labels)


def _open_socket(server, origin):
    return _ask(server, "/ws", Origin=origin, **UPGRADE)[0].status


def _ask(server, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response, response.read()

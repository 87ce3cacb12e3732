import asyncio
import errno
import gzip
import json
import os
import socket
import sqlite3
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.operations.test_backup import FORMAT_1
from tests.support.patience import PATIENCE_S
from tests.support.processes import TILERACE, clean_environment, complaint, free_port, get, tilerace
from tilerace.cli.serve.network import cannot_listen
from tilerace_engine import Link, Settings


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = tilerace("serve", TILERACE_PORT=str(port), TILERACE_DATA=str(tmp_path))
    assert f"port {port} is taken" in complaint(done)


def test_an_unreachable_redis_is_named_without_its_password():
    port = free_port()
    line = complaint(tilerace("serve", "--redis", f"redis://:hunter2@127.0.0.1:{port}"))
    assert f"cannot use Redis at 127.0.0.1:{port}" in line
    assert "check that Redis runs" in line
    assert "hunter2" not in line


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "it is a file" in complaint(tilerace("serve", "--data", tmp_path / "file"))
    assert "Not a directory" in complaint(tilerace("serve", "--data", tmp_path / "file" / "below"))


def test_a_folder_or_a_store_that_this_user_may_only_read(tmp_path):
    data, backups = tmp_path / "data", tmp_path / "backups"
    backups.mkdir(mode=0o500)
    tilerace("import", FORMAT_1, "--data", data)
    (data / "tilerace.sqlite3").chmod(0o400)
    # Root writes anywhere, unless it gives that right up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for options, words in (
        ([], "readonly database; mend that, or give --data another folder"),
        (["--backup-dir", backups], "Permission denied; give --backup-dir a folder"),
    ):
        done = tilerace(
            "serve", "--port=0", "--data", data, *options, command=[*as_a_user, *TILERACE]
        )
        assert words in complaint(done)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (OSError(errno.EACCES, ""), "choose a --port above 1023"),
        (OSError(errno.EADDRNOTAVAIL, ""), "give --host an address of this computer"),
        (socket.gaierror(socket.EAI_NONAME, ""), "no such host name; give --host"),
    ],
)
def test_a_port_that_cannot_be_opened_gets_advice(error, advice):
    assert advice in str(cannot_listen("race.example", 80, error))


def test_a_second_process_on_one_embedded_store(start_server, tmp_path):
    first = start_server("--data", tmp_path / "data")
    done = tilerace("serve", "--port", 0, "--data", tmp_path / "data")
    assert "another tilerace is using the data folder" in complaint(done)
    assert get(f"{first.url}/healthz")[0] == 200


def test_a_store_of_a_newer_format_is_refused_untouched(redis, tmp_path):
    file = tmp_path / "tilerace.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    redis.client.set("tilerace:format", 99)
    for options in (["--data", tmp_path], ["--redis", redis.url]):
        assert "holds format 99" in complaint(tilerace("serve", *options))
    assert file.read_bytes() == before
    assert (redis.client.keys(), redis.client.get("tilerace:format")) == (
        [b"tilerace:format"],
        b"99",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("serve --lan --host 127.0.0.1", "not both"),
        ("serve --redis redis://127.0.0.1:1 --data x", "not both"),
        ("serve --redis 127.0.0.1:1", "must look like redis://"),
        ("serve --public-url race.example", "must look like https://"),
        ("serve --redis redis://127.0.0.1:1/abc", "must look like redis://"),
        ("serve --redis redis://127.0.0.1:1?timeout_s=3", "must look like redis://"),
        ("serve --public-url https://a.example,b.example", "must look like https://"),
        ("serve --host 127.0.0.1:8000", "a port goes in --port"),
        ("serve --data ~no-such-user/data", "give the whole path"),
        ("serve --limit connections=0", "for no limit, give a large number"),
        ("serve --workers 2", "--workers needs --redis"),
        ("serve --port 70000", "--port"),
        ("serve --limit players=3", "a limit is NAME=NUMBER"),
        ("serve --trusted-proxy proxy.example", "a trusted proxy must be like"),
        ("serve --redis redis://:hunter/2@127.0.0.1:1", "as %2F"),
        ("bot http://127.0.0.1:1", "cannot reach http://127.0.0.1:1: nothing listens there"),
        ("bot ftp://127.0.0.1", "not an address"),
        ("bot http://127.0.0.1:1 --level 6", "--level"),
        ("bot http://127.0.0.1:1 --pace 0", "--pace"),
        ("verify http://127.0.0.1:1/api/replays/x", "cannot fetch"),
    ],
)
def test_bad_options_get_one_clear_line(arguments, cause):
    assert cause in complaint(tilerace(*arguments.split()))


def first_lines(*options, **variables):
    command, environment = (
        [*TILERACE, "serve", "--port=0", *options],
        clean_environment(**variables),
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as server:
        printed = ""
        while "Ctrl-C" not in printed and (line := server.stdout.readline()):
            printed += line
        server.terminate()
        assert server.wait(PATIENCE_S) == 0
    return printed


def test_only_the_first_start_says_that_the_store_is_new(tmp_path):
    said = ["That store is new" in first_lines("--data", tmp_path) for _ in range(2)]
    assert said == [True, False]


def test_lan_prints_an_address_and_a_qr_code_on_a_console_that_is_not_utf8(tmp_path):
    variables = {"PYTHONIOENCODING": "ascii", "XDG_DATA_HOME": str(tmp_path / "数据")}
    printed = first_lines("--lan", "--public-url", "https://Race.example/", **variables)
    assert "Others can join at https://race.example\n" in printed
    assert printed.count("\x1b[7m") > 20


def test_the_routes(start_server, tmp_path):
    server = start_server("--data", tmp_path)

    def ask(method, path, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    status, headers, page = ask("GET", "/")
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert ask("GET", "/join/ABC234?from=chat")[2] == ask("GET", "/room/x")[2] == page
    assert gzip.decompress(ask("GET", "/", **{"Accept-Encoding": "gzip"})[2]) == page
    assert ask("GET", "/", **{"If-None-Match": headers["ETag"]})[0] == 304
    assert ask("GET", "/app.js")[1]["Content-Type"].startswith("text/javascript")
    assert ask("DELETE", "/")[0] == 405
    for path in ("/nothing", "/../pyproject.toml", "/api/replays/none", "/api/replays/" + "a" * 16):
        assert ask("GET", path)[0] == 404
    with socket.create_connection(("127.0.0.1", server.port)) as raw, raw.makefile("rb") as reply:
        raw.sendall(b"HEAD /healthz HTTP/1.0\r\n\r\n")
        head = reply.read()
    assert head.startswith(b"HTTP/1.1 200")
    assert head.endswith(b"\r\n\r\n")


async def test_a_bot_takes_an_invite_and_no_seat_without_one(url, connect):
    ada = await connect(url)
    await ada.create(Settings(Link(rows=2, columns=4)))
    watching = await asyncio.to_thread(tilerace, "bot", f"{url}/room/{ada.room.id}")
    assert "only its invite link gives a seat" in complaint(watching)
    await ada.ready()
    done = await asyncio.to_thread(tilerace, "bot", ada.invite_link, "--pace", 20, "--json")
    start, end = map(json.loads, done.stdout.splitlines())
    assert start == {"room": ada.room.id, "board": ada.board()}
    assert end == {
        "room": ada.room.id,
        "seat": 1,
        "place": 1,
        "score": 4,
        "moves": 4,
        "outcome": "won",
    }
    assert [seat.player.bot for seat in ada.room.seats] == [False, True]

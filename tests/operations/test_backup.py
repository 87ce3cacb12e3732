import asyncio
import gzip
import json
import os
import re
import time
from pathlib import Path

import pytest

from tests.support.matches import finished, json_at, play, replay_of, start
from tests.support.processes import complaint, tilerace
from tests.tournaments.conftest import go_to_match
from tilerace.tournaments.control import service
from tilerace_engine import Match3, Settings

# Written by the first release. It never changes, and every later version must open it.
FORMAT_1 = Path(__file__).with_name("format-1.jsonl")
EXPORT = FORMAT_1.read_text("utf-8")


async def test_an_export_of_format_1_opens_whole(start_server, store_options, connect):
    expected = json.loads(FORMAT_1.with_suffix(".expected.json").read_bytes())
    assert tilerace("import", FORMAT_1, *store_options).returncode == 0
    url = start_server(*store_options).url

    assert (await replay_of(url, expected["finished"]))["games"][0]["scores"] == [4, 1]
    assert tilerace("verify", f"{url}/room/{expected['finished']}").returncode == 0

    newcomer = await connect(url)
    await newcomer.join(f"{url}/join/{expected['lobby_invite']}")
    assert [seat.level for seat in newcomer.room.seats] == [None, 3, None]
    assert newcomer.room.settings.rules.map == "#.#\n###\n.#."

    guest = await connect(url, token=expected["token"])
    await guest.join(f"{url}/room/{expected['live']}")
    racer = guest.game.racers[1]
    assert (guest.player.name, guest.seat, guest.room.wins) == ("郑伟", 1, [1, 0])
    assert (racer.moves, racer.next_n, racer.hints) == (1, 2, 1)
    assert [guest.board(0), guest.board(1)] == expected["boards"]
    assert [racer.score for racer in guest.game.racers] == expected["scores"]
    await play(guest, 1)


async def test_ratings_keys_ghosts_and_tournaments_of_format_1_open_whole(
    redis, start_node, connect, monkeypatch
):
    file = FORMAT_1.with_name("format-1-events.jsonl")
    expected = json.loads(file.with_suffix(".expected.json").read_bytes())
    # Or the tournament would by now have passed its longest life.
    age_s = time.time() - expected["at"]
    monkeypatch.setattr(service, "_unix_ms", lambda: int((time.time() - age_s) * 1000))
    assert tilerace("import", file, "--redis", redis.url).returncode == 0
    _, url = await start_node()

    best, _ = (await json_at(f"{url}/api/leaderboards/link"))["players"]
    assert (best["player"]["id"], best["rating"]["value"]) == (
        expected["player"],
        expected["rating"],
    )
    history = (await json_at(f"{url}/api/players/{expected['player']}"))["history"]
    assert (len(history), history[0]["room"]) == (10, expected["rated"])
    assert (await json_at(f"{url}/api/streams/{expected['stream']}"))["room"] == expected[
        "live_room"
    ]
    closed = await json_at(f"{url}/api/events/{expected['closed_event']}")
    assert [row["name"] for row in closed["standings"]] == ["郑伟", "Ada"]

    cy, ada = await connect(url), await connect(url, token=expected["key"])
    await cy.join(f"{url}/room/{expected['ghost_room']}")
    assert [seat.ghost for seat in cy.room.seats] == [False, True]
    await cy.join(f"{url}/event/{expected['live_event']}#{expected['personal_key']}")
    assert (cy.event.you.standing.points, cy.event.state.announcement) == (1, "Hello")
    await ada.join(cy.event.link)
    await go_to_match(ada)
    assert (ada.room.id, ada.game.racers[0].score) == (expected["live_room"], 1)
    await play(ada, 7)
    await cy.until(lambda: cy.event.you.match and cy.event.you.match.round == 2)
    assert {side.name for side in cy.event.you.match.sides} == {"Ada", "Cy"}


async def test_a_match_in_play_moves_from_the_embedded_store_to_redis(
    start_server, redis, connect, tmp_path
):
    old = start_server("--data", tmp_path / "data")
    ada, bo = await connect(old.url), await connect(old.url)
    await start(ada, bo, Settings(Match3(mode="moves", moves=2)))
    await play(ada, 2)
    export = await asyncio.to_thread(tilerace, "export", "-", "--data", tmp_path / "data")
    as_powershell_saves_it = export.stdout.replace("\n", "\r\n").encode("utf-16")
    done = tilerace("import", "-", "--redis", redis.url, "--json", stdin=as_powershell_saves_it)
    assert json.loads(done.stdout) == {"logs": 1, "records": 7}

    new = start_server("--redis", redis.url)
    moved = await connect(new.url, token=bo.token)
    await moved.join(f"{new.url}/room/{ada.room.id}")
    assert moved.board(0) == ada.board()
    await play(moved, 2)
    assert len((await replay_of(new.url, (await finished(moved)).id))["games"][0]["moves"]) == 4


def test_import_and_export_overwrite_nothing_but_an_older_export(store_options, tmp_path):
    def contents(file):
        return sorted(
            line.partition(',"ttl_s"')[0] for line in file.read_text("utf-8").splitlines()[1:-1]
        )

    original = FORMAT_1.with_name("format-1-events.jsonl")
    tilerace("import", original, *store_options)
    assert "never overwrites" in complaint(tilerace("import", FORMAT_1, *store_options))
    notes, backup = tmp_path / "notes.txt", tmp_path / "backup.jsonl"
    notes.write_text("keep me")
    assert "is not an export" in complaint(tilerace("export", notes, *store_options))
    assert notes.read_text() == "keep me"
    assert [tilerace("export", backup, *store_options).returncode for _ in range(2)] == [0, 0]
    complaint(tilerace("export", backup, "--redis", "redis://127.0.0.1:1"))
    # A match that has its result needs its log no more.
    rated = json.loads(original.with_suffix(".expected.json").read_bytes())["rated"]
    assert contents(backup) == [
        line for line in contents(original) if f'"room:{rated}"' not in line
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a tilerace export"),
        ('{"format": 1}', "not a tilerace export"),
        (EXPORT.replace('"format":1', '"format":99'), "upgrade tilerace"),
        (EXPORT.rstrip().rpartition("\n")[0], "cut short"),
        (EXPORT[: EXPORT.index("entries") + 20], "line 2 of the export is damaged"),
        (EXPORT.replace('"entries":["l', '"entries":["k', 1), "does not match its checksum"),
        (EXPORT * 2, "line \\d+ of the export is damaged"),
    ],
    ids=["empty", "other JSON", "newer", "no last line", "half a line", "one letter", "twice"],
)
def test_a_damaged_export_is_refused_before_anything_is_written(tmp_path, text, cause):
    assert re.search(
        cause, complaint(tilerace("import", "-", "--data", tmp_path / "new", stdin=text))
    )
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_export_is_imported_as_windows_saves_it(tmp_path, encoding):
    saved = EXPORT.replace("\n", "\r\n").encode(encoding)
    done = tilerace("import", "-", "--data", tmp_path / "new", "--json", stdin=saved)
    totals = json.loads(EXPORT.splitlines()[-1])
    assert json.loads(done.stdout) == {"logs": totals["logs"], "records": totals["records"]}


def test_a_compressed_export_is_refused(tmp_path):
    packed = gzip.compress(EXPORT.encode(), mtime=0)
    assert "not text" in complaint(tilerace("import", "-", "--data", tmp_path, stdin=packed))


def test_an_empty_or_wrong_database_does_not_replace_a_backup(redis, tmp_path):
    backup = tmp_path / "backup.jsonl"
    backup.write_text(EXPORT, "utf-8")
    assert "there is no store" in complaint(tilerace("export", backup, "--redis", redis.url))
    assert redis.client.keys() == []
    redis.client.set("tilerace:format", 1)
    assert "the store is empty" in complaint(tilerace("export", backup, "--redis", redis.url))
    assert backup.read_text("utf-8") == EXPORT


def test_an_export_follows_a_link_and_leaves_a_special_file_alone(tmp_path):
    tilerace("import", FORMAT_1, "--data", tmp_path)
    (tmp_path / "latest").symlink_to(tmp_path / "backup.jsonl")
    assert tilerace("export", tmp_path / "latest", "--data", tmp_path).returncode == 0
    assert (tmp_path / "backup.jsonl").read_text().startswith('{"type":"tilerace-export"')
    os.mkfifo(tmp_path / "pipe")
    assert "not a plain file" in complaint(
        tilerace("export", tmp_path / "pipe", "--data", tmp_path)
    )

import asyncio
import json
import os
import re
from pathlib import Path

import pytest

from tests.support.matches import finished, play, replay_of, start
from tests.support.processes import complaint, tilerace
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
            line.partition(',"ttl_s"')[0] for line in file.read_text("utf-8").splitlines()[:-1]
        )

    tilerace("import", FORMAT_1, *store_options)
    assert "never overwrites" in complaint(tilerace("import", FORMAT_1, *store_options))
    notes, backup = tmp_path / "notes.txt", tmp_path / "backup.jsonl"
    notes.write_text("keep me")
    assert "is not an export" in complaint(tilerace("export", notes, *store_options))
    assert notes.read_text() == "keep me"
    assert [tilerace("export", backup, *store_options).returncode for _ in range(2)] == [0, 0]
    complaint(tilerace("export", backup, "--redis", "redis://127.0.0.1:1"))
    assert contents(backup) == contents(FORMAT_1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a tilerace export"),
        ('{"format": 1}', "not a tilerace export"),
        (EXPORT.replace('"format":1', '"format":2'), "upgrade tilerace"),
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

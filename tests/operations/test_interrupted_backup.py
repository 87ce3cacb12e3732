"""An export or an import that is killed half way."""

import sys
from pathlib import Path

import pytest

from tests.support.processes import complaint, tilerace
from tilerace.operations import backup
from tilerace.operations.backup.export import RecordLine, ScoreLine

EXPORT = Path(__file__).with_name("format-1-events.jsonl")
OTHER_EXPORT = Path(__file__).with_name("format-1.jsonl")

KILLED_AT = """
import os, sys
from tilerace.cli.main import main
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore
method = sys.argv.pop(1)
for store in RedisStore, SqliteStore:
    setattr(store, method, lambda *_: os.kill(os.getpid(), 9))
main()
"""


def kill_at(store_method, *arguments):
    done = tilerace(store_method, *arguments, command=(sys.executable, "-c", KILLED_AT))
    assert done.returncode == -9, done.stderr


def contents(store_options):
    lines = tilerace("export", "-", *store_options).stdout.splitlines()
    return sorted(line.partition(',"ttl_s"')[0] for line in lines[1:-1])


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    options = "--data", tmp_path_factory.mktemp("whole")
    assert tilerace("import", EXPORT, *options).returncode == 0
    return contents(options)


def test_a_killed_import_is_not_served_and_is_finished_by_running_it_again(store_options, whole):
    # By then it has written the records, and the first entry of a log.
    kill_at("commit", "import", EXPORT, *store_options)
    for command in ("serve", "--port", 0), ("export", "-"), ("import", OTHER_EXPORT):
        assert "cut short" in complaint(tilerace(*command, *store_options, timeout=30))
    assert tilerace("import", EXPORT, *store_options).returncode == 0
    assert contents(store_options) == whole


def test_a_killed_export_keeps_the_last_one_and_the_next_clears_up(tmp_path):
    options, file = ("--data", tmp_path / "data"), tmp_path / "backups" / "daily[1].jsonl"
    tilerace("import", EXPORT, *options)
    file.parent.mkdir()
    file.write_bytes(OTHER_EXPORT.read_bytes())
    kill_at("scores", "export", file, *options)
    assert file.read_bytes() == OTHER_EXPORT.read_bytes()
    assert tilerace("export", file, *options).returncode == 0
    assert list(file.parent.iterdir()) == [file]


async def test_an_import_writes_many_records_at_once(store, monkeypatch):
    totals, put_many, writes = backup.Totals(), store.put_many, []
    lines = [totals.add(RecordLine(f"token:{n % 1999}", b"guest", 60)) for n in range(2000)]
    lines += [totals.add(ScoreLine("link", f"{n}", n)) for n in range(2000)]
    monkeypatch.setattr(store, "put_many", lambda *many: writes.append(1) or put_many(*many))
    monkeypatch.setattr(store, "put", None)
    header = EXPORT.read_text("utf-8").partition("\n")[0]
    await backup.restore_records(store, [header, *(line.decode() for line in lines)])
    assert 0 < len(writes) <= 10
    assert len({record.key async for record in store.records()}) == 1999
    assert len({score async for score in store.scores()}) == 2000

import asyncio
import shutil
import stat
from functools import partial
from pathlib import Path

import pytest

from tests.support.matches import eventually, finished, play, start, verified_replay
from tests.support.patience import PATIENCE_S, PATIENT_NODE
from tests.support.processes import tilerace
from tilerace.operations import backup
from tilerace.operations.backup import files
from tilerace.operations.backup.files import backup_path, write_backup
from tilerace.operations.backup.schedule import RETRY_S, BackupConfig
from tilerace.operations.backup.state import KEY, backup_state
from tilerace.store.interface import DAY_S, StoreError
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore
from tilerace_engine import Match3, Settings

NEW_YEAR = 1_767_225_600
"""2026-01-01, 00:00 UTC."""


def backups_in(folder):
    return sorted(folder.glob("tilerace-*Z.jsonl"))


async def state_when(store, condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition(state := await backup_state(store)):
            await asyncio.sleep(0.02)
    return state


def metric(node, name):
    return node.runtime.metrics._registry.get_sample_value(f"tilerace_backup_{name}")


class Schedule:
    """Gives nodes one folder, and a clock that the test sets."""

    def __init__(self, folder):
        self.folder, self.now, self._readings = folder, NEW_YEAR, 0
        self.config = BackupConfig(folder, poll_s=0.3, clock=self._read)
        folder.mkdir()

    def _read(self):
        self._readings += 1
        return self.now

    async def stays_idle(self, store):
        """Each look at whether a backup is due reads the clock."""
        before, enough = await backup_state(store), self._readings + 6
        await eventually(lambda: self._readings >= enough)
        assert await backup_state(store) == before


@pytest.fixture
def schedule(tmp_path):
    return Schedule(tmp_path / "backups")


@pytest.mark.not_on_cluster
async def test_matches_go_on_from_a_backup_that_was_taken_during_play(
    start_server, store_options, connect, run_node, tmp_path, stack
):
    folder, moves = tmp_path / "new" / "backups", 200
    server = start_server(*store_options, "--backup-dir", folder, command=PATIENT_NODE)
    await eventually(lambda: server.metrics().get("tilerace_backup_timestamp_seconds"))
    [at_the_start] = backups_in(folder)
    pairs = [(await connect(server.url), await connect(server.url)) for _ in range(2)]
    settings = Settings(Match3(mode="moves", moves=moves, seconds=3600))
    await asyncio.gather(*(start(ada, bo, settings) for ada, bo in pairs))
    boards = {ada.room.id: [ada.board()] for ada, _ in pairs}

    async def move(client):
        await play(client, 1)
        boards[client.room.id].append(client.board())

    async def keep_moving(client):
        while len(backups_in(folder)) < 2 and len(boards[client.room.id]) < moves:
            await move(client)
            await asyncio.sleep(0.1)

    await asyncio.gather(*(move(ada) for ada, _ in pairs))
    # With no record of a backup, the next one is due at once.
    option, place = store_options
    store = await (RedisStore if option == "--redis" else SqliteStore).open(place, beside_node=True)
    stack.push_async_callback(store.close)
    await store.delete(KEY)
    await asyncio.gather(*(keep_moving(ada) for ada, _ in pairs))
    await eventually(lambda: len(backups_in(folder)) == 2)
    server.kill()
    file = backups_in(folder)[-1]
    assert file != at_the_start
    assert [stat.S_IMODE(it.stat().st_mode) for it in (folder, file)] == [0o700, 0o600]
    assert b'"key":"backups"' not in file.read_bytes()

    restored = option, f"{place}/1" if option == "--redis" else tmp_path / "restored"
    assert (await asyncio.to_thread(tilerace, "import", file, *restored)).returncode == 0
    async with run_node(restored) as (_, url):
        for pair in pairs:
            room = pair[0].room.id
            ada, bo = [await connect(url, token=it.token) for it in pair]
            await asyncio.gather(*(it.join(f"{url}/room/{room}") for it in (ada, bo)))
            made = ada.game.racers[0].moves
            assert made > 0
            assert ada.board() == boards[room][made]
            await asyncio.gather(play(ada, 1), play(bo, 1))
            await bo.resign()
            await finished(ada)
            assert (await verified_replay(url, room)).games[0].count_moves(None) == made + 2


async def test_a_cluster_writes_one_backup_a_day_and_retries_a_failure(
    start_node, schedule, caplog
):
    def logged(message):
        return [it for it in caplog.records if it.message == message]

    caplog.set_level("INFO")
    nodes = [(await start_node(backups=schedule.config))[0] for _ in range(3)]
    store = nodes[0].runtime.store
    first = (await state_when(store, lambda it: it.last)).last
    assert (first.at, first.size) == (NEW_YEAR, Path(first.file).stat().st_size)
    schedule.now += DAY_S - 1
    await start_node(backups=schedule.config)
    await schedule.stays_idle(store)
    assert len(logged("a backup was written")) == 1

    away = schedule.folder.rename(schedule.folder.with_name("unmounted"))
    schedule.now += 1
    failed = await state_when(store, lambda it: it.failure)
    assert failed.failure.reason == f"cannot write in {schedule.folder}: No such file or directory"
    assert failed.last == first
    await eventually(lambda: all(metric(it, "failing") for it in nodes))
    away.rename(schedule.folder)
    await schedule.stays_idle(store)
    assert [it.cause for it in logged("a backup failed")] == [failed.failure.reason]

    schedule.now += RETRY_S
    await state_when(store, lambda it: not it.failure)
    await eventually(lambda: all(metric(it, "timestamp_seconds") == schedule.now for it in nodes))
    assert not any(metric(it, "failing") for it in nodes)
    assert len(logged("a backup was written")) == 2
    assert [it.name for it in backups_in(schedule.folder)] == [
        "tilerace-2026-01-01T000000Z.jsonl",
        "tilerace-2026-01-02T001000Z.jsonl",
    ]


@pytest.mark.parametrize("store_options", ["redis"], indirect=True)
async def test_a_start_after_the_last_writer_has_gone_writes_again(run_node, schedule):
    for _ in range(2):
        schedule.now += 60
        async with run_node(backups=schedule.config) as (node, _):
            await state_when(node.runtime.store, lambda it: it.last and it.last.at == schedule.now)
    assert len(backups_in(schedule.folder)) == 2


async def test_an_outage_when_a_backup_is_due_is_a_failure(start_node, schedule, redis):
    node, _ = await start_node(backups=schedule.config)
    await state_when(node.runtime.store, lambda it: it.last)
    redis.client.execute_command("ACL", "SETUSER", "default", "-get")
    try:
        schedule.now += DAY_S
        await eventually(lambda: metric(node, "failing"))
    finally:
        redis.client.execute_command("ACL", "SETUSER", "default", "+@all")
    failed = await state_when(node.runtime.store, lambda it: it.failure)
    assert "cannot use Redis" in failed.failure.reason


async def test_a_bug_in_a_backup_does_not_keep_its_claim(start_node, schedule, caplog):
    node, _ = await start_node(backups=schedule.config)
    node.runtime.store.open_again = partial(int, "x")
    failed = await state_when(node.runtime.store, lambda it: it.failure)
    assert (failed.writer, failed.failure.reason) == (None, "a bug: see the node's log")
    assert "ValueError" in caplog.text
    caplog.clear()


async def test_another_node_finishes_for_one_that_died_in_mid_write(start_server, redis, tmp_path):
    folder = tmp_path / "backups"
    with redis.client.pipeline() as filling:
        for number in range(20_000):
            filling.set(f"tilerace:filler:{number}", bytes(100), ex=DAY_S)
        filling.execute()
    writer = start_server("--redis", redis.url, "--backup-dir", folder)
    await eventually(lambda: any(folder.iterdir()))
    writer.kill()
    [draft] = folder.iterdir()
    other = start_server("--redis", redis.url, "--backup-dir", folder)
    await eventually(lambda: other.metrics().get("tilerace_backup_timestamp_seconds"))
    [whole] = folder.iterdir()
    assert draft.name.startswith(".")
    assert backup.check(whole.read_text().splitlines()).records >= 20_000


async def test_a_folder_keeps_its_week_through_restarts_and_failures(store, tmp_path, monkeypatch):
    folder = tmp_path / "backups"
    folder.mkdir()
    others = [folder / it for it in ("notes.txt", "tilerace-2020-01-01T000000Z.jsonl.gz")]
    for other in others:
        other.write_text("keep me")

    async def write(day, hour=0):
        await write_backup(store, backup_path(folder, NEW_YEAR + (day - 1) * DAY_S + hour * 3600))
        return [it.name.removeprefix("tilerace-2026-01-")[:5] for it in backups_in(folder)]

    for day in range(1, 10):
        week = await write(day)
    assert week == ["03T00", "04T00", "05T00", "06T00", "07T00", "08T00", "09T00"]
    for hour in range(1, 12):
        after_restarts = await write(9, hour)
    assert after_restarts == [*week[1:], "09T11"]
    assert await write(10) == [*week[1:], "10T00"]
    # The clock was set back.
    assert await write(1) == ["01T00", *week[2:], "10T00"]

    async def cut_off():
        raise StoreError("lost")
        yield

    before = {it: it.read_bytes() for it in folder.iterdir()}
    monkeypatch.setattr(store, "scores", cut_off)
    with pytest.raises(StoreError):
        await write(11)
    monkeypatch.setattr(files, "SPARE_BYTES", shutil.disk_usage(folder).total + 1)
    with pytest.raises(OSError, match="MB free"):
        await write(11)
    assert {it: it.read_bytes() for it in folder.iterdir()} == before
    assert all(it.read_text() == "keep me" for it in others)

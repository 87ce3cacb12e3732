"""Raw stores as text, and nodes that run at the date of the recording."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

RECORDED = Path(__file__).with_name("recorded")
_SQLITE_FILE = "tilerace.sqlite3"


def recorded_ids():
    """The tokens, keys and ids that the store's guests were given, and the `date`."""
    return json.loads((RECORDED / "ids.json").read_bytes())


def recorded_pairs(name):
    return dict(map(json.loads, (RECORDED / f"{name}.jsonl").read_bytes().splitlines()))


def at_recorded_date():
    """Keywords for a node or a command. At a later date, records and tournaments have expired."""
    command = sys.executable, "-m", "tests.release1.node_at"
    return {"command": command, "NODE_DATE": str(recorded_ids()["date"])}


def dump_sqlite(folder):
    with closing(sqlite3.connect(folder / _SQLITE_FILE)) as database:
        pragmas = [
            f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("journal_mode", "user_version")
        ]
        return [*pragmas, *database.iterdump()]


def restore_sqlite(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / _SQLITE_FILE)) as database:
        database.executescript((RECORDED / "store.sql").read_text("utf-8"))


def dump_redis(client):
    """Commands for `redis-cli` that write every key again, with the lifetime that it has left."""
    commands = []
    for key in sorted(client.keys()):
        match client.type(key):
            case b"string":
                commands.append(("SET", key, client.get(key)))
            case b"list":
                commands += [("RPUSH", key, entry) for entry in client.lrange(key, 0, -1)]
            case b"hash":
                commands += [("HSET", key, *pair) for pair in sorted(client.hgetall(key).items())]
            case b"zset":
                members = client.zrange(key, 0, -1, withscores=True)
                commands += [("ZADD", key, score, member) for member, score in members]
            case other:
                raise ValueError(f"{key} is a {other}")
        if (ttl_s := client.ttl(key)) > 0:
            commands.append(("EXPIRE", key, ttl_s))
    return [" ".join(map(_quoted, command)) for command in commands]


def restore_redis(redis):
    commands = (RECORDED / "store.redis").read_bytes()
    cli = "redis-cli", "-p", str(redis.port)
    subprocess.run(cli, input=commands, capture_output=True, check=True)


def _quoted(word):
    if not isinstance(word, bytes):
        return str(word)
    plain = set(range(32, 127)) - set(b'"\\')
    return '"' + "".join(chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in word) + '"'

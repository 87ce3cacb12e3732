"""How the time of a route's answer grows with what is stored, on both stores."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.markdown import print_table, verdict
from benchmarks.rig import RedisServer, Server, get
from tilerace.store.interface import Store
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore

_ROUNDS = 200


class Question(NamedTuple):
    name: str
    path: str
    token: str
    is_right: Callable[[Any], bool]
    """Checks the answer's JSON."""


Fill = Callable[[Store, int], Awaitable[list[Question]]]


def compare(title: str, unit: str, fill: Fill, size: int) -> int:
    """Prints a table. Gives 1 if this size takes over twice the time of a tenth of it."""
    sizes, rows, ratios = (size // 10, size), [], []
    for kind in "Redis", "SQLite":
        with ExitStack() as stack:
            urls, questions = zip(*(_serve(kind, fill, it, stack) for it in sizes), strict=True)
            for pair in zip(*questions, strict=True):
                # In turns, so that whatever else the machine does slows both alike.
                rounds = [list(map(_answer_ms, urls, pair)) for _ in range(_ROUNDS)]
                few, many = map(median, zip(*rounds, strict=True))
                ratios.append(ratio := many / few)
                figures = f"{few:.1f}", f"{many:.1f}", f"{ratio:.2f}", verdict(ratio <= 2)
                rows.append([kind, pair[0].name, *figures])
    columns = ["store", "answer", *(f"{it:,} {unit}, ms" for it in sizes), "ratio", "at most 2"]
    print_table(title, columns, rows)
    return int(max(ratios) > 2)


def _serve(kind: str, fill: Fill, size: int, stack: ExitStack) -> tuple[str, list[Question]]:
    folder = Path(stack.enter_context(TemporaryDirectory()))
    if kind == "Redis":
        stack.callback((redis := RedisServer(folder)).kill)
    options = ("--redis", redis.url) if kind == "Redis" else ("--data", str(folder))

    async def filled() -> list[Question]:
        store = await (RedisStore.open(redis.url) if kind == "Redis" else SqliteStore.open(folder))
        questions = await fill(store, size)
        await store.close()
        return questions

    questions = asyncio.run(filled())
    stack.callback((node := Server(folder / "node.log", *options)).kill)
    return node.url, questions


def _answer_ms(url: str, question: Question) -> float:
    began = time.perf_counter()
    _, body = get(url + question.path, Authorization=f"Bearer {question.token}")
    took_ms = 1000 * (time.perf_counter() - began)
    if not question.is_right(json.loads(body)):
        raise RuntimeError(f"a wrong answer: {body[:200]!r}")
    return took_ms

"""How the time of a route's answer grows with what is stored, on both stores."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from statistics import median
from typing import Any, NamedTuple

from benchmarks.support.markdown import print_table, verdict
from benchmarks.support.rig import RedisServer, Server, get, temporary_folder
from tilerace.cli.store_options import opened_store
from tilerace.store.interface import Store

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
    folder = stack.enter_context(temporary_folder())
    redis = stack.enter_context(RedisServer(folder)).url if kind == "Redis" else None

    async def filled() -> list[Question]:
        async with opened_store(redis, None if redis else folder) as store:
            return await fill(store, size)

    questions = asyncio.run(filled())
    options = ("--redis", redis) if redis else ("--data", folder)
    return stack.enter_context(Server(folder / "node.log", *options)).url, questions


def _answer_ms(url: str, question: Question) -> float:
    began = time.perf_counter()
    _, body = get(url + question.path, Authorization=f"Bearer {question.token}")
    took_ms = 1000 * (time.perf_counter() - began)
    if not question.is_right(json.loads(body)):
        raise RuntimeError(f"a wrong answer: {body[:200]!r}")
    return took_ms

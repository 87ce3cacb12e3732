"""How much a node's other work slows the moves of its live matches."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from statistics import median

from benchmarks.support.markdown import number, with_range
from benchmarks.support.rig import TILERACE, Server

LIVE_MATCHES = 100

Report = dict[str, float]


async def bench(
    server: Server, seconds: int, work: Callable[[], Awaitable[None]] | None = None
) -> Report:
    """`tilerace bench`, while the work is done again and again."""
    options = ["--rooms", str(LIVE_MATCHES), "--seconds", str(seconds), "--json"]
    run = await asyncio.create_subprocess_exec(
        *TILERACE, "bench", server.url, *options, stdout=asyncio.subprocess.PIPE
    )
    while work is not None and run.returncode is None:
        await work()
    report: Report = json.loads((await run.communicate())[0])
    return report


def slowdown_rows(rounds: Sequence[tuple[Report, Report]]) -> Iterator[list[str]]:
    """Each round has a run at rest and one with the work. A row has their medians and ratio."""
    for figure in "p50_ms", "p99_ms":
        idle, busy = (median(pair[side][figure] for pair in rounds) for side in (0, 1))
        ratios = [after[figure] / before[figure] for before, after in rounds]
        yield [figure[:3], number(idle), number(busy), with_range(ratios)]

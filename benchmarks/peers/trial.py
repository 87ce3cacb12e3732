"""One contender under one load, once."""

import asyncio
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from typing import NamedTuple

from benchmarks.peers.contenders import Contender, started
from benchmarks.support.cores import Cores
from benchmarks.support.markdown import number
from benchmarks.support.rig import TILERACE
from tilerace.cli.drawing import counted
from tilerace.cli.many_sockets import run_fast
from tilerace.load.plan import PACE, Plan
from tilerace.load.run import Load
from tilerace.load.tally import Report, limit_behind
from tilerace_engine import preset

GAMES = {"link": preset("link"), "match3": preset("match3"), "battle": preset("match3", "battle")}
"""In link, two players of one speed cancel all of each other's ice."""
_ROOMS_A_SECOND = 300


class Case(NamedTuple):
    contender: str
    game: str
    rooms: int
    spectators: int = 0
    pace: float = PACE

    def __str__(self) -> str:
        watching = f", {self.spectators:,} watching" * bool(self.spectators)
        pace = f" at {self.pace:g}/s" * (self.pace != PACE)
        return f"{self.contender}, {self.game}, {counted(self.rooms, 'room')}{pace}{watching}"


class Timing(NamedTuple):
    seconds: float
    settle_s: float
    cuts_first_matches: bool
    spread_s: float | None = None


class Trial(NamedTuple):
    case: Case
    report: Report
    node_cpu_s: float
    redis_cpu_s: float | None
    grown_bytes: int
    rooms_held: int
    idle_bytes: int = 0

    def figures(self) -> dict[str, float | None]:
        case, report = self.case, self.report
        refusals = sum(n for cause, n in report.causes.items() if limit_behind(cause))

        def per(amount: float | None, count: int, scale: float = 1) -> float | None:
            return amount * scale / count if count and amount is not None else None

        return {
            "moves/s": report.moves_a_second,
            "node µs/move": per(self.node_cpu_s, report.moves, 1e6),
            "Redis µs/move": per(self.redis_cpu_s, report.moves, 1e6),
            "node µs/update": per(self.node_cpu_s, report.spectator_events, 1e6),
            "updates/s": report.spectator_events / report.seconds if case.spectators else None,
            "p50 ms": report.p50_ms,
            "p99 ms": report.p99_ms,
            "KB/player": per(self.grown_bytes, 2 * case.rooms + case.spectators, 1 / 1024),
            "idle MB": self.idle_bytes / 2**20,
            "KB/room": per(self.grown_bytes, case.rooms, 1 / 1024),
            "bytes in/move": per(report.bytes_sent, report.moves),
            "bytes out/move": per(report.bytes_received, report.moves),
            "node CPU %": 100 * self.node_cpu_s / report.seconds,
            "load CPU %": 100 * report.own_cpu,
            "load lag p99 ms": report.own_lag_p99_ms,
            "rooms held": self.rooms_held,
            "refusals": refusals,
            "errors": report.errors - refusals,
        }


def run_trial(case: Case, timing: Timing, cores: Cores) -> Trial:
    return run_trials({case: TILERACE}, timing, cores)[0]


def run_trials(
    commands: Mapping[Case, Sequence[str]],
    timing: Timing,
    cores: Cores,
    start: Callable[..., AbstractContextManager[Contender]] = started,
) -> list[Trial]:
    """All at once on the same core, so that whatever slows the machine slows each alike."""
    with ExitStack() as stack:
        jobs = []
        for case, command in commands.items():
            plan = Plan(GAMES[case.game], case.rooms, case.spectators, case.pace)
            scripts = _scripts(plan)
            plan = plan._replace(
                cuts_first_matches=timing.cuts_first_matches,
                rooms_a_second=_ROOMS_A_SECOND,
                spread_s=timing.spread_s,
            )
            update_bytes = sum(script.update_bytes for script in scripts) / len(scripts)
            contender = stack.enter_context(start(case.contender, cores, update_bytes, command))
            jobs.append(
                _measure(case, Load(plan, scripts, contender.new_driver), contender, timing)
            )

        async def measure_all() -> list[Trial]:
            return await asyncio.gather(*jobs)

        trials = run_fast(measure_all())
    for trial in trials:
        _log_trial(trial)
    return trials


def _log_trial(trial: Trial) -> None:
    figures = [(name, value) for name, value in trial.figures().items() if value is not None]
    _log("  " + ", ".join(f"{name} {number(value)}" for name, value in figures))
    for cause, count in trial.report.causes.items():
        _log(f"  {count:,} x {cause}")
    if trial.report.is_own_bottleneck:
        _log("  The load was itself a bottleneck.")


async def _measure(case: Case, load: Load, contender: Contender, timing: Timing) -> Trial:
    nodes, redis = contender.nodes, contender.redis

    def used() -> tuple[float, float, int]:
        node_cpu_s = sum(node.cpu_s() for node in nodes)
        return node_cpu_s, redis.cpu_s() if redis else 0, sum(n.resident_bytes() for n in nodes)

    idle_bytes = used()[2]
    async with load:
        await load.warm_up(timing.settle_s)
        _log(f"{case}: measuring pid {' and '.join(str(node.process.pid) for node in nodes)}")
        node_before, redis_before, _ = used()
        await load.measure(timing.seconds)
        node_after, redis_after, resident_bytes = used()
        rooms_held = load.rooms_held()
        return Trial(
            case,
            await load.report(),
            node_after - node_before,
            redis_after - redis_before if redis else None,
            resident_bytes - idle_bytes,
            rooms_held,
            idle_bytes,
        )


_scripts = cache(Plan.scripts)


def _log(line: str) -> None:
    print(line, file=sys.stderr, flush=True)

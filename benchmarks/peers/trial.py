"""One contender under one load, once."""

import sys
from functools import cache
from typing import NamedTuple

from benchmarks.cores import Cores
from benchmarks.markdown import number
from benchmarks.peers.contenders import Contender, started
from tilerace.cli.drawing import counted
from tilerace.load.plan import PACE, Plan
from tilerace.load.run import Load, run_fast
from tilerace.load.tally import Report, limit_behind
from tilerace_engine import preset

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

    def figures(self) -> dict[str, float | None]:
        case, report = self.case, self.report
        refusals = sum(n for cause, n in report.causes.items() if limit_behind(cause))

        def per(amount: float | None, count: int, scale: float = 1) -> float | None:
            return amount * scale / count if count and amount is not None else None

        return {
            "moves/s": report.moves_a_second,
            "node µs/move": per(self.node_cpu_s, report.moves, 1e6),
            "Redis µs/move": per(self.redis_cpu_s, report.moves, 1e6),
            "node µs/event": per(self.node_cpu_s, report.spectator_events, 1e6),
            "events/s": report.spectator_events / report.seconds if case.spectators else None,
            "p50 ms": report.p50_ms,
            "p99 ms": report.p99_ms,
            "KB/player": per(self.grown_bytes, 2 * case.rooms + case.spectators, 1 / 1024),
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
    plan = Plan(preset(case.game), case.rooms, case.spectators, case.pace)
    scripts = _scripts(plan)
    plan = plan._replace(
        cuts_first_matches=timing.cuts_first_matches,
        rooms_a_second=_ROOMS_A_SECOND,
        spread_s=timing.spread_s,
    )
    event_bytes = sum(script.event_bytes for script in scripts) / len(scripts)
    with started(case.contender, cores, event_bytes) as contender:
        trial = run_fast(
            _measure(case, Load(plan, scripts, contender.new_table), contender, timing)
        )
    figures = [(name, value) for name, value in trial.figures().items() if value is not None]
    _tell("  " + ", ".join(f"{name} {number(value)}" for name, value in figures))
    for cause, count in trial.report.causes.items():
        _tell(f"  {count:,} x {cause}")
    if trial.report.is_own_bottleneck:
        _tell("  The load was itself a bottleneck.")
    return trial


async def _measure(case: Case, load: Load, contender: Contender, timing: Timing) -> Trial:
    nodes, redis = contender.nodes, contender.redis

    def used() -> tuple[float, float, int]:
        node_cpu_s = sum(node.cpu_s() for node in nodes)
        return node_cpu_s, redis.cpu_s() if redis else 0, sum(n.resident_bytes() for n in nodes)

    idle_bytes = used()[2]
    async with load:
        await load.warm_up(timing.settle_s)
        _tell(f"{case}: measuring pid {' and '.join(str(node.process.pid) for node in nodes)}")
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
        )


_scripts = cache(Plan.scripts)


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)

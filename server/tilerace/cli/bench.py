"""`bench`: put real matches on a server, and report how it copes."""

import asyncio
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from tilerace.cli.drawing import counted
from tilerace.cli.many_sockets import allow_many_files, run_fast
from tilerace.cli.rule_options import GameOption, Preset, game_with
from tilerace.cli.terminal import AsJson, console, note, print_json
from tilerace.client.address import Address
from tilerace.load.client import MatchFailed
from tilerace.load.match_driver import TileraceDriver
from tilerace.load.plan import Plan
from tilerace.load.run import Load
from tilerace.load.tally import Report, limit_behind
from tilerace_engine import games
from tilerace_engine.errors import BadInput

_PROGRESS_S = 1 if sys.stderr and sys.stderr.isatty() else 5


def bench(
    url: Annotated[str, typer.Argument(metavar="URL", help="The address of a server of yours.")],
    game: GameOption = None,
    preset: Preset = None,
    rooms: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="Matches of two at a time.")
    ] = 100,
    spectators: Annotated[
        int, typer.Option(metavar="N", min=0, max=20_000, help="In all, over all the rooms.")
    ] = 0,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="How long to measure, after the warm-up.")
    ] = 15,
    as_json: AsJson = False,
) -> None:
    """Load a server and time its answers. Each player makes 3 legal moves a second.

    The moves are worked out beforehand from chosen seeds, so any preset but battle works. Progress
    and warnings go to standard error.

    The warm-up takes at least 6 s, and 1 s more for each 100 rooms. To spread the rooms over a
    match's life, each resigns its first match at its own moment. So games are younger than in the
    long run until a whole match has passed: 36 s in link, 63 s in match-3.

    Errors count from the start of the warm-up. A refused room tries again while the others play.
    The exit code is 2 only if no match starts at all.

    The command warns that it was a bottleneck itself if it used over 90% of a core, or if its p99
    delay in sending was over both 5 ms and a quarter of the p99 latency.
    """
    if not 0.1 <= seconds <= 86_400:
        raise BadInput("--seconds must be from 0.1 to 86,400")
    address, rules = Address.parse(url), games.preset(game or game_with(preset), preset)
    if rules.battle:
        raise BadInput(
            "bench works out its moves beforehand, and where a battle's ice lands depends on "
            "their timing: try --preset powers"
        )
    plan = Plan(rules, rooms, spectators)
    allow_many_files()
    try:
        report = run_fast(_run(address, plan, seconds))
    except MatchFailed as failure:
        advice = f". {_advice(limit)}" if (limit := limit_behind(str(failure))) else ""
        raise ConnectionError(f"no match started on {address.origin}: {failure}{advice}") from None
    if as_json:
        print_json(report)
    else:
        console().print("\n".join(_report_lines(plan, report)))
    for warning in _warnings(report):
        note(warning)


async def _run(address: Address, plan: Plan, seconds: float) -> Report:
    async with Load(plan, plan.scripts(), partial(TileraceDriver, address.socket_url)) as load:
        tally = load.tally

        def warming_up() -> str | None:
            # Nothing before a server has answered, so that a failure is the only line.
            if not tally.bytes_received or (tally.errors and not tally.moves):
                return None
            return f"Warming up: {load.set_up:,} of {plan.rooms:,} rooms have started"

        def measuring() -> str:
            so_far = tally.report()
            return (
                f"{time.monotonic() - tally.opens_at:.0f} of {seconds:g} s: "
                f"{so_far.moves_a_second:,.0f} moves a second, p99 {_ms(so_far.p99_ms)}, "
                f"{counted(so_far.errors, 'error')}"
            )

        for step, progress in (
            (load.warm_up, warming_up),
            (partial(load.measure, seconds), measuring),
        ):
            showing = asyncio.create_task(_show(progress))
            try:
                await step()
            finally:
                showing.cancel()
        report = await load.report()
        await load.end_matches()
        return report


async def _show(progress: Callable[[], str | None]) -> None:
    while True:
        await asyncio.sleep(_PROGRESS_S)
        if (line := progress()) is not None:
            note(line)


def _report_lines(plan: Plan, report: Report) -> list[str]:
    lines = [
        f"Load: {counted(plan.rooms, 'room')} of {plan.rules.game}, for {report.seconds:.1f} s",
        f"Moves: {report.moves:,}, or {report.moves_a_second:,.0f} a second",
        f"Matches finished: {report.matches:,}",
        f"Latency: p50 {_ms(report.p50_ms)}, p90 {_ms(report.p90_ms)}, "
        f"p99 {_ms(report.p99_ms)}, worst {_ms(report.max_ms)}",
    ]
    if plan.spectators:
        lines.append(f"Moves seen by spectators: {report.spectator_events:,}")
    lines.append(f"Errors: {report.errors:,}")
    return lines + [f"  {count:,} x {cause}" for cause, count in report.causes.items()]


def _warnings(report: Report) -> list[str]:
    warnings = [f"The server refused some of the load. {_advice(name)}" for name in report.limits]
    if report.is_own_bottleneck:
        warnings.append(
            f"This command was a bottleneck itself: it used {report.own_cpu:.0%} of a core, and "
            f"sent 1 move in 100 at least {_ms(report.own_lag_p99_ms)} late. The server may be "
            "faster than shown. Give this command a core of its own, or run several smaller ones."
        )
    return warnings


def _advice(limit: str) -> str:
    return f"To allow more, start it with a higher --limit {limit}=N."


def _ms(value: float | None) -> str:
    return "unknown" if value is None else f"{value:,.1f} ms"

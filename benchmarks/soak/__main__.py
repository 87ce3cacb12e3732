"""Runs the soak and prints its report. It exits with 1 if it finds damage.

python -m benchmarks.soak [--matches 100] [--faults 50] [--seed N] [--without-epoch-check]
"""

import argparse
import asyncio
import secrets
import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.rig import TILERACE
from benchmarks.soak.audit import Damage, audit_all
from benchmarks.soak.faults import FAULTS, NODE_FAULTS, Cluster, FaultInjector, Injection
from benchmarks.soak.players import BATTLES, MASS_RACE, RACES, PlayerRecord, keep_playing

_CLASS_SIZE = 30
_WARM_UP_S = 7
_GAP_S = (3.5, 5)
"""A node claims nothing for 3 s after an outage, and each fault is timed by itself."""
_LAST_MATCHES_S = 90


async def soak(cluster: Cluster, matches: int, faults: list[str], seed: int) -> bool:
    random, stop = Random(seed), asyncio.Event()
    records: list[PlayerRecord] = []
    url = cluster.balancer.url
    kinds = [(RACES + BATTLES, 2)] * matches + [((MASS_RACE,), min(matches, _CLASS_SIZE))]
    groups = [
        asyncio.create_task(keep_playing(url, url, Random(f"{seed} {n}"), records, stop, *kind))
        for n, kind in enumerate(kinds)
    ]
    injector, injections = FaultInjector(cluster, records, random), []
    await asyncio.sleep(_WARM_UP_S)
    for number, fault in enumerate(faults, 1):
        injections.append(await injector.inject(fault))
        print(f"fault {number}: {fault}", file=sys.stderr, flush=True)
        await asyncio.sleep(random.uniform(*_GAP_S))
    stop.set()
    ended, stuck = await asyncio.wait(groups, timeout=_LAST_MATCHES_S)
    for group in stuck:
        group.cancel()
    crashes = [error for group in ended if (error := group.exception()) is not None]
    crashes_on_nodes = [
        line for node in cluster.nodes for line in node.logged() if "traceback" in line
    ]

    damage = audit_all(cluster.nodes[0].url, records)
    _report(records, injections, damage)
    for crash in (*crashes[:5], *crashes_on_nodes[:5]):
        print(f"crash: {crash!r}")
    missed = {injection.fault for injection in injections} - {
        it.fault for it in injections if it.moves_in_flight
    }
    if missed:
        print(f"these never met a write in flight: {', '.join(missed)}")
    return not (damage.total() or stuck or crashes or crashes_on_nodes or missed)


def _report(records: list[PlayerRecord], injections: list[Injection], damage: Damage) -> None:
    moves = sum(record.acknowledged_moves() for record in records)
    players = Counter(record.room for record in records)
    print(f"{len(players):,} matches, {moves:,} acknowledged moves, {len(injections)} faults")
    print(f"{sum(count > 2 for count in players.values()):,} mass races")
    attacks = {(record.room, it) for record in records for it in record.attacks_seen}
    print(f"{len({room for room, _ in attacks}):,} battles, with {len(attacks):,} attacks\n")
    print("| fault | times | moves in flight | rooms moved | all handed over | play goes on |")
    print("|---|---|---|---|---|---|")
    for fault in FAULTS:
        if these := [injection for injection in injections if injection.fault == fault]:
            cells = (
                len(these),
                sum(injection.moves_in_flight for injection in these),
                sum(injection.rooms_moved for injection in these),
                _spread([it.handover_s for it in these if it.handover_s is not None]),
                _spread([seconds for injection in these for seconds in _resumptions(injection)]),
            )
            print(f"| {fault} |", " | ".join(map(str, cells)), "|")
    print()
    for name, count in asdict(damage).items():
        print(f"{name.replace('_', ' ')}: {count}")


def _resumptions(injection: Injection) -> list[float]:
    """For each room that was taken over in mid-game, the time until a new owner accepted a move."""
    if injection.fault not in NODE_FAULTS:
        return []
    seconds = []
    for record, last in injection.rooms:
        first = next((seen for seen in record.moves_seen if seen.epoch > last.epoch), None)
        if first is not None and first.game == last.game:
            seconds.append(first.at - injection.at)
    return seconds


def _spread(seconds: list[float]) -> str:
    return f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s" if seconds else ""


def main() -> None:
    parser = argparse.ArgumentParser(description="Bot matches on three nodes, through faults.")
    parser.add_argument("--matches", type=int, default=100, help="at a time")
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--only", choices=FAULTS, help="one kind of fault")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--without-epoch-check", action="store_true")
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)
    kinds = [options.only] if options.only else FAULTS
    faults = [kinds[number % len(kinds)] for number in range(options.faults)]
    Random(options.seed).shuffle(faults)
    unfenced = (sys.executable, "-m", "benchmarks.soak.unfenced")
    with TemporaryDirectory() as folder, ExitStack() as stack:
        cluster = Cluster(
            Path(folder), unfenced if options.without_epoch_check else TILERACE, stack
        )
        passed = asyncio.run(soak(cluster, options.matches, faults, options.seed))
    sys.exit(0 if passed else 1)


main()

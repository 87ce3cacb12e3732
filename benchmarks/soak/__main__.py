"""Soaks the set-ups side by side, and prints a report. It exits with 1 if it finds damage.

python -m benchmarks.soak [--faults 1000] [--setup cluster] [--without fencing]
"""

import asyncio
import secrets
import shutil
import signal
import sys
import time
import traceback
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import get_args

from benchmarks.soak.deployment import Safeguard, SetupName
from benchmarks.soak.plan import FAULTS, plan
from benchmarks.soak.report import report
from benchmarks.soak.run import Soak
from benchmarks.support.arguments import new_parser


async def soak_all(planned: dict[SetupName, list[str]], options: Namespace, folder: Path) -> bool:
    soaks = {setup: Soak(setup, options.without, options.seed) for setup in planned}
    findings, began = [soak.findings for soak in soaks.values()], time.monotonic()

    async def run(setup: SetupName) -> None:
        own = soaks[setup].findings

        def on_fault() -> None:
            (folder / "report.md").write_text(report(findings))
            print(
                f"{time.monotonic() - began:.0f} s, "
                f"{setup}, {len(own.faults)} of {len(planned[setup])}: "
                f"{own.faults[-1].fault}, {own.faults[-1].longest_wait_s:.1f} s; "
                f"damage {own.traffic.damage.total()}, errors {len(own.traffic.errors)}",
                file=sys.stderr,
            )

        (folder / setup).mkdir()
        try:
            await soaks[setup].run(folder / setup, options.matches, planned[setup], on_fault)
        except Exception:  # noqa: BLE001 - it is reported, and the other set-ups go on
            own.traffic.errors.insert(0, traceback.format_exc())
            print(f"{setup} has stopped: {own.traffic.errors[0]}", file=sys.stderr)

    # A fault must not wait for a thread while the audits read.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(200))
    try:
        await asyncio.gather(*map(run, planned))
    finally:
        (folder / "report.md").write_text(text := report(findings))
        print(text, flush=True)
    return all(it.passed() for it in findings)


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("--faults", type=int, default=1000, help="in all: %(default)s")
    add("--matches", type=int, default=6, help="races and battles at a time on each: %(default)s")
    add("--setup", action="append", choices=get_args(SetupName), help="by default, all")
    add("--only", action="append", choices=FAULTS, default=[], help="a kind of fault")
    add("--without", choices=get_args(Safeguard), help="take it out, and stop at a lost move")
    add("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    setups = options.setup or get_args(SetupName)
    if not (planned := plan(setups, options.faults, options.only, Random(options.seed))):
        parser.error("no such set-up has that fault")
    folder = Path(mkdtemp(prefix="soak-"))
    print(f"seed {options.seed}; {folder} has the logs and the report so far", flush=True)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        if asyncio.run(soak_all(planned, options, folder)):
            shutil.rmtree(folder)
            return
    sys.exit(1)


if __name__ == "__main__":
    main()

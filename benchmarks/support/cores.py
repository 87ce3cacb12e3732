"""One core for the server that is measured, and another for the load and Redis. Linux only."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks.support.rig import TILERACE, Server
from tilerace.cli.many_sockets import allow_many_files

_LIMITS = "connections connections-per-address guests-per-address rooms-per-address rooms".split()


class Cores:
    def __init__(self) -> None:
        """Pins this process, and so whatever it starts, to the load's core."""
        allowed = sorted(os.sched_getaffinity(0))
        # Neighbours, or the two halves of the list, may be threads of one core.
        self.server, self.load = allowed[0], allowed[-1]
        os.sched_setaffinity(0, {self.load})
        allow_many_files()

    def pinned(self, *command: str) -> list[str]:
        return ["taskset", "--cpu-list", str(self.server), *command]

    def start_node(
        self,
        log_file: Path,
        *options: str,
        may_refuse: bool = False,
        command: Sequence[str] = TILERACE,
    ) -> Server:
        """Its limits are lifted. One that `may_refuse` keeps the limit on its CPU."""
        lifted = " ".join(f"{name}=1000000" for name in _LIMITS + ["cpu"] * (not may_refuse))
        return Server(log_file, *options, command=self.pinned(*command), TILERACE_LIMIT=lifted)

    def describe(self) -> str:
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        memory_gb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
        return (
            f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
            f"{memory_gb:.0f} GB, Linux {platform.release()}. The server has core {self.server}, "
            f"and the load and Redis core {self.load}. Load average at the start: "
            f"{os.getloadavg()[0]:.1f}."
        )

"""Real Redis, tilerace and HAProxy processes on loopback, for the benchmarks and the tests."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import redis
from prometheus_client.parser import text_string_to_metric_families
from redis.backoff import NoBackoff
from redis.retry import Retry

ROOT = Path(__file__).parents[2]
TILERACE = (sys.executable, "-m", os.environ.get("RIG_NODE_MODULE", "tilerace"))
PATIENCE_S = 60


def free_port() -> int:
    """It is left in TIME_WAIT, where a server can bind it and the system gives it to nobody."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], object], timeout: float = PATIENCE_S) -> None:
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


def clean_environment(**added: str) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TILERACE_")}
    return kept | added


def get(url: str, **headers: str) -> tuple[int, bytes]:
    try:
        with urlopen(Request(url, headers=headers), timeout=PATIENCE_S) as response:
            return response.status, response.read()
    except HTTPError as error:
        with error:
            return error.code, error.read()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder)


class Process:
    """It is running once it is made, and is killed at the end of a `with` block."""

    process: subprocess.Popen[bytes]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def pids(self) -> list[int]:
        return [self.process.pid]

    def cpu_s(self) -> float:
        """User and system time, with that of finished children. Linux only, as is the next."""
        stats = (Path(f"/proc/{pid}/stat").read_text() for pid in self.pids())
        ticks = (int(it) for stat in stats for it in stat.rpartition(")")[2].split()[11:15])
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    def resident_bytes(self) -> int:
        pages = (Path(f"/proc/{pid}/statm").read_text().split()[1] for pid in self.pids())
        return sum(map(int, pages)) * os.sysconf("SC_PAGE_SIZE")

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)


class RedisServer(Process):
    def __init__(self, folder: Path, *options: str, config: Path | None = None) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, protocol=2, retry=Retry(NoBackoff(), 0))
        self._command = ["redis-server", *([str(config)] if config else [])]
        self._command += ["--port", str(self.port), "--bind", "127.0.0.1"]
        self._command += ["--dir", str(folder), "--save", "", "--appendonly", "yes", *options]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        wait_for(self._answers)

    def kill(self) -> None:
        self.client.close()
        super().kill()

    def configure(self, name: str, value: int) -> None:
        """Now, and at each later start."""
        self.client.config_set(name, value)
        self._command += [f"--{name}", str(value)]

    def owners(self) -> dict[str, str]:
        """The node of each live log: a room by its id, and any other by its whole name."""
        logs = self.client.hgetall("tilerace:owners")
        return {_text(log).removeprefix("room:"): _text(node) for log, node in logs.items()}

    def _answers(self) -> bool:
        try:
            return bool(self.client.ping())
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False


class Server(Process):
    """A `tilerace serve` process, which can be started again on its port, with any `command`."""

    def __init__(
        self,
        log_file: Path,
        *options: object,
        command: Sequence[str] = TILERACE,
        **environment: str,
    ) -> None:
        self.log_file = log_file
        self.port = free_port()
        self.command = command
        self._arguments = ["serve", "--json", *map(str, options)]
        self._environment = clean_environment(**environment)
        self.start()

    def start(self) -> None:
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, *self._arguments, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                env=self._environment,
            )
        assert self.process.stdout is not None
        with self.process.stdout as output:
            line = output.readline()
        if not line:
            raise RuntimeError(self.log_file.read_text())
        self.announced = json.loads(line)
        self.url: str = self.announced["url"]
        self.node: str = self.announced["node"]

    def logged(self) -> list[dict[str, str]]:
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    def metrics(self) -> dict[str, float]:
        families = text_string_to_metric_families(get(f"{self.url}/metrics")[1].decode())
        return {sample.name: sample.value for family in families for sample in family.samples}


class HAProxy(Process):
    def __init__(self, config: Path, settings: Mapping[str, str], connections: int = 450) -> None:
        self.port = free_port()
        listen = {"LISTEN": f"127.0.0.1:{self.port}", "MAX_CONNECTIONS": str(connections)}
        self.process = subprocess.Popen(
            ["haproxy", "-q", "-db", "-f", str(config)], env=clean_environment(**listen, **settings)
        )
        wait_for(lambda: is_listening(self.port))


class Balancer(HAProxy):
    """The configuration that the compose file uses."""

    def __init__(self, nodes: Sequence[Server], connections: int = 450) -> None:
        addresses = {f"NODE_{n}": f"127.0.0.1:{node.port}" for n, node in enumerate(nodes, 1)}
        super().__init__(ROOT / "deploy" / "haproxy.cfg", addresses, connections)
        self.url = f"http://127.0.0.1:{self.port}"


class RedisProxy(HAProxy):
    """Freezing it cuts a node off from Redis: nothing passes, and nothing is reset."""

    def __init__(self, to: RedisServer) -> None:
        super().__init__(
            Path(__file__).with_name("redis_proxy.cfg"), {"TARGET": f"127.0.0.1:{to.port}"}
        )
        self.url = f"redis://127.0.0.1:{self.port}"


def _text(value: bytes | str) -> str:
    return value.decode() if isinstance(value, bytes) else value

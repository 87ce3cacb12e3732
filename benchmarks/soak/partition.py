"""Set-ups whose primary can be cut off from its peers, while its clients still reach it.

A firewall would need root. So replicas and Sentinels sign in as users whom a primary can shut out,
and a cluster's bus runs through a proxy that can refuse one server's links.
"""

from pathlib import Path

from benchmarks.support.redis_setups import SERVICE, Cluster, Sentinels, command
from benchmarks.support.rig import HAProxy, RedisServer, free_port, wait_for

_USERS = (
    *("--user", "replica", "on", "nopass", "+@all"),
    *("--user", "sentinel", "on", "nopass", "+@all", "~*", "&*"),
    *("--masteruser", "replica", "--masterauth", "any"),
)
_PROXY = """
global
    nbthread 1
    maxconn "${MAX_CONNECTIONS}"
defaults
    timeout connect 1s
    timeout client 1h
    timeout server 1h
frontend started
    bind "${LISTEN}"
"""
# Bytes 10 and 11 of a message on the bus are its sender's port.
_BUS = """
listen bus-{port}
    bind 127.0.0.1:{port}
    tcp-request inspect-delay 1h
    tcp-request content reject if {{ req.payload(10,2) -m bin {sender:04x} }}
    server target 127.0.0.1:{target}
"""


class DivisibleSentinels(Sentinels):
    def __init__(self, folder: Path, *options: str, down_ms: int) -> None:
        super().__init__(folder, *options, *_USERS, replicas=2, down_ms=down_ms)
        for it in self.sentinels:
            command(it, "SENTINEL", "SET", SERVICE, "auth-user", "sentinel", "auth-pass", "any")

    def cut_off(self, primary: RedisServer) -> None:
        _shut_out_peers(primary)

    def reconnect(self, primary: RedisServer) -> None:
        _admit_peers(primary)


class DivisibleCluster(Cluster):
    def __init__(self, folder: Path, *options: str, down_ms: int) -> None:
        super().__init__(folder, *options, *_USERS, replicas=2, down_ms=down_ms)
        self._proxy_ports = [free_port() for _ in self.servers]
        self._proxy = self._start_proxy(without=None)
        for server, port in zip(self.servers, self._proxy_ports, strict=True):
            server.configure("cluster-announce-bus-port", port)
        wait_for(lambda: all(map(self._uses_proxy, self.servers)))

    def cut_off(self, primary: RedisServer) -> None:
        _shut_out_peers(primary)
        self._proxy.kill()
        self._proxy = self._start_proxy(without=primary)

    def reconnect(self, primary: RedisServer) -> None:
        _admit_peers(primary)
        self._proxy.kill()
        self._proxy = self._start_proxy(without=None)

    def kill(self) -> None:
        self._proxy.kill()
        super().kill()

    def _uses_proxy(self, server: RedisServer) -> bool:
        lines = command(server, "CLUSTER", "NODES").decode().splitlines()
        others = " ".join(it for it in lines if "myself" not in it)
        return not any(f"@{port} " in others for port in self.bus_ports)

    def _start_proxy(self, without: RedisServer | None) -> HAProxy:
        buses = (
            _BUS.format(port=port, target=target, sender=without.port if without else 0)
            for server, port, target in zip(
                self.servers, self._proxy_ports, self.bus_ports, strict=True
            )
            if server is not without
        )
        (config := self._folder / "bus.cfg").write_text(_PROXY + "".join(buses))
        return HAProxy(config, {})


def _shut_out_peers(primary: RedisServer) -> None:
    command(primary, "ACL", "SETUSER", "replica", "off")
    # A Sentinel that could not sign in would go on as the default user.
    command(primary, "ACL", "SETUSER", "sentinel", "-@all")
    for user in "replica", "sentinel":
        command(primary, "CLIENT", "KILL", "USER", user)


def _admit_peers(primary: RedisServer) -> None:
    command(primary, "ACL", "SETUSER", "replica", "on")
    command(primary, "ACL", "SETUSER", "sentinel", "+@all")

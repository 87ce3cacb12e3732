"""The addresses at which others can reach this computer."""

import errno
import os
import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from tilerace_engine.errors import BadInput

_DOCUMENTATION_ADDRESS = "192.0.2.1"
_NOT_IN_A_HOST = re.compile(r"""[\s/\\,;*<>"']""")


def lan_address() -> str | None:
    """The address on the default route, or else the one of this computer's name."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a datagram socket only picks a route. Nothing is sent.
            probe.connect((_DOCUMENTATION_ADDRESS, 9))
            addresses = [probe.getsockname()[0]]
    except OSError:
        try:
            addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        except OSError:
            return None
    return next((str(found) for found in addresses if not ip_address(found).is_loopback), None)


def public_origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if (
        not usable
        or parts.path.strip("/")
        or parts.query
        or parts.username
        or _NOT_IN_A_HOST.search(parts.netloc)
    ):
        raise BadInput("--public-url must look like https://race.example.org, with no path")
    # A browser leaves the scheme's own port out of its origin.
    netloc = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{netloc}".lower()


def listening_host(host: str) -> str:
    # An IPv6 address has at least two colons.
    if _NOT_IN_A_HOST.search(host) or host.count(":") == 1 or host.startswith("["):
        raise BadInput("--host takes only an address, such as 0.0.0.0 or ::; a port goes in --port")
    return host


def local_url(scheme: str, host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"{scheme}://[{shown}]:{port}" if ":" in shown else f"{scheme}://{shown}:{port}"


def cannot_listen(host: str, port: int, error: OSError | UnicodeError) -> BadInput:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return BadInput(f"port {port} is taken: stop what uses it, or choose another with --port")
    if number == errno.EACCES:
        return BadInput(
            f"this user may not listen on port {port}: choose a --port above 1023, "
            "and put a proxy in front for port 80 or 443"
        )
    cause = os.strerror(number) if number is not None and number > 0 else "no such host name"
    return BadInput(
        f"cannot listen on {host}:{port}: {cause}; give --host an address of this computer, "
        "and --public-url the one that players type"
    )

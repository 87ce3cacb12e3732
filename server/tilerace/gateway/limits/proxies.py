"""Whose address a connection or a request counts against."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from uvicorn.middleware.proxy_headers import _TrustedHosts

from tilerace_engine.errors import BadInput


class Proxies:
    """The peers whose X-Forwarded-For is believed.

    uvicorn's reader of that header is called here, since a websocket passes no ASGI middleware.
    """

    def __init__(self, networks: Iterable[str] = ()) -> None:
        try:
            parsed = [ip_network(network, strict=False) for network in networks]
        except ValueError as error:
            raise BadInput(
                f"a trusted proxy must be like 10.0.0.5 or 10.0.0.0/8: {error}"
            ) from None
        # A proxy that listens on IPv6 reports an IPv4 peer in this form.
        mapped = [
            f"::ffff:{it.network_address}/{96 + it.prefixlen}" for it in parsed if it.version == 4
        ]
        self._trusted = _TrustedHosts([*map(str, parsed), *mapped])

    def include(self, peer: str) -> bool:
        return peer in self._trusted

    def is_local_or_trusted(self, peer: str) -> bool:
        address = _parsed(peer)
        return self.include(peer) or (address is not None and address.is_loopback)

    def client(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """The nearest hop that is not a trusted proxy. It may have forged the hops before it."""
        address = _parsed(peer)
        if self.include(peer):
            hop, _ = self._trusted.get_trusted_client_address(",".join(forwarded_for))
            address = _parsed(hop) or address
        if isinstance(address, IPv6Address):
            # One household has a whole /64 to choose from.
            return str(IPv6Network((int(address), 64), strict=False))
        return str(address)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address

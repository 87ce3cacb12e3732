"""The Python client. See docs/bots.md."""

from tilerace.client.client import Client
from tilerace.client.reconnecting_socket import ServerUnreachable
from tilerace.client.tournament import Tournament
from tilerace.domain.refusal import Refusal

Event = Tournament
"""The same class, under the name that the protocol uses."""

__all__ = ["Client", "Event", "Refusal", "ServerUnreachable", "Tournament"]

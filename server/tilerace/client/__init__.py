"""The Python client. See docs/bots.md."""

from tilerace.client.client import Client
from tilerace.client.event import Event
from tilerace.client.line import ServerUnreachable
from tilerace.protocol.messages import Refusal

__all__ = ["Client", "Event", "Refusal", "ServerUnreachable"]

"""What a connection, an address and everyone together may ask of a node."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    connections: int = 20_000
    connections_per_address: int = 4000
    guests_per_address: int = 4000
    """This and the next amounts are for ten minutes, and may all be used at once."""
    rooms_per_address: int = 2000
    bots_per_address: int = 900
    wrong_invites_per_address: int = 200
    events_per_address: int = 30
    sign_ups_per_address: int = 5000
    upload_kb_per_address: int = 16_384
    jobs_per_address: int = 1000
    """Files to read and replays to work out."""
    messages_a_second: int = 200
    hello_s: float = 10
    keepalive_s: float = 15
    """A socket that is silent for this long gets a ping, and as long again to answer."""
    close_s: float = 5
    queued_bytes: int = 1 << 20

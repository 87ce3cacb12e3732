"""The limits on a connection, on an address and on the whole node."""

from dataclasses import dataclass

_FILES_FOR_THE_NODE = 72
"""For the store's connections, the workers' pipes and the event loop."""
_FILES_FOR_REFUSALS = 32


@dataclass(frozen=True)
class Limits:
    connections: int = 20_000
    connections_per_address: int = 4000
    guests_per_address: int = 4000
    """This and the next amounts are for ten minutes, and may all be used at once."""
    rooms_per_address: int = 2000
    restarts_per_address: int = 20_000
    """Enough for a class of 30 who each restart a run every second."""
    bots_per_address: int = 900
    wrong_invites_per_address: int = 200
    events_per_address: int = 30
    sign_ups_per_address: int = 5000
    upload_kb_per_address: int = 16_384
    account_scans_per_address: int = 60
    """Downloads of a guest's data, and deletions."""
    jobs_per_address: int = 1000
    """Files, playbacks, analyses and exports for the job process, and resent creates."""
    replay_files_mb: int = 100
    """For all nodes together."""
    messages_a_second: int = 200
    http_request_bytes: int = 1 << 16
    """The head and the body together."""
    hello_s: float = 10
    """The time for an HTTP request to arrive, and then for a websocket to say hello."""
    keepalive_s: float = 15
    """A socket that is silent for this long gets a ping, and as long again to answer.
    An HTTP client has twice this to read a reply."""
    close_s: float = 5
    queued_bytes: int = 1 << 20
    open_files: int = 1 << 30
    """What the system allows this process."""

    @property
    def sockets(self) -> int:
        """How many may be open, with those that are only being refused."""
        return max(self.open_files - _FILES_FOR_THE_NODE, self.open_files // 2)

    @property
    def served_sockets(self) -> int:
        return max(self.sockets - _FILES_FOR_REFUSALS, self.sockets // 2)

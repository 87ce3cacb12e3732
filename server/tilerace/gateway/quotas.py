"""What each address has used of this node."""

import time
from collections import Counter

from tilerace.gateway.bucket import Bucket
from tilerace.gateway.limits import Limits
from tilerace.protocol.messages import Refusal

_WINDOW_S = 600
"""As long as an abandoned lobby lasts, so an address holds at most twice its quota of them."""
_TIDY_S = 60


class Quota:
    def __init__(self, amount: int, what: str) -> None:
        self._amount = amount
        self._what = what
        self._buckets: dict[str, Bucket] = {}

    def spend(self, address: str, amount: int = 1) -> None:
        if address not in self._buckets:
            self._buckets[address] = Bucket(self._amount / _WINDOW_S, self._amount)
        if not self._buckets[address].take(amount):
            raise Refusal("rate_limited", f"too many {self._what} from your network: wait a minute")

    def guess(self, address: str, *, is_right: bool) -> None:
        """A right guess is free, but is refused like a wrong one once the quota is used up."""
        self.spend(address)
        if is_right:
            self._buckets[address].give_back()

    def tidy(self) -> None:
        buckets = self._buckets.items()
        self._buckets = {address: bucket for address, bucket in buckets if not bucket.is_full()}


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self.guests = Quota(limits.guests_per_address, "new guests")
        self.rooms = Quota(limits.rooms_per_address, "new rooms")
        self.bots = Quota(limits.bots_per_address, "new bots")
        self.wrong_invites = Quota(limits.wrong_invites_per_address, "wrong invites")
        self.events = Quota(limits.events_per_address, "new events")
        self.sign_ups = Quota(limits.sign_ups_per_address, "sign-ups")
        self.upload_kb = Quota(limits.upload_kb_per_address, "uploads")
        self.jobs = Quota(limits.jobs_per_address, "files and replays")
        self._limits = limits
        self._connections = Counter[str]()
        self._total = 0
        self._tidied_at = time.monotonic()

    def connect(self, address: str) -> str | None:
        """Count a connection, or give the reason not to."""
        if self._total >= self._limits.connections:
            return "this server has as many connections as it can take"
        if self._connections[address] >= self._limits.connections_per_address:
            return "too many connections from your network"
        self._connections[address] += 1
        self._total += 1
        return None

    def disconnect(self, address: str) -> None:
        self._total -= 1
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def tidy(self) -> None:
        """Forget the addresses that owe nothing."""
        if time.monotonic() - self._tidied_at >= _TIDY_S:
            self._tidied_at = time.monotonic()
            for quota in vars(self).values():
                if isinstance(quota, Quota):
                    quota.tidy()

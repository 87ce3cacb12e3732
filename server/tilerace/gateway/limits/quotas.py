"""What each address has used of this node."""

import time
from collections import Counter

from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.bucket import TokenBucket
from tilerace.gateway.limits.config import Limits
from tilerace.gateway.limits.rare_warning import RareWarning

_WINDOW_S = 600
"""An empty lobby's lifetime. So an address has at most twice its quota of empty lobbies."""
_PRUNE_S = 60
_WRONG_ADMIN_KEYS = 10

SERVER_FULL = "this server has as many connections as it can take"


class Quota:
    def __init__(self, amount: int, what: str) -> None:
        self._amount = amount
        self._what = what
        self._buckets: dict[str, TokenBucket] = {}

    def spend(self, address: str, amount: int = 1) -> None:
        if address not in self._buckets:
            self._buckets[address] = TokenBucket(self._amount / _WINDOW_S, self._amount)
        if not self._buckets[address].take(amount):
            raise Refusal("rate_limited", f"too many {self._what} from your network: wait a minute")

    def guess(self, address: str, *, is_right: bool) -> None:
        """A right guess is free, but is refused like a wrong one once the quota is used up."""
        self.spend(address)
        if is_right:
            self._buckets[address].give_back()

    def prune(self) -> None:
        buckets = self._buckets.items()
        self._buckets = {address: bucket for address, bucket in buckets if not bucket.is_full()}


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self.guests = Quota(limits.guests_per_address, "new guests")
        self.rooms = Quota(limits.rooms_per_address, "new rooms")
        self.restarts = Quota(limits.restarts_per_address, "restarts")
        self.bots = Quota(limits.bots_per_address, "new bots")
        self.wrong_invites = Quota(limits.wrong_invites_per_address, "wrong invites")
        self.wrong_invite_links = Quota(limits.wrong_invites_per_address, "wrong invites")
        """For previews. Any site can make a browser use this up, so joining has its own."""
        self.wrong_admin_keys = Quota(_WRONG_ADMIN_KEYS, "wrong admin keys")
        self.tournaments = Quota(limits.events_per_address, "new events")
        self.sign_ups = Quota(limits.sign_ups_per_address, "sign-ups")
        self.upload_kb = Quota(limits.upload_kb_per_address, "uploads")
        self.jobs = Quota(limits.jobs_per_address, "files and replays")
        self.account_scans = Quota(limits.account_scans_per_address, "downloads and deletions")
        self._limits = limits
        self._connections = Counter[str]()
        self._total = 0
        self._at_limit = RareWarning("connections are turned away: raise --limit connections")
        self._out_of_files = RareWarning("connections are turned away: raise ulimit -n")
        self._pruned_at = time.monotonic()

    def has_files_for(self, sockets: int) -> bool:
        if not (has_files := sockets <= self._limits.served_sockets):
            self._out_of_files.log()
        return has_files

    def connect(self, address: str) -> str | None:
        """Count a connection, or give the reason not to."""
        if self._total >= self._limits.connections:
            self._at_limit.log()
            return SERVER_FULL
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

    def prune(self) -> None:
        """Forget the addresses whose whole quota is free again."""
        if time.monotonic() - self._pruned_at >= _PRUNE_S:
            self._pruned_at = time.monotonic()
            for quota in vars(self).values():
                if isinstance(quota, Quota):
                    quota.prune()

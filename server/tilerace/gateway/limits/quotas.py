"""What each address has used of this node, or of all workers together."""

import time
from functools import partial

from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.config import Limits
from tilerace.gateway.limits.rare_warning import RareWarning
from tilerace.gateway.limits.usage import EVERYONE, Usage

_WINDOW_S = 600
"""An empty lobby's lifetime. So an address has at most twice its quota of empty lobbies."""
_PRUNE_S = 60
_WRONG_ADMIN_KEYS = 10

SERVER_FULL = "this server has as many connections as it can take"


class Quota:
    """An amount that an address may use at once, and that comes back steadily in ten minutes."""

    def __init__(self, usage: Usage, amount: int, what: str) -> None:
        self._usage = usage
        self._amount = amount
        self._what = what

    def spend(self, address: str, amount: int = 1) -> None:
        if amount:
            key, now = f"{self._what} {address}", time.monotonic()
            used_s = self._require(key, amount, now)
            self._usage.set_free_at(key, now + used_s + amount * _WINDOW_S / self._amount)

    def guess(self, address: str, *, is_right: bool) -> None:
        """A right guess is free, but is refused like a wrong one once the quota is used up."""
        if is_right:
            self._require(f"{self._what} {address}", 1, time.monotonic())
        else:
            self.spend(address)

    def _require(self, key: str, amount: int, now: float) -> float:
        """Gives the time until the whole quota is free."""
        used_s = max(0, self._usage.free_at(key) - now)
        if self._amount * used_s / _WINDOW_S + amount > self._amount:
            raise Refusal("rate_limited", f"too many {self._what} from your network: wait a minute")
        return used_s


class Quotas:
    def __init__(self, limits: Limits, usage: Usage) -> None:
        quota = partial(Quota, usage)
        self.guests = quota(limits.guests_per_address, "new guests")
        self.rooms = quota(limits.rooms_per_address, "new rooms")
        self.restarts = quota(limits.restarts_per_address, "restarts")
        self.bots = quota(limits.bots_per_address, "new bots")
        self.wrong_invites = quota(limits.wrong_invites_per_address, "wrong invites")
        self.wrong_invite_links = quota(limits.wrong_invites_per_address, "wrong links")
        """For previews. Any site can make a browser use this up, so joining has its own."""
        self.wrong_admin_keys = quota(_WRONG_ADMIN_KEYS, "wrong admin keys")
        self.tournaments = quota(limits.events_per_address, "new events")
        self.sign_ups = quota(limits.sign_ups_per_address, "sign-ups")
        self.upload_kb = quota(limits.upload_kb_per_address, "uploads")
        self.jobs = quota(limits.jobs_per_address, "files and replays")
        self.account_scans = quota(limits.account_scans_per_address, "downloads and deletions")
        self._limits = limits
        self._usage = usage
        self._at_limit = RareWarning("connections are turned away: raise --limit connections")
        self._out_of_files = RareWarning("connections are turned away: raise ulimit -n")
        self._pruned_at = time.monotonic()

    def has_files_for(self, sockets: int) -> bool:
        if not (has_files := sockets <= self._limits.served_sockets):
            self._out_of_files.log()
        return has_files

    def connect(self, address: str) -> str | None:
        """Count a connection, or give the reason not to."""
        if self._usage.connections(EVERYONE) >= self._limits.connections:
            self._at_limit.log()
            return SERVER_FULL
        if self._usage.connections(address) >= self._limits.connections_per_address:
            return "too many connections from your network"
        for key in address, EVERYONE:
            self._usage.add_connections(key, 1)
        return None

    def disconnect(self, address: str) -> None:
        for key in address, EVERYONE:
            self._usage.add_connections(key, -1)

    def prune(self) -> None:
        """Forget the addresses whose whole quota is free again."""
        if time.monotonic() - self._pruned_at >= _PRUNE_S:
            self._pruned_at = time.monotonic()
            self._usage.prune(self._pruned_at)

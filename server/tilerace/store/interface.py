"""What the runtime and the features may ask of a store."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Literal, NamedTuple, Protocol, Self

from tilerace.domain.levels import LEVEL
from tilerace.domain.refusal import Refusal

DAY_S = 86_400
REF_PREFIX = "ref:"
"""Of the records that recognise a resent request for a few minutes."""
HEALTH_PREFIX = "health:"
"""Of the nodes' samples of their load."""
PASSING_PREFIXES = REF_PREFIX, HEALTH_PREFIX
"""These records are never exported, and a store with no others is empty."""
LIFETIME_MS = 1500
"""A node whose heartbeat is older than this has lapsed."""

NodeState = Literal["live", "lapsed", "retired"]
"""A node is retired once it has stopped, or when its level is below the store's format."""

Displace = Literal["none", "retired", "lapsed", "any"]
"""Which owners a claim may replace. Each value includes those before it."""


class StoreError(Exception):
    """The store gave no answer, or refused a write. A write may or may not have happened."""


class TooFewReplicas(StoreError):
    """The store's primary answers, but too few other servers have a copy of what it holds."""


class Epoch(NamedTuple):
    """One owner's term. The token tells terms apart even if a failover rewinds the counter."""

    counter: int
    token: str

    @classmethod
    def after(cls, counter: int) -> Self:
        return cls(counter + 1, secrets.token_hex(6))


class FinalRecord(NamedTuple):
    """What outlives a log."""

    value: bytes
    ttl_s: int


class Append(NamedTuple):
    """With no entries, it only checks that the epoch and the position still hold."""

    log: str
    epoch: Epoch
    position: int
    entries: Sequence[bytes]
    final_record: FinalRecord | None = None
    close: bool = False
    """Delete the log and keep only its final record, which must be given."""


class Claim(NamedTuple):
    epoch: Epoch
    entries: list[bytes]

    def closing(self, log: str, final_record: FinalRecord) -> Append:
        return Append(log, self.epoch, len(self.entries), [], final_record, close=True)


class OwnedBy(NamedTuple):
    node: str


class Record(NamedTuple):
    key: str
    value: bytes
    ttl_s: int


class Swap(NamedTuple):
    key: str
    expected: bytes | None
    """What was read. None means that the record was absent."""
    value: bytes
    ttl_s: int


class Score(NamedTuple):
    """A member's place in an ordered index."""

    ranking: str
    member: str
    value: float | None
    """None takes the member out."""
    ttl_s: int | None = None
    """With a value, sets the lifetime of the whole ranking, which is level 2. None leaves it."""


def final_record_key(log: str) -> str:
    """The braces are the Redis hash tag of the log's other keys."""
    return f"{{{log}}}:summary"


def log_of_final_record(key: str) -> str | None:
    return key[1 : -len("}:summary")] if key.endswith("}:summary") else None


class Store(Protocol):
    """Every method raises `StoreError` when the store is out of reach."""

    name: str
    """For messages. It never holds a password."""
    format: int
    """As this process last saw it. A node's heartbeats keep it current."""
    open_again: Callable[[], Awaitable["Store"]]
    """Opens the same store beside its node. It can be pickled, for another process."""

    async def read_format(self) -> int: ...

    async def raise_format(self, level: int) -> bool:
        """False, with nothing changed, while a node of a lower level has not retired."""

    async def create(self, log: str, node: str, *entries: bytes) -> Claim | None:
        """Start a log, owned by this node, in one write. None if the id is or was in use."""

    async def claim(self, log: str, node: str, displace: Displace) -> Claim | OwnedBy | None:
        """Start a new epoch, if the owner is this node or may be displaced. None for no log."""

    async def read(self, log: str, most: int | None = None) -> list[bytes]:
        """A log's entries, or the first `most` of them, without claiming it. Empty for no log."""

    async def commit(self, appends: Sequence[Append]) -> list[bool]:
        """Write in one round trip. An append is refused unless its epoch is the current one and
        its position is the log's end. One that was already written counts as accepted."""

    async def beat(self, node: str) -> dict[str, NodeState]:
        """Renew this node's heartbeat, and report on all nodes."""

    async def retire(self, node: str) -> None:
        """Give up every log of this node, for others to claim at once."""

    async def forget(self, node: str) -> None:
        """Drop a node from the reports, unless it is live. Its logs must have been claimed."""

    async def owners(self) -> dict[str, str]:
        """The node of each log."""

    async def get(self, key: str) -> bytes | None: ...

    async def get_many(self, keys: Sequence[str], /) -> list[bytes | None]:
        """Of any hash tags, so it may see a later write and miss an earlier one."""

    async def put(self, key: str, value: bytes, ttl_s: int) -> None: ...

    async def put_many(self, *records: Record) -> None:
        """Of any hash tags, so a failure may leave some written."""

    async def swap(self, *changes: Swap) -> bool:
        """Make all the changes at once, or none if any record is no longer as expected.

        The keys must share a hash tag, as in `{guest:ID}:...`, so that one shard holds them all.
        Only a store of format 1, which is never a cluster, takes any keys.
        """

    async def delete(self, key: str) -> None: ...

    def records(self, prefix: str = "") -> AsyncIterator[Record]:
        """In no order, and perhaps more than once."""

    async def put_scores(self, *scores: Score) -> None:
        """In order. A failure may leave some written, and it is safe to repeat."""

    async def top(self, ranking: str, count: int) -> list[str]:
        """The members with the highest scores, the best first."""

    async def rank(self, ranking: str, member: str) -> int | None:
        """One more than the number of members with a higher score."""

    async def size(self, ranking: str) -> int: ...

    def scores(self) -> AsyncIterator[Score]:
        """Of all rankings, in no order, and perhaps more than once."""

    async def risks(self) -> list[str]:
        """How the store is set up to lose what it has acknowledged."""

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        """Send messages to nodes. They keep their order, but any may be lost."""

    async def listen(self, node: str, receive: Callable[[bytes], None]) -> None:
        """Pass on this node's messages until cancelled, or until the store is lost."""

    async def close(self) -> None: ...


def require_known_format(found: int, store: str) -> None:
    if found > LEVEL:
        raise StoreError(
            f"{store} holds format {found}, and this tilerace reads up to format {LEVEL}: "
            "upgrade tilerace"
        )


async def require_level(store: Store, level: int) -> None:
    """Call this before writing or relaying a thing of that level."""
    if level > store.format and not await store.raise_format(level):
        raise Refusal("upgrading", "an upgrade is in progress: try again soon")

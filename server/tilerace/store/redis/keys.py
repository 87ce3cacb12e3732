"""The names of Redis keys. docs/architecture.md says what each holds."""

import re
from functools import cache
from itertools import count

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tilerace.domain.ids import PARTITIONS, partition_of
from tilerace.store.interface import log_of_final_record

PREFIX = "tilerace:"
FORMAT = f"{PREFIX}format"
NODES = f"{PREFIX}nodes"
RANKING = f"{PREFIX}ranking:"
INBOX = f"{PREFIX}inbox:"


class Keys:
    """One Redis has all logs in one partition, whose keys have the plain prefix."""

    def partitions(self) -> list[str]:
        return [PREFIX]

    def partition(self, log: str) -> str:
        """What each of the log's keys begins with."""
        return PREFIX

    def record(self, key: str) -> str:
        return PREFIX + key

    def record_key(self, redis_key: str) -> str:
        return redis_key.removeprefix(PREFIX)

    def records_pattern(self, prefix: str) -> str:
        return f"{PREFIX}{prefix}*"


class ClusterKeys(Keys):
    """A partition's hash tag comes first in its keys, so one script can write to all its logs.

    That slot also holds the partition's finished matches. A write to it waits for them all to
    move when the cluster is resharded.
    """

    def partitions(self) -> list[str]:
        return _tagged_prefixes()

    def partition(self, log: str) -> str:
        return _tagged_prefixes()[partition_of(log)]

    def record(self, key: str) -> str:
        log = log_of_final_record(key)
        return (PREFIX if log is None else self.partition(log)) + key

    def record_key(self, redis_key: str) -> str:
        return re.sub(r"^\{\d+\}", "", redis_key.removeprefix(PREFIX))

    def records_pattern(self, prefix: str) -> str:
        return f"{PREFIX}*{prefix}*"


def owners(partition: str) -> str:
    return f"{partition}owners"


def of_log(partition: str, log: str, part: str) -> str:
    return f"{partition}{{{log}}}:{part}"


def scratch_beside(key: str) -> str:
    """An unused key in the same slot."""
    tagged = re.search(r"\{(.+?)\}", key)
    return f"{PREFIX}scratch:{{{tagged[1] if tagged else key}}}"


@cache
def _tagged_prefixes() -> list[str]:
    """Partition N's tag is the first number whose slot is in the Nth of equal ranges.

    So shards with equal ranges have equal numbers of partitions. This is part of the format.
    """
    tags: dict[int, int] = {}
    for tag in count():
        tags.setdefault(key_slot(b"%d" % tag) * PARTITIONS // REDIS_CLUSTER_HASH_SLOTS, tag)
        if len(tags) == PARTITIONS:
            break
    return [f"{PREFIX}{{{tags[it]}}}" for it in range(PARTITIONS)]

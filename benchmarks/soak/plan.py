"""Which faults each set-up gets."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from itertools import cycle, islice
from random import Random

from benchmarks.soak import node_faults, redis_faults
from benchmarks.soak.deployment import SetupName
from benchmarks.soak.fault import Fault

Inject = Callable[[Fault], Awaitable[None]]

_EVERYWHERE: dict[str, Inject] = {
    "node frozen": node_faults.freeze,
    "node stopped": node_faults.terminate,
    "Redis out of memory": redis_faults.fill_memory,
    "node messages lost": redis_faults.lose_messages,
    "node killed": node_faults.kill,
    "worker killed": node_faults.kill_worker,
}
_SINGLE: dict[str, Inject] = {
    "Redis restarted": redis_faults.restart,
    "Redis cut off": redis_faults.cut_off,
    "node cut off": node_faults.cut_off,
}
_REPLICATED: dict[str, Inject] = {
    "primary killed": redis_faults.kill_primary,
    "partition": redis_faults.partition,
    "primary frozen": redis_faults.freeze_primary,
    "replica killed": redis_faults.kill_replica,
}
_CLUSTER: dict[str, Inject] = {"resharding": redis_faults.reshard, **_REPLICATED}
_OWN = {"single": _SINGLE, "sentinel": _REPLICATED, "cluster": _CLUSTER}
FAULTS = _EVERYWHERE | _SINGLE | _CLUSTER


def is_of_a_node(fault: str) -> bool:
    return FAULTS[fault].__module__ == node_faults.__name__


def plan(
    setups: Sequence[SetupName], count: int, only: Collection[str], random: Random
) -> dict[SetupName, list[str]]:
    """Equal shares, and each kind as often as another. It leaves out a set-up with no such kind."""
    kinds = {
        setup: [it for it in _OWN[setup] | _EVERYWHERE if it in only or not only]
        for setup in setups
    }
    kinds = {setup: theirs for setup, theirs in kinds.items() if theirs}
    planned: dict[SetupName, list[str]] = {}
    for number, (setup, theirs) in enumerate(kinds.items()):
        # In a short run, those that no other set-up has had come first.
        theirs.sort(key=lambda it: it in _EVERYWHERE and any(it in had for had in planned.values()))
        planned[setup] = list(islice(cycle(theirs), len(range(number, count, len(kinds)))))
        random.shuffle(planned[setup])
    return planned

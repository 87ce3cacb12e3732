"""What goes wrong with Redis. A server that has a stand-in comes back only once play goes on."""

import asyncio

from redis.crc import key_slot

from benchmarks.soak.deployment import until
from benchmarks.soak.fault import Fault
from benchmarks.soak.partition import DivisibleCluster, DivisibleSentinels
from benchmarks.support.redis_setups import Cluster, Single
from benchmarks.support.rig import RedisServer
from tilerace.store.redis import keys


async def restart(fault: Fault) -> None:
    primary = await _aim(fault)
    primary.kill()
    await _outage(fault)
    await asyncio.to_thread(primary.start)
    fault.time_from_now()


async def cut_off(fault: Fault) -> None:
    primary = await _aim(fault)
    primary.freeze()
    await _outage(fault)
    primary.thaw()
    fault.time_from_now()


async def fill_memory(fault: Fault) -> None:
    primary = await _aim(fault)
    primary.client.config_set("maxmemory", 1)
    await _outage(fault)
    primary.client.config_set("maxmemory", 0)
    fault.time_from_now()


async def lose_messages(fault: Fault) -> None:
    primary = await _aim(fault)
    for _ in range(5):
        primary.client.client_kill_filter(_type="pubsub", user="default")
        await asyncio.sleep(0.15)


async def kill_primary(fault: Fault) -> None:
    primary = await _aim(fault)
    primary.kill()
    await _until_replaced(fault, primary)
    await asyncio.to_thread(primary.start)
    _replicated(fault).rejoin(primary)


async def freeze_primary(fault: Fault) -> None:
    primary = await _aim(fault)
    primary.freeze()
    await _until_replaced(fault, primary)
    primary.thaw()
    _replicated(fault).rejoin(primary)


async def partition(fault: Fault) -> None:
    primary, setup = await _aim(fault), _replicated(fault)
    await asyncio.to_thread(setup.cut_off, primary)
    await _until_replaced(fault, primary)
    await asyncio.to_thread(setup.reconnect, primary)
    setup.rejoin(primary)


async def kill_replica(fault: Fault) -> None:
    primary, setup = await _aim(fault), _replicated(fault)
    (replica := fault.random.choice(setup.replicas_of(primary))).kill()
    await _outage(fault)
    await fault.until_play_goes_on()
    await asyncio.to_thread(replica.start)
    setup.rejoin(replica)


async def reshard(fault: Fault) -> None:
    """Moves the slots of a live room, its owner's inbox and the heartbeats, in small steps."""
    cluster = fault.deployment.redis
    assert isinstance(cluster, Cluster)
    log = await fault.aim()
    others = keys.INBOX + fault.owners[log], keys.NODES
    for slot in _slot_of(log), *(key_slot(it.encode()) for it in others):
        source = cluster.primary_of(slot)
        target = fault.random.choice([it for it in cluster.primaries() if it is not source])
        cluster.begin_moving(slot, target)
        most = 1
        while await asyncio.to_thread(cluster.move_keys, slot, target, most):
            await asyncio.sleep(0.02)
            most += 1
        await asyncio.to_thread(cluster.finish_moving, slot, target)
        await until(cluster.agrees)


async def _aim(fault: Fault) -> RedisServer:
    """The primary that holds a room with a write under way."""
    setup = fault.deployment.redis
    if isinstance(setup, Cluster):
        return setup.primary_of(_slot_of(await fault.aim()))
    [primary] = await asyncio.to_thread(setup.primaries)
    await fault.aim()
    return primary


def _slot_of(log: str) -> int:
    return key_slot(keys.ClusterKeys().partition(log).encode())


def _replicated(fault: Fault) -> DivisibleSentinels | DivisibleCluster:
    setup = fault.deployment.redis
    assert not isinstance(setup, Single)
    return setup


async def _outage(fault: Fault) -> None:
    """Some are shorter than a heartbeat lasts, and some longer than any request waits."""
    await asyncio.sleep(fault.random.uniform(0.7, 3))


async def _until_replaced(fault: Fault, primary: RedisServer) -> None:
    await until(lambda: _replicated(fault).has_replaced(primary))
    await fault.until_play_goes_on()

"""What goes wrong with a node. Each mends it again, but only once play has gone on without it."""

import asyncio
import os
from signal import SIGKILL, SIGTERM, Signals

from benchmarks.soak.deployment import until, workers_of
from benchmarks.soak.fault import Fault
from benchmarks.support.rig import PATIENCE_S, Process, Server


async def kill(fault: Fault) -> None:
    await _stop(fault, SIGKILL)


async def terminate(fault: Fault) -> None:
    await _stop(fault, SIGTERM)


async def freeze(fault: Fault) -> None:
    server = await _aim(fault)
    await _freeze(fault, server, server)


async def cut_off(fault: Fault) -> None:
    server = await _aim(fault)
    await _freeze(fault, server, fault.deployment.proxies[server])


async def kill_worker(fault: Fault) -> None:
    server = fault.deployment.servers[-1]
    workers = workers_of(server)
    log = await fault.aim(workers.__contains__)
    os.kill(workers[node := fault.owners[log]], SIGKILL)
    await until(lambda: node not in workers_of(server))
    await _until_one_is_taken(fault, node)


async def _aim(fault: Fault) -> Server:
    servers = {server.node: server for server in fault.deployment.servers[:-1]}
    log = await fault.aim(servers.__contains__)
    return servers[fault.owners[log]]


async def _stop(fault: Fault, signal: Signals) -> None:
    server = await _aim(fault)
    server.process.send_signal(signal)
    await asyncio.to_thread(server.process.wait, PATIENCE_S)
    await _until_one_is_taken(fault, server.node)
    await fault.until_play_goes_on()
    await asyncio.to_thread(server.start)


async def _freeze(fault: Fault, server: Server, frozen: Process) -> None:
    frozen.freeze()
    # The worst moment to wake is when a new owner has the log and has not yet added to it.
    await _until_one_is_taken(fault, server.node)
    if fault.random.random() < 1 / 3:
        await fault.until_play_goes_on()
    frozen.thaw()


async def _until_one_is_taken(fault: Fault, node: str) -> None:
    logs = [log for log, owner in fault.owners.items() if owner == node]
    async with asyncio.timeout(PATIENCE_S):
        while True:
            owners = await fault.deployment.owners()
            if {owners.get(log) for log in logs} - {None} != {node}:
                return
            await asyncio.sleep(0.02)

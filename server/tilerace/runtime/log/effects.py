"""Runs a machine's effects, for as long as this node owns its log."""

import asyncio
from functools import partial

from tilerace.runtime.log.outbox import AnyEffect
from tilerace.runtime.log.owner import Owner
from tilerace.store.interface import StoreError

_RETRY_S = 0.2


async def run_effect(effect: AnyEffect, owner: Owner) -> None:
    while not owner.stopped:
        try:
            answer = await effect.run()
        except StoreError:
            await asyncio.sleep(_RETRY_S)
        except Exception as bug:  # noqa: BLE001 - otherwise its machine would wait for ever
            owner.fail(bug)
        else:
            owner.decide(partial(effect.done, answer))
            return

"""Runs a machine's errands, for as long as this node owns its log."""

import asyncio
from functools import partial

from tilerace.runtime.outbox import AnyErrand
from tilerace.runtime.owner import Owner
from tilerace.store.interface import StoreError

_RETRY_S = 0.2


async def see_through(errand: AnyErrand, owner: Owner) -> None:
    while not owner.stopped:
        try:
            answer = await errand.run()
        except StoreError:
            await asyncio.sleep(_RETRY_S)
        except Exception as bug:  # noqa: BLE001 - or its machine would wait for ever
            owner.fail(bug)
        else:
            owner.decide(partial(errand.done, answer))
            return

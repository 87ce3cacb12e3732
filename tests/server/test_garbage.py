import gc
import sys
import weakref

import pytest

from tilerace.process import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    """It collects only when the test says so."""
    monkeypatch.setattr(garbage, "_NEW_OBJECTS_S", 10**6)
    yield garbage.GarbageCollector()
    gc.unfreeze()
    gc.enable()


@pytest.mark.parametrize("cause", ["growth", "time"])
async def test_new_cycles_are_collected_at_once_and_old_ones_after_growth_or_time(
    collector, monkeypatch, cause
):
    kept = Cycle()
    new, old = weakref.ref(Cycle()), weakref.ref(kept)
    collector.keep_collecting()
    del kept
    collector.keep_collecting()
    assert (new(), type(old())) == (None, Cycle)
    with monkeypatch.context() as patch:
        if cause == "growth":
            blocks = sys.getallocatedblocks()
            patch.setattr(sys, "getallocatedblocks", lambda: 3 * blocks)
        else:
            now = garbage.time.monotonic()
            patch.setattr(garbage.time, "monotonic", lambda: now + 301)
        collector.keep_collecting()
    assert old() is None

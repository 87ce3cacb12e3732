"""Beside a node of release 1, each must read the facts and envelopes that the other writes."""

import msgpack
import msgspec
import pytest

from tests.release1.answers import differences
from tests.release1.stores import RECORDED
from tilerace.rooms.state import facts as room_facts
from tilerace.runtime.log.envelopes import Envelope
from tilerace.tournaments.state import facts as tournament_facts

TYPES = {
    "envelope": Envelope,
    "room": room_facts.Opened | room_facts.Fact,
    "event": tournament_facts.Opened | tournament_facts.Fact | tournament_facts.Amended,
}
SAMPLES = dict(line.split(": ") for line in (RECORDED / "samples.txt").read_text().splitlines())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_fact_or_envelope_is_read_and_written_as_before(name):
    old = bytes.fromhex(SAMPLES[name])
    new = msgspec.msgpack.encode(msgspec.msgpack.decode(old, type=TYPES[name.split()[0]]))
    before, after = (msgpack.unpackb(data, strict_map_key=False) for data in (old, new))
    # Release 1 skips the fields that are added at the end of a fact, and unknown keys.
    assert differences(before, after, lists_grow=True) == []

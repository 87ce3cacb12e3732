"""Facts hold their own terms and actions, apart from the wire types that requests bring."""

from typing import get_args

import msgpack
import msgspec
import pytest

from tests.release1.test_bytes import SAMPLES
from tilerace.protocol import actions as wire_actions
from tilerace.protocol.tournament_views import Terms
from tilerace.tournaments.control.commands import stored_action, stored_terms
from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.tournament import TournamentState
from tilerace.tournaments.views.rows import terms_view


def fields_by_tag(union):
    return {
        kind.__struct_config__.tag: (kind.__struct_fields__, kind.__struct_defaults__)
        for kind in get_args(union)
    }


def test_every_action_on_the_wire_has_a_stored_type_with_its_fields_and_defaults():
    assert fields_by_tag(wire_actions.Action) == fields_by_tag(actions.Action)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.startswith("event acted")])
def test_a_requested_action_is_stored_as_release_1_stored_it(name):
    recorded = bytes.fromhex(SAMPLES[name])
    requested = msgspec.convert(msgpack.unpackb(recorded)[-1], wire_actions.Action)
    fact = facts.decode(recorded)
    assert fact.action == stored_action(requested)
    assert facts.encode(fact) == recorded


def test_requested_terms_are_stored_as_release_1_stored_them_and_shown_as_they_came():
    recorded = bytes.fromhex(SAMPLES["event opened"])
    requested = msgspec.convert(msgpack.unpackb(recorded)[2], Terms)
    fact = facts.decode_first(recorded)
    assert fact.terms == stored_terms(requested)
    assert facts.encode(fact) == recorded
    assert terms_view(TournamentState("cup", fact)) == requested


@pytest.mark.parametrize("terms", [Terms, actions.Terms])
def test_terms_have_no_16th_field(terms):
    assert len(terms.__struct_fields__) <= 15, (
        "msgspec writes a longer map header for a struct of 16 fields, also when it omits some, "
        "so all terms would differ from release 1's bytes. Put the new setting in the format, "
        "the rules or a fact of its own, or group the fields that came after release 1."
    )

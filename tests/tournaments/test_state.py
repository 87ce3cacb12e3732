"""`decide` and `apply` on their own, with no machine or clock."""

import pickle

import pytest
from msgspec.structs import replace

from tests.tournaments.simulation import HOST, INVITE, guest, opened
from tilerace.domain.refusal import Refusal
from tilerace.store.interface import DAY_S
from tilerace.tournaments.state import actions, decide, facts, keys
from tilerace.tournaments.state.apply import apply
from tilerace.tournaments.state.tournament import TournamentState
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import Result, RoundRobin, Single

ADA, BO = guest(0).player, guest(1).player


def manage(state, action):
    return apply(state, decide.manage(state, HOST.player, str(len(state.refs)), action, 0))


def listed():
    state = TournamentState("cup", opened(Single()))
    manage(state, actions.Add(["Ada", "Bo", "Cy"]))
    manage(state, actions.AddBots(1))
    return state


def started():
    """W1-1 is Ada against the bot, and is live. W1-2 is Bo against Cy."""
    state = listed()
    apply(state, facts.Started(0, Single(), [0, 1, 2, 3]))
    apply(state, facts.RoomAssigned(0, "W1-1"))
    return state


def refusal_code(decision, *arguments):
    with pytest.raises(Refusal) as refusal:
        decision(*arguments)
    return refusal.value.code


@pytest.mark.parametrize(
    ("make_state", "action", "code"),
    [
        (listed, actions.Add(["Di", " "]), "bad_name"),
        (listed, actions.AddBots(256), "event_full"),
        (listed, actions.Rename(9, "Di"), "not_now"),
        (listed, actions.Reissue(3), "not_now"),
        (listed, actions.Admit(0), "not_now"),
        (listed, actions.Disqualify(0), "not_now"),
        (listed, actions.Forfeit("W1-1", 0), "not_now"),
        (listed, actions.Pause(), "not_now"),
        (listed, actions.End(), "not_now"),
        (started, actions.Add(["Di"]), "entry_closed"),
        (started, actions.Add(["Di", "Ed"]), "entry_closed"),
        (started, actions.Reorder(0, 1), "not_now"),
        (started, actions.Admit(0), "not_now"),
        (started, actions.Extend("W1-1", 5), "not_now"),
        (started, actions.PlayAgain("W9-9"), "not_now"),
        (started, actions.Start(), "not_now"),
        (started, actions.Resume(), "not_now"),
        (started, actions.Edit(opened(RoundRobin()).terms), "not_now"),
    ],
)
def test_an_action_that_is_not_possible_is_refused_before_it_becomes_a_fact(
    make_state, action, code
):
    assert refusal_code(decide.manage, make_state(), HOST.player, "new", action, 0) == code


def test_deciding_changes_nothing():
    state = listed()
    before = pickle.dumps(state)
    assert [
        decide.sign_up(state, ADA, INVITE.lower(), " Ada  L ", 5),
        decide.use_key(state, BO, keys.entrant_key(state, state.entrants[1]), 5),
        decide.use_key(state, BO, keys.host_key(state), 5),
        decide.manage(state, HOST.player, "new", actions.Rename(2, " Cy  B"), 5),
    ] == [
        facts.SignedUp(5, replace(ADA, name="Ada L")),
        facts.Claimed(5, 1, BO),
        facts.HostJoined(5, BO),
        facts.Acted(5, HOST.player, "new", actions.Rename(2, "Cy B")),
    ]
    assert pickle.dumps(state) == before


def test_a_command_that_is_sent_again_gives_no_fact():
    state = started()
    for command in (
        lambda: decide.use_key(state, BO, keys.entrant_key(state, state.entrants[1]), 0),
        lambda: decide.use_key(state, BO, keys.host_key(state), 0),
        lambda: decide.check_in(state, BO, False, 0),
        lambda: decide.manage(state, BO, "once", actions.Pause(), 0),
        lambda: decide.drop_out(state, BO, 0),
    ):
        apply(state, command())
        assert command() is None
    assert decide.sign_up(state, BO, INVITE, None, 0) is None


@pytest.mark.parametrize(
    "action", [actions.Forfeit("F1", 0), actions.Correct("F1", Result(0)), actions.Withdraw(2)]
)
def test_a_fact_that_the_format_forbids_changes_nothing(action):
    state = started()
    manage(state, actions.Withdraw(2))
    before = pickle.dumps(state)
    with pytest.raises(BadInput):
        manage(state, action)
    assert pickle.dumps(state) == before


def test_a_logged_fact_is_applied_even_if_it_would_be_refused_today():
    state = listed()
    apply(state, facts.decode(facts.encode(facts.Acted(0, ADA, "old", actions.AddBots(300)))))
    assert state.entrants.count_server_bots() == 301


def test_apply_returns_only_what_changed():
    state = started()
    changes = [
        manage(state, actions.Announce("Hi")),
        manage(state, actions.Rename(1, "Bo L")),
        manage(state, actions.Extend("W1-2", 5)),
        apply(state, facts.RoomAssigned(0, "W1-2")),
        apply(state, facts.Played(0, "W1-1", Result(0), [])),
    ]
    assert [(set(it.matches), set(it.entrants)) for it in changes] == [
        (set(), set()),
        (set(), {1}),
        ({"W1-2"}, set()),
        ({"W1-2"}, set()),
        ({"W1-1", "F1"}, set()),
    ]


def test_a_start_may_be_a_year_ahead_even_in_a_leap_year():
    latest = 366 * DAY_S
    terms = opened(Single(), starts_at=latest).terms
    assert decide.opening_terms(terms, 0) == terms
    too_late = replace(terms, starts_at=latest + 1)
    assert refusal_code(decide.opening_terms, too_late, 0) == "bad_settings"


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (actions.Announce("x" * 301), "an announcement may have at most 300 characters"),
        (
            actions.Edit(replace(listed().terms, name="x" * 81)),
            "an event's name may have at most 80",
        ),
        (actions.Rename(0, "x" * 25), "a name may have at most 24 characters"),
    ],
)
def test_a_text_that_is_too_long_is_called_what_it_is(action, words):
    with pytest.raises(Refusal, match=words):
        manage(listed(), action)

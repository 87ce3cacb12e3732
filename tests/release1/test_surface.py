"""What release 1 made public is still there. A later release may add to it."""

import pytest

from tests.release1.answers import differences
from tests.release1.stores import RECORDED
from tests.release1.surface import broken, commands, python, routes, wire
from tests.support.processes import get


def recorded(name):
    return (RECORDED / f"{name}.txt").read_text("utf-8").splitlines()


def test_python_keeps_its_names_and_signatures():
    assert broken(recorded("python"), python.describe()) == []


def test_the_wire_keeps_its_requests_messages_and_codes():
    assert broken(recorded("wire"), wire.describe()) == []


def test_commands_keep_their_options_and_variables():
    assert broken(recorded("options"), commands.describe_options()) == []


@pytest.mark.slow
def test_commands_on_boards_and_files_keep_their_output():
    assert broken(recorded("board-output"), commands.describe_board_output()) == []


@pytest.mark.slow
def test_commands_on_a_store_keep_their_output(tmp_path, ids):
    assert broken(recorded("store-output"), commands.describe_store_output(tmp_path, ids)) == []


async def test_commands_on_a_server_keep_their_output(server):
    assert broken(recorded("client-output"), await commands.describe_client_output(server)) == []


async def test_routes_and_metrics_keep_their_answers(server, ids):
    assert broken(recorded("routes"), await routes.describe(server, ids)) == []


def test_limits_keep_their_names(start_server, tmp_path):
    limits = " ".join(f"{name}=99" for name in recorded("limits"))
    assert get(f"{start_server('--data', tmp_path, TILERACE_LIMIT=limits).url}/healthz")[0] == 200


@pytest.mark.parametrize(
    ("today", "found"),
    [
        ([("f", "takes a"), ("f", "takes b"), ("g", "needs a")], []),
        ([("f", "needs a")], ["f: takes a"]),
        ([("f", "takes a"), ("f", "needs b")], ["f: needs b"]),
    ],
)
def test_a_promise_is_broken_by_giving_less_or_asking_more(today, found):
    assert broken(["f: needs a | takes a"], today) == found


def test_an_answer_may_gain_fields_and_nothing_else():
    old = {"seats": [{"ready": True}]}
    assert differences(old, {"seats": [{"ready": True, "team": 1}], "chat": []}) == []
    for seats in [], [{}], [{"ready": 1}], [{"ready": True}] * 2:
        assert len(differences(old, {"seats": seats})) == 1

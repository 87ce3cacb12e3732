import pickle

import pytest

from tilerace_engine import BadInput, Bot, IllegalMove, Link, Match3


@pytest.mark.parametrize("drawing", ["#\n" * 4000, "#" + "\n" * 8000 + "#", "[#]" * 2000])
def test_a_map_of_very_many_lines_is_refused_unread(drawing):
    with pytest.raises(BadInput, match="over 300 lines"):
        Link(map=drawing)


def test_a_long_run_of_spaces_is_read_in_one_pass():
    """Trying each way to split it would take hours."""
    assert Link(map="[##]" + " " * 2_000_000).map == "##"


@pytest.mark.parametrize("rules", [Link(), Match3()])
def test_a_bot_says_that_a_board_has_no_move(rules):
    with pytest.raises(BadInput, match="no legal move"):
        Bot(rules, level=5).turn(["12", "21"])


def test_an_illegal_move_keeps_its_reason_on_the_way_to_another_process():
    assert pickle.loads(pickle.dumps(IllegalMove("no_run"))).reason == "no_run"

import json
import signal
import subprocess
from contextlib import suppress
from functools import partial

import pytest

from tests.support.processes import TILERACE, complaint, tilerace
from tilerace.cli.drawing import layout_text, move_text
from tilerace_engine import points, preset
from tilerace_engine.diff import Layout


def test_a_link_game_is_played_to_the_end_through_mistakes():
    moves = [move_text(move) for move in preset("link", "quick").solution("solo")]
    typed = ["1 1", "9 9 1 1", "1 1 1 1", "", "hint", moves[0].replace(" ", ", "), *moves[1:]]
    done = tilerace("play", "link", "--preset", "quick", "--seed", "solo", stdin="\r\n".join(typed))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("     1  2  3  4  5  6\n  1  ")
    for answer in (
        "four numbers",
        "off the board",
        "two different tiles",
        "Try ",
        "Score: 1 of 24",
    ):
        assert answer in done.stdout
    assert done.stdout.endswith("You won: the goal is reached. Final score: 24 in 24 moves.\n")


def test_the_end_of_input_ends_a_match3_game_with_its_score():
    board = preset("match3").board("solo")
    move = next(board.moves())
    done = tilerace("play", "match3", "--seed", "solo", stdin=b"\xff\n" + move_text(move).encode())
    assert (done.returncode, done.stderr) == (0, "")
    assert "*" in done.stdout
    assert done.stdout.endswith(f"Final score: {points(board.play(*move))} in 1 move.\n")


def test_a_game_that_is_given_up_is_not_called_won():
    done = tilerace("play", "link", stdin="quit\n")
    assert done.stdout.endswith("The game ended before the goal. Final score: 0 in 0 moves.\n")


def test_a_script_gets_one_json_answer_for_each_line():
    done = tilerace("play", "link", "--preset", "quick", "--json", stdin="\nhelp\nhint\n")
    messages = [json.loads(line)["message"] for line in done.stdout.splitlines()]
    assert [message.split()[0] for message in messages] == ["Seed", "No:", "Type", "Try"]


def test_powers_and_ice_stand_before_their_tiles_with_a_key():
    layout = Layout(
        ["12@", "3.1"], [0, 1, 2, 3, 5], ((1, "bomb"), (2, "prism"), (3, "row")), (1, 5)
    )
    assert layout_text(layout).plain.splitlines() == [
        "      1   2   3",
        "  1   1 #!2   @",
        "  2  -3   .  #1",
        "! bomb   # ice   @ prism   - row",
    ]


def test_the_deal_names_its_powers_beside_the_board():
    layout = preset("link", "powers").board("s").layout()
    arguments = "deal", "link", "--preset", "powers", "--seed", "s"
    done, powers = tilerace(*arguments), json.loads(tilerace(*arguments, "--json").stdout)["powers"]
    assert (done.stdout.split(), done.stderr.count(" at ")) == (layout.rows, len(layout.powers))
    (tile, kind), width = layout.powers[0], len(layout.rows[0])
    assert powers[0] == {"cell": list(divmod(tile, width)), "kind": kind}


@pytest.mark.parametrize("game", ["link", "match3"])
def test_a_battle_against_a_bot_is_played_to_its_end_and_its_seed_repeats_it(game):
    arguments = "play", game, "--preset", "battle", "--seed", "duel", "--level", "5"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    typed = []
    with subprocess.Popen([*TILERACE, *arguments, "--json"], **pipes) as script:

        def ask(line):
            print(line, file=script.stdin)
            return json.loads(script.stdout.readline())

        last = json.loads(script.stdout.readline())
        while last["places"] is None:
            typed.append(ask("hint")["message"].removeprefix("Try ").rstrip("."))
            last = ask(typed[-1])
            assert last["ms"] == 2000 * len(typed)
    assert (script.returncode, last["places"]) == (0, [2, 1])
    shown = tilerace(*arguments, stdin="\n".join(typed)).stdout
    for words in "The bot sent ", "Ice lands on ", "# ice", "You [#", "You lost: ":
        assert words in shown
    assert shown.endswith(f"Final score: {last['score']} in {len(typed)} moves.\n")


def test_only_a_battle_has_a_bot():
    assert "--preset battle" in complaint(tilerace("play", "link", "--level", 2, stdin=""))


def test_ctrl_c_ends_cleanly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run that was started in the background would pass on an ignored SIGINT.
    as_on_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*TILERACE, "play", "link"], preexec_fn=as_on_a_terminal, **pipes
    ) as game:
        while game.stdout.read(1) not in (b">", b""):
            pass
        # Python misses a signal that comes between its prompt and its read, so press again.
        for _ in range(10):
            game.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                game.wait(3)
        assert (game.returncode, game.stderr.read()) == (0, b"")
        assert b"Final score: 0" in game.stdout.read()

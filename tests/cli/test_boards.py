import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import plain
from tests.support.processes import TILERACE, complaint, tilerace
from tilerace.cli.main import main

CORE = "33221114\n43434113\n31411412\n23431244\n42422214\n33212311\n52132145\n34513233\n"
REFILLS = ",,5332,2,2413,3344,43221,53"


def as_json(*arguments, stdin="", code=0):
    done = tilerace(*arguments, "--json", stdin=stdin)
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def in_process(monkeypatch, capsys):
    """Runs a command without the second that a new process takes to start."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["tilerace", *arguments])
        stream = None if stdin is None else io.TextIOWrapper(io.BytesIO(stdin))
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(arguments, ended.value.code or 0, *capsys.readouterr())

    return run


def test_cascade_resolves_the_core_example():
    result = as_json("cascade", "-", "--refill", REFILLS, stdin=CORE)
    assert ([step["points"] for step in result["steps"]], result["points"]) == ([55, 20], 75)
    assert result["steps"][0]["groups"][0] == [[0, 4], [0, 5], [0, 6], [1, 6], [2, 6]]
    assert result["board"] == result["steps"][1]["board"]
    assert result["swaps"] == [[*a, *b] for a, b in plain.swaps(result["board"])]


def test_cascade_prints_each_step_plainly_in_a_pipe_and_in_colour_on_a_terminal():
    text = tilerace("cascade", "-", "--refill", REFILLS, stdin=CORE).stdout
    assert "33221114    3322***4    33223324\n" in text
    assert "Step 2: 20 points (10 + 10)" in text
    assert "Total: 75 points" in text
    assert "\x1b" not in text
    on_terminal = tilerace("cascade", "--seed", "x", TTY_COMPATIBLE="1", TERM="xterm", NO_COLOR="")
    assert "\x1b[31m1" in on_terminal.stdout


def test_cascade_deals_the_same_random_board_for_a_seed():
    first = as_json("cascade", "--seed", "a")
    assert first == as_json("cascade", "--seed", "a") != as_json("cascade", "--seed", "b")
    assert not plain.groups(first["board"])


def test_cascade_swaps_first_and_can_leave_the_gaps():
    result = as_json("cascade", "-", "--no-refill", "--swap", 1, 3, 2, 3, stdin="112\n231")
    assert (result["points"], result["board"]) == (10, ["...", "232"])
    refused = as_json("cascade", "-", "--swap", 1, 1, 2, 1, stdin="112\n231", code=1)
    assert (refused["reason"], refused["swaps"]) == ("no_run", [[0, 2, 1, 2]])


POWERED = "1213\n4142\n2@33\n"
POWER_OPTIONS = ["--powers", "--power", "1", "1", "bomb", "--power", "3", "4", "row", "--no-refill"]


def test_cascade_with_powers_lists_those_that_fired_and_those_that_are_left(in_process):
    arguments = ["cascade", "-", *POWER_OPTIONS, "--swap", "1", "2", "2", "2"]
    assert json.loads(in_process(*arguments, "--json", stdin=POWERED.encode()).stdout)["steps"] == [
        {
            "groups": [[[0, 0], [0, 1], [0, 2]]],
            "fired": [{"cell": [0, 0], "kind": "bomb", "cleared": [[1, 0], [1, 1]]}],
            "points": 20,
            "board": ["...3", "..42", "2@33"],
            "powers": [{"cell": [2, 3], "kind": "row"}],
        }
    ]
    text = in_process(*arguments, stdin=POWERED.encode()).stdout
    assert "Fired: bomb at (1, 1), clearing 2 tiles\nPowers: row at (3, 4)\n\n" in text


def test_a_refused_swap_lists_the_swaps_of_powers_too(in_process):
    arguments = ["cascade", "-", "--powers", "--swap", "1", "1", "1", "2", "--json"]
    refused = in_process(*arguments, stdin=b"12@")
    assert (refused.returncode, json.loads(refused.stdout)["swaps"]) == (1, [[0, 1, 0, 2]])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "@ is a prism only in a cascade with powers"),
        ("--power", "takes a row, a column and a kind"),
        ("--power 1 bomb --json", "not '1 bomb --json'"),
        ("--power 0 1 row", "row 0, column 1 is off the board"),
        ("--power 1 1 laser", "one of row, column, bomb, not 'laser'"),
        ("--power 3 2 row", "row 3, column 2 (counting from 1) has no coloured tile"),
        ("--power 1 1 row --power 1 1 bomb", "is given two powers"),
    ],
)
def test_cascade_says_what_is_wrong_with_a_power(in_process, options, words):
    done = in_process("cascade", "-", *options.split(), stdin=POWERED.encode())
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_link_lists_every_pair_with_its_corners():
    assert as_json("link", "-", stdin="1.2\n2.1") == {
        "pairs": [
            {"from": [0, 0], "to": [1, 2], "path": [[0, 0], [0, 1], [1, 1], [1, 2]]},
            {"from": [0, 2], "to": [1, 0], "path": [[0, 2], [0, 1], [1, 1], [1, 0]]},
        ]
    }


def test_link_draws_a_path_around_the_board_or_says_why_there_is_none():
    around = tilerace("link", "-", "--around", "--pair", 1, 1, 1, 3, stdin="121\n345")
    assert around.stdout.splitlines()[:4] == [
        "     1  2  3",
        "     +-----+",
        "  1  1  2  1",
        "  2  3  4  5",
    ]
    within = tilerace("link", "-", "--pair", 1, 1, 1, 3, stdin="121\n345")
    assert within.returncode == 1
    assert "no path of at most three segments" in within.stdout


def test_a_guess_about_zero_is_noted_beside_the_json():
    done = tilerace("link", "-", "--json", stdin="1 0 1\n2 0 2")
    assert len(json.loads(done.stdout)["pairs"]) == 2
    assert "--zero pattern" in done.stderr
    assert len(as_json("link", "-", "--zero", "pattern", stdin="1 0 1\n2 0 2")["pairs"]) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_file_reads_in_the_encodings_that_windows_saves(tmp_path, encoding):
    file = tmp_path / "棋盘.txt"
    file.write_bytes("a,A\r\n".encode(encoding))
    assert len(as_json("link", file)["pairs"]) == 1


def test_deal_gives_a_solution_that_clears_its_board():
    dealt = as_json(
        "deal", "link", "--preset", "qq", "--seed", "s", "--gravity", "left", "--around"
    )
    solution = [(tuple(move[:2]), tuple(move[2:])) for move in dealt["solution"]]
    assert plain.is_cleared_by(dealt["board"], solution, around=True, gravity="left")


def test_deal_prints_a_board_that_the_other_commands_read():
    board = tilerace("deal", "match3", "--seed", "s").stdout
    assert board.split() == as_json("deal", "match3", "--seed", "s")["board"]
    assert as_json("cascade", "-", stdin=board)["points"] == 0


def test_deal_takes_a_drawn_map():
    assert as_json("deal", "link", "--map", "-", stdin="x.\n.x")["board"] == ["1.", ".1"]


def test_a_map_file_needs_no_extension_and_does_not_hide_a_named_map(
    in_process, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for name in ("mine", "heart"):
        (tmp_path / name).write_text("#.#")
    assert in_process("deal", "link", "--map", "mine").stdout == "1.1\n"
    assert len(in_process("deal", "link", "--map", "heart").stdout.split()) == 10
    assert "no map 'hart'" in complaint(in_process("deal", "link", "--map", "hart"))


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("link missing.txt", "", "cannot read missing.txt: No such file"),
        ("link -", "12\n1", "line 2 has 1 cell"),
        ("link -", b"1\n\xff", "line 2: this is not UTF-8"),
        ("link -", bytes(range(8)), "standard input is not text"),
        ("link -", b"PK\x03\x04", "workbook"),
        ("link -", "1" * 70_000, "larger than the limit"),
        ("link - --pair 0 1 1 2", "11", "row 0, column 1 is off the board"),
        ("link - --pair 1 1 1", "11", "--pair"),
        ("cascade - --refill 2,3", "111", "column 3 ran out"),
        ("cascade - --refill 2,3,?", "111", "hold '?'"),
        ("cascade --refill 1 --no-refill", "", "contradict"),
        ("deal chess", "", "choose from link, match3"),
        ("deal link --preset blitz", "", "choose from classic, qq, quick"),
        ("deal link --gravity sideways", "", "gravity must be one of"),
        ("deal match3 --around", "", "match3 has no --around"),
        ("verify -", "{}", "not a tilerace replay"),
        ("shuffle", "", "No such command"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else None,
)
def test_bad_input_gets_one_clear_line(arguments, stdin, cause):
    done = tilerace(*arguments.split(), stdin=stdin)
    assert cause in complaint(done)
    assert done.stdout == ""


def test_every_command_has_help_with_an_example(in_process):
    listing = tilerace("--help").stdout.partition("Commands:")[2].partition("\n\n")[0]
    commands = [line.split()[0] for line in listing.strip().splitlines()]
    assert "serve" in commands
    for command in commands:
        assert f"Example: tilerace {command}" in in_process(command, "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["link", ""], b"", "name of the file is empty"),
        (["link", "-"], None, "it is closed"),
        (["play", "link"], None, "it is closed"),
        (["play", "link", "--map", "-"], b"##", "--map needs a name or a file"),
        (["deal", "link", "--map", "-"], b"heart", "line 1, cell 1: 'h'"),
        (["deal", "link", "--gravity", ""], b"", "gravity must be one of"),
    ],
)
def test_a_missing_value_or_stream_gets_one_clear_line(in_process, arguments, stdin, cause):
    assert cause in complaint(in_process(*arguments, stdin=stdin))


def deal_into(output, *options):
    command = [*TILERACE, "deal", "match3", "--seed", "s", *options]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)


def test_a_reader_that_has_left_ends_the_command_quietly_and_not_as_a_no():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as output:
        done = deal_into(output)
    assert (done.returncode, done.stderr) == (141, "")


def test_output_that_cannot_be_written_gets_one_clear_line():
    with Path(os.devnull).open() as read_only:
        assert "cannot write the output" in complaint(deal_into(read_only, "--json"))

"""What the commands say, and their exit codes, when things do not go as meant."""

import asyncio
import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import TILERACE, clean_environment, complaint, tilerace
from tilerace.cli.terminal import console, note, print_line

EXPORT = Path(__file__).parents[1] / "operations" / "format-1.jsonl"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    assert f"into the data folder {folder}" in tilerace("import", EXPORT, "--data", folder).stderr
    return folder


@pytest.mark.parametrize("command", ["export -", "admin guests"])
def test_output_that_has_nowhere_to_go_is_not_a_no(command, data):
    def run(output):
        words = [*TILERACE, *command.split(), "--data", data]
        return subprocess.run(
            words, stdout=output, stderr=subprocess.PIPE, text=True, env=clean_environment()
        )

    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as gone, Path(os.devnull).open() as read_only:
        left, refused = run(gone), run(read_only)
    assert (left.returncode, left.stderr) == (141, "")
    assert "cannot write the output" in complaint(refused)


def test_an_empty_list_names_the_store_that_was_asked(data):
    done = tilerace("admin", "events", "--data", data)
    assert (done.returncode, done.stdout, str(data) in done.stderr) == (0, "", True)


def test_a_name_in_place_of_an_id_is_told_where_ids_are(data):
    assert "admin guests" in complaint(tilerace("admin", "ban", "Ada", "--data", data))


@pytest.mark.parametrize("group", [[], ["admin"]])
def test_a_group_alone_lists_its_commands_in_whole_sentences(group):
    commands = tilerace(*group).stdout.partition("Commands:")[2]
    assert "Example" in commands
    assert "..." not in commands


def test_a_preset_names_its_game():
    assert "at most 180 s" in tilerace("plan", "swiss", "--entrants=4", "--preset=sprint").stdout


async def test_a_page_is_not_taken_for_a_damaged_replay(url):
    assert "is a web page" in complaint(await asyncio.to_thread(tilerace, "verify", url))


def test_a_files_terminal_escapes_are_shown_as_text(tmp_path):
    key = "\x1b]0;title\x07\x9b2J\u202e"
    header = EXPORT.read_text().splitlines()[0]
    for words, text in [
        (["verify", "-"], json.dumps({"format": 1, "settings": {key: 1}})),
        (["import", "-", "--data", tmp_path], f"{header}\n{json.dumps({'type': key})}"),
        (["roster", key], ""),
    ]:
        said = complaint(tilerace(*words, stdin=text.encode()))
        assert said.strip().isprintable()
        assert "title" in said


def test_all_output_shows_control_characters_as_text(capsys):
    for show in console().print, print_line, note:
        show("郑\u3000伟\x1b[2J\r\nBo")
    out, err = capsys.readouterr()
    assert out + err == "郑\u3000伟\\x1b[2J\\r\nBo\n" * 3

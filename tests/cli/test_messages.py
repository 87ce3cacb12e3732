"""What the commands say, and their exit codes, when things do not go as meant."""

import asyncio
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import TILERACE, clean_environment, complaint, tilerace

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

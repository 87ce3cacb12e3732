"""The product as a stranger installs it, in a fresh environment outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.processes import clean_environment, get, tilerace

ROOT = Path(__file__).parents[2]


def run(*command, cwd=None, **environment):
    return subprocess.run(
        command,
        cwd=cwd,
        env=clean_environment(**environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """What git tracks or would track, with nothing built."""
    listed = succeed("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).is_file():
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "source" / name)
    return tmp_path / "source"


def wheel(source):
    """Built from the sdist, and with no Node, which only the sdist's own build needs."""
    build = sys.executable, "-m", "build", "--no-isolation"
    succeed(*build, "--sdist", source)
    shutil.unpack_archive(next((source / "dist").glob("*.tar.gz")), source / "unpacked")
    [unpacked] = (source / "unpacked").iterdir()
    succeed(*build, "--wheel", unpacked, PATH=str(source / "nothing"))
    return next((unpacked / "dist").glob("*.whl"))


def git_url(source):
    succeed("git", "init", cwd=source)
    succeed("git", "add", ".", cwd=source)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    succeed("git", *author, "commit", "--no-gpg-sign", "-m", "All", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(("package", "game"), [(wheel, "link"), (git_url, "match3")])
def test_two_bots_finish_a_match_that_verifies(package, game, source, tmp_path, start_server):
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    pip = sys.executable, "-m", "pip", "--python", programs / "python"
    succeed(*pip, "install", "--no-compile", package(source))
    shutil.rmtree(source)
    without_node = {"command": [programs / "tilerace"], "PATH": str(programs)}
    server = start_server("--data", tmp_path / "data", **without_node)
    scripts = re.findall(r'"(/[\w-]+\.js)"', get(server.url)[1].decode())
    assert any(b"tilerace.v1" in get(server.url + script)[1] for script in scripts)

    def bot(level):
        preset = {"link": "quick", "match3": "moves"}[game]
        options = ["--game", game, "--preset", preset, "--level", level, "--pace", 10, "--json"]
        done = tilerace("bot", server.url, *options, **without_node)
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    with ThreadPoolExecutor() as threads:
        (start, first), (other_start, second) = threads.map(bot, (2, 5))
    assert start == other_start
    url = f"{server.url}/api/replays/{start['room']}"
    replay = json.loads(get(url)[1])
    # At one pace the bots may draw, and then they play another game.
    games = replay["games"]
    movers = [move["seat"] for played in games for move in played["moves"]]
    for result in (first, second):
        assert result["score"] == sum(played["scores"][result["seat"]] for played in games)
        assert result["moves"] == movers.count(result["seat"])
    assert json.loads(tilerace("verify", url, "--json", **without_node).stdout)["valid"] is True
    games[-1]["scores"][0] += 1
    forged = tilerace("verify", "-", stdin=json.dumps(replay), **without_node)
    assert forged.returncode == 1
    assert "the scores should be" in forged.stdout


def test_building_without_node_says_so(source, tmp_path):
    done = run(
        sys.executable, "-m", "build", "--no-isolation", "--wheel", source, PATH=str(tmp_path)
    )
    assert done.returncode != 0
    assert "needs Node 18 or later" in done.stdout

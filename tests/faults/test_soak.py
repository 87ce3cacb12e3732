import re
import sys

import pytest

from benchmarks.soak.plan import FAULTS
from tests.support.processes import tilerace

PLAYED = "acknowledged moves", "battles", "mass races", "rated matches", "tournaments"


def soak(tmp_path, *options):
    """The run, and each row of its report's counts."""
    command = sys.executable, "-m", "benchmarks.soak"
    done = tilerace("--seed", 1, *options, command=command, timeout=540, TMPDIR=str(tmp_path))
    rows = re.findall(r"^\| ([a-z ]+) \|([\d, |]+)$", done.stdout, re.MULTILINE)
    counts = {name: list(map(int, re.findall(r"\d+", row.replace(",", "")))) for name, row in rows}
    return done, counts


def test_each_setup_comes_through_its_faults_with_no_damage(tmp_path):
    done, counts = soak(tmp_path, "--faults", 18, "--matches", 2)
    assert done.returncode == 0, done.stdout + done.stderr
    assert counts["faults"] == [6, 6, 6, 18]
    assert all(f"| {fault} |" in done.stdout for fault in FAULTS)
    assert all(min(counts[name]) > 0 for name in PLAYED), done.stdout


@pytest.mark.parametrize(
    ("safeguard", "setup", "fault"),
    [("fencing", "single", "node frozen"), ("wait", "sentinel", "partition")],
)
def test_the_soak_finds_lost_moves_without_a_safeguard(tmp_path, safeguard, setup, fault):
    options = "--setup", setup, "--only", fault, "--matches", 20, "--faults", 80
    done, counts = soak(tmp_path, "--without", safeguard, *options)
    assert done.returncode == 1
    assert counts["acknowledged moves lost"][0] > 0, done.stdout + done.stderr

"""Which checks `run.py test` starts. The commands are noted, since each would run this suite."""

import importlib.util
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "run.py"


@pytest.mark.parametrize(
    ("options", "checks"),
    [
        ([], ["linters", "lowest", "pytest"]),
        (["--quick"], ["linters", "pytest"]),
        (["-k", "swiss"], ["linters", "pytest"]),
        (["--lowest"], ["lowest"]),
    ],
)
def test_the_lowest_versions_are_tried_in_a_whole_run_or_when_asked(options, checks, monkeypatch):
    spec = importlib.util.spec_from_file_location("run", SCRIPT)
    spec.loader.exec_module(script := importlib.util.module_from_spec(spec))
    started = []

    def note(program, *arguments, **_):
        if program == script.PROGRAMS / "mypy":
            started.append("linters")
        elif "pytest" in arguments:
            started.append("pytest")

    script.run = note
    script.set_up_tests = lambda **_: None
    script.test_lowest_versions = lambda _: started.append("lowest")
    script.OLDEST_PYTHON = sys.version_info[:2]
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    script.test(options)
    assert started == checks

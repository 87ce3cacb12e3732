"""Another version of tilerace, installed beside this one."""

import subprocess
import sys
from pathlib import Path

from benchmarks.support.rig import ROOT

RELEASE_1 = "bbd5531"
SOURCE_HELP = "a commit, or the path of a checkout; by default release 1"


def check_out(source: str, folder: Path) -> Path:
    """Gives the path of a checkout, or of a commit that it unpacks in `folder`."""
    checkout = Path(source).resolve()
    if not (checkout / "run.py").is_file():
        archive = subprocess.run(["git", "archive", source], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode != 0:
            sys.exit(f"{source} is neither a checkout nor a commit in this clone's history.")
        (checkout := folder / "checkout").mkdir()
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=checkout, check=True)
    return checkout


def install(source: str, folder: Path) -> list[str]:
    """Gives the `tilerace` command of a checkout or a commit."""
    checkout = check_out(source, folder)
    program = checkout / ".venv" / "bin" / "tilerace"
    if not program.exists():
        print(f"Installing {source}", file=sys.stderr, flush=True)
        # This installs what that version pins, and serves nothing.
        set_up = [sys.executable, "run.py", "serve", "--help"]
        subprocess.run(set_up, cwd=checkout, stdout=subprocess.DEVNULL, check=True)
    return [str(program)]

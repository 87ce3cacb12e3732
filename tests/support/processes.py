"""The `tilerace` command, run as a user runs it."""

import asyncio
import subprocess
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.support.rig import PATIENCE_S, TILERACE, clean_environment, free_port, get

__all__ = ["TILERACE", "clean_environment", "complaint", "free_port", "get", "tilerace"]


def tilerace(*arguments, stdin=b"", command=TILERACE, timeout=120, **environment):
    """Run a command to its end. Its output is text."""
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        env=clean_environment(**environment),
        timeout=timeout,
        check=False,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


async def command(*arguments):
    """The output of a command that must succeed, run beside the event loop."""
    done = await asyncio.to_thread(tilerace, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def redirect_of(port, path):
    """Where plain HTTP is sent, without going there."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)) as connection:
        connection.request("GET", path)
        return connection.getresponse().headers["Location"]


def complaint(done):
    """The one line of a command that refused its input."""
    assert done.returncode == 2, done.stdout + done.stderr
    [line] = done.stderr.splitlines()
    return line

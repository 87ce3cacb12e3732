"""What a process needs to hold thousands of sockets: enough open files, and a fast event loop."""

import asyncio
import sys
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec
from typing import TypeVar

_MANY_FILES = 10_240
"""All that macOS grants, though it reports no hard limit."""
_Outcome = TypeVar("_Outcome")


def allow_many_files() -> int | None:
    """Raises the usual soft limit of 256 or 1,024 open files. Gives the limit, if there is one."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(OSError, ValueError):
        most = max(soft, _MANY_FILES) if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        soft = most
    return None if soft == resource.RLIM_INFINITY else soft


def run_fast(main: Coroutine[None, None, _Outcome]) -> _Outcome:
    """On uvloop, where it exists."""
    if sys.platform != "win32" and find_spec("uvloop"):
        import uvloop

        return uvloop.run(main)
    return asyncio.run(main)

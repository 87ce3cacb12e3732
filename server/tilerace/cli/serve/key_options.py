"""The keys that `serve` asks of hosts and of admins."""

import re
from itertools import pairwise
from typing import Annotated

import typer

from tilerace_engine.errors import BadInput

_SHORTEST = 20
_FEWEST_STEPS = 10
_MAKE_ONE = 'make one with: python3 -c "import secrets; print(secrets.token_hex(16))"'

HostingKey = Annotated[
    str | None,
    typer.Option(
        metavar="KEY",
        envvar="TILERACE_HOSTING_KEY",
        help="Ask for this to host a tournament. Without it, anyone can host.",
    ),
]
AdminKey = Annotated[
    str | None,
    typer.Option(metavar="KEY", envvar="TILERACE_ADMIN_KEY", help="Serve /admin, behind this key."),
]


def chosen_hosting_key(typed: str | None) -> str | None:
    if typed is not None and not typed.strip():
        raise BadInput("--hosting-key must not be blank")
    return typed and typed.strip()


def chosen_admin_key(typed: str | None, hosting_key: str | None) -> str | None:
    """No message repeats the key."""
    if typed is None:
        return None
    key = typed.strip()
    if not re.fullmatch("[ -~]*", key):
        raise BadInput(f"--admin-key goes in a header, so it must be plain ASCII; {_MAKE_ONE}")
    # A repeated word, or a run such as 12345, has few different steps between its characters.
    steps = {ord(second) - ord(first) for first, second in pairwise(key)}
    if len(key) < _SHORTEST or len(steps) < _FEWEST_STEPS:
        raise BadInput(f"--admin-key needs {_SHORTEST} or more random characters; {_MAKE_ONE}")
    if key == hosting_key:
        raise BadInput(f"--admin-key must not be the hosting key, which hosts know; {_MAKE_ONE}")
    return key

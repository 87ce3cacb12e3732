"""The feature level that each request needs. The gateway checks it before any handler runs."""

from tilerace.domain.levels import level_of_game
from tilerace.protocol.requests import Configure, Create, Request


def level_of_request(request: Request) -> int:
    """A request that release 1 cannot read, or that leads to such a fact, must be named here."""
    if isinstance(request, (Create, Configure)):
        return level_of_game(request.settings)
    return 1

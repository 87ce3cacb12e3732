"""The keys in hosts' and entrants' links. None is stored: each is derived from the log's secret."""

import hmac

from tilerace.domain.ids import derived_id
from tilerace.domain.refusal import Refusal
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.tournament import TournamentState


def host_key(state: TournamentState) -> str:
    return derived_key(state.secret, "host", state.host_reissues)


def entrant_key(state: TournamentState, entrant: Entrant) -> str:
    return derived_key(state.secret, str(entrant.number), entrant.reissues)


def holder_of(state: TournamentState, key: str) -> Entrant | None:
    """None for the hosts' key. A wrong key is refused."""
    holder = key.partition("-")[0]
    entrant = state.entrants.get(int(holder)) if holder.isdecimal() else None
    known = entrant_key(state, entrant) if entrant and entrant.level is None else host_key(state)
    if not is_same(key, known):
        raise Refusal("bad_key", "that link is wrong, or the host has replaced it")
    return entrant


def is_same(key: str, known: str) -> bool:
    """Takes the same time wherever the two differ, so timing does not reveal a key."""
    return hmac.compare_digest(key.encode(), known.encode())


def derived_key(secret: str, holder: str, reissues: int) -> str:
    proof = hmac.digest(secret.encode(), f"{holder}:{reissues}".encode(), "sha256")
    return f"{holder}-{derived_id(proof)}"

"""A tournament's log: its name in the store, and how its entries are read and packed."""

import logging
import zlib
from collections.abc import Iterator, Sequence

import msgspec

from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.apply import apply
from tilerace.tournaments.state.tournament import TournamentState

logger = logging.getLogger(__name__)

LOG_KIND = "event"


def log_of(tournament_id: str) -> str:
    return f"{LOG_KIND}:{tournament_id}"


def tournament_of(log: str) -> str:
    return log.removeprefix(f"{LOG_KIND}:")


def decode_log(
    tournament_id: str, entries: Sequence[bytes]
) -> tuple[TournamentState, Iterator[facts.Fact]]:
    """The tournament as it opened, and the facts that are still to be applied to it."""
    first, *later = facts.amended(entries)
    return TournamentState(tournament_id, facts.decode_first(first)), map(facts.decode, later)


def readable_state(tournament_id: str, entries: Sequence[bytes]) -> TournamentState:
    """The state up to the first damaged entry, if there is one. For reading, not for running."""
    state, later = decode_log(tournament_id, entries)
    try:
        for fact in later:
            apply(state, fact)
    except Exception:
        logger.exception(
            "a tournament's log can be read only in part", extra={"event": tournament_id}
        )
    return state


def latest_terms(entries: Sequence[bytes]) -> actions.Terms:
    """As the host last gave them. It applies no fact, so it is quick for a long log."""
    first, *later = facts.amended(entries)
    for entry in reversed(later):
        if b"edit" in entry:
            match facts.decode(entry):
                case facts.Acted(action=actions.Edit(terms=terms)):
                    return terms
    return facts.decode_first(first).terms


def closed_state(tournament_id: str, packed: bytes) -> TournamentState:
    """A tournament that was closed while it ran is shown as stopped."""
    state = readable_state(tournament_id, unpack_entries(packed))
    if state.matches is not None:
        state.matches.tournament.stop()
        state.matches.reconcile()
    return state


def pack_entries(entries: Sequence[bytes]) -> bytes:
    """A closed tournament keeps its whole log as one value, so it is read as a live one is."""
    return zlib.compress(msgspec.msgpack.encode(facts.amended(entries)), 1)


def unpack_entries(packed: bytes) -> list[bytes]:
    """A deleted tournament leaves an empty value, which has no entries."""
    return msgspec.msgpack.decode(zlib.decompress(packed), type=list[bytes]) if packed else []

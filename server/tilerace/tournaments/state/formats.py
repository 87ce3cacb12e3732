"""What the server does differently for some formats.

The formats themselves, with their pairing and standings, are in `tilerace_engine/tournament/`. A
new one needs a line here only if one of these answers is wrong for it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import AnyFormat, Arena, Groups, Heats, Swiss


def is_continuous(chosen: AnyFormat) -> bool:
    """Whether it has no rounds, and pairs whoever is present and free."""
    return isinstance(chosen, Arena)


def duration_s(chosen: AnyFormat) -> int | None:
    """None if it ends when its matches are played."""
    return 60 * chosen.minutes if isinstance(chosen, Arena) else None


def allows_late_sign_up(chosen: AnyFormat) -> bool:
    """Elsewhere a late entrant takes away someone's bye, which is for the host to decide."""
    return isinstance(chosen, Arena | Swiss | Heats)


def planned_rounds(chosen: AnyFormat, entrants: int) -> int | None:
    """For a format that pairs one round at a time, so that its matches do not show the number."""
    return chosen.size(entrants).rounds if isinstance(chosen, Swiss) else None


def nearest_playable(chosen: AnyFormat, entrants: int) -> AnyFormat | None:
    """The format with as few changes as make it suit the entrants. None if there are too few."""
    for candidate in (chosen, *_reduced(chosen, entrants)):
        try:
            candidate.check(entrants)
        except BadInput:
            continue
        return candidate
    return None


def _reduced(chosen: AnyFormat, entrants: int) -> Iterator[AnyFormat]:
    """The nearest to the host's choice comes first."""
    if isinstance(chosen, Swiss):
        yield from (Swiss(rounds=rounds) for rounds in range((chosen.rounds or 1) - 1, 0, -1))
    elif isinstance(chosen, Heats):
        yield from (replace(chosen, rounds=rounds) for rounds in range(chosen.rounds - 1, 0, -1))
    elif isinstance(chosen, Groups):
        # Where only one advances from the only group, there is no playoff. So 2 is tried last.
        for advance in (*range(chosen.advance, 0, -1), 2):
            groups = min(chosen.groups or 0, entrants // max(2, advance))
            if groups * advance > 1:
                yield replace(chosen, groups=groups, advance=advance)
            yield replace(chosen, groups=None, advance=advance)

"""Cuts names to the longest that is allowed, and keeps what tells them apart."""

from collections import defaultdict

from tilerace.domain.names import MAX_NAME_LENGTH, clean_name

_SHORTEST_START = 9
_LONGEST_PART = MAX_NAME_LENGTH - _SHORTEST_START - 1


def shortened(names: list[str]) -> list[str]:
    alike = defaultdict[str, set[str]](set)
    for name in names:
        alike[name[:MAX_NAME_LENGTH].rstrip()].add(name)
    cut: dict[str, str] = {}
    for start, group in alike.items():
        long = [name for name in group if len(name) > MAX_NAME_LENGTH]
        if len(group) > 1:
            for name, part in zip(long, _differing_parts(long, list(group)), strict=True):
                cut[name] = f"{start[: MAX_NAME_LENGTH - len(part) - 1].rstrip()}…{part}"
    return [clean_name(cut.get(name, name[:MAX_NAME_LENGTH])) for name in names]


def _differing_parts(names: list[str], group: list[str]) -> list[str]:
    """From the word in which the group begins to differ. A long part loses its shared end first."""
    shared = _shared_start(group)
    start = shared.rfind(" ", -_LONGEST_PART // 2) + 1 or len(shared)
    shared_end = len(_shared_start([name[start:][::-1] for name in group]))
    parts = []
    for name in names:
        part = name[start : max(start + _LONGEST_PART, len(name) - shared_end)].strip()
        if len(part) > _LONGEST_PART:
            part = f"{part[: _LONGEST_PART // 2]}…{part[1 - _LONGEST_PART // 2 :]}"
        parts.append(part)
    return parts


def _shared_start(texts: list[str]) -> str:
    first, last = min(texts), max(texts)
    return first[: next((at for at, it in enumerate(first) if it != last[at]), None)]

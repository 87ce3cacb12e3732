"""Nobody changes what nodes store or relay without deciding its feature level.

shared_types.txt lists each such struct with its fields, and the words that a field may hold.
An entry that release 1 cannot read ends in its level, as in `teams@2`.
"""

import re
from pathlib import Path

from msgspec import inspect

from tilerace.clubs.club import Club
from tilerace.clubs.seasons import Results
from tilerace.domain.levels import LEVEL, level_of_rules
from tilerace.history.lists import Page, Tally
from tilerace.history.service import Added
from tilerace.operations.backup.state import BackupState
from tilerace.operations.node_health import Posted
from tilerace.players.account import Account
from tilerace.players.guests import Guest
from tilerace.players.rated_history import Played
from tilerace.players.rating_records import Ledger
from tilerace.protocol.replies.admin import LoggedAction
from tilerace.protocol.replies.api import ListedTournament, LiveMatch
from tilerace.protocol.views import Notice
from tilerace.replays.record import MatchRecord
from tilerace.replays.uploaded import UploadedFile
from tilerace.rooms.state import facts as room_facts
from tilerace.runtime.log.envelopes import Envelope
from tilerace.solo.bests import GameProgress
from tilerace.solo.daily_tries import Tries
from tilerace.solo.recordings import PooledRun
from tilerace.tournaments.state import facts as tournament_facts
from tilerace_engine.race.versions import RULES_VERSIONS

LISTED = Path(__file__).with_name("shared_types.txt").read_text()
SHARED = [
    room_facts.Opened
    | room_facts.OpenedDaily
    | room_facts.OpenedSolo
    | room_facts.OpenedWithNames
    | room_facts.Fact,
    tournament_facts.Opened | tournament_facts.Fact | tournament_facts.Amended,
    tournament_facts.OpenedInClub,
    Envelope,
    *(Added, Page, Tally),
    *(Club, Results),
    BackupState,
    UploadedFile,
    *(Account, Ledger),
    Tries,
    GameProgress,
    PooledRun,
    *(LoggedAction, Notice, Posted),
    *(Guest, Played, MatchRecord, LiveMatch, ListedTournament),
]


def parts_of(info):
    """A type, and all types that it holds, down to the nearest structs."""
    yield info
    for name in "type", "item_type", "key_type", "value_type":
        if hasattr(info, name):
            yield from parts_of(getattr(info, name))
    for part in getattr(info, "types", None) or getattr(info, "item_types", ()):
        yield from parts_of(part)


def describe(types):
    lines = {}
    waiting = [part for info in inspect.multi_type_info(types) for part in parts_of(info)]
    while waiting:
        struct = waiting.pop()
        if not hasattr(struct, "fields") or struct.cls in lines:
            continue
        words = []
        for field in struct.fields:
            parts = list(parts_of(field.type))
            waiting += parts
            values = [value for part in parts for value in getattr(part, "values", ())]
            words += [field.encode_name, *(f"{field.encode_name}={value}" for value in values)]
        module = struct.cls.__module__.partition(".")[2]
        lines[struct.cls] = " ".join([f"{module}.{struct.cls.__name__}", *words])
    return sorted(lines.values())


def test_every_stored_or_relayed_field_is_listed():
    assert re.sub(r"@\d+", "", LISTED).splitlines() == describe(SHARED), (
        'see "Feature levels" in docs/architecture.md, then change shared_types.txt'
    )


def test_this_release_supports_exactly_the_highest_level_in_use():
    listed = map(int, re.findall(r"@(\d+)", LISTED))
    assert max(*listed, *map(level_of_rules, RULES_VERSIONS)) == LEVEL

"""What a client may send about a club."""

from typing import Annotated

from msgspec import Meta, Struct

from tilerace.protocol.actions import MAX_NAMES_AT_ONCE
from tilerace.protocol.fields import BaseRequest, Number, Text, TextRef
from tilerace.protocol.tournament_views import Terms

_Points = Annotated[int, Meta(ge=0, le=1000)]


class ClubSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Text
    listed: bool = False
    open: bool = True
    """Whether whoever may read the club may join it."""
    generated_names: bool = False


class _Action(Struct, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    pass


class EditClub(_Action, tag="edit"):
    """Changes the settings. Turning on `generated_names` renames those who joined by themselves."""

    settings: ClubSettings


class ReplaceCode(_Action, tag="replace_code"):
    """Makes a new code. The old code and its link stop working."""


class RevokeClubHosts(_Action, tag="revoke_hosts"):
    """Replaces the hosts' key. Only you and the longest-standing host stay hosts."""


class DeleteClub(_Action, tag="delete"):
    """Deletes the club, its seasons, and its tournaments that have not started."""


class AddMembers(_Action, tag="add"):
    """Adds members. A name that is taken gets a number."""

    names: Annotated[list[Text], Meta(min_length=1, max_length=MAX_NAMES_AT_ONCE)]


class RenameMember(_Action, tag="rename"):
    """Renames a member."""

    member: Number
    name: Text


class ReissueMember(_Action, tag="reissue"):
    """Replaces a member's key. The guest who used the old one is no longer that member."""

    member: Number


class RemoveMember(_Action, tag="remove"):
    """Removes a member, with their lines in the seasons. The others keep their places."""

    member: Number


class RepeatWeekly(_Action, tag="repeat"):
    """Holds a tournament every week.

    A new time deletes the next weekly tournament and opens another. New terms alone apply from the
    one after it.
    """

    terms: Terms
    weekday: Annotated[int, Meta(ge=0, le=6)]
    """Monday is 0."""
    minute: Annotated[int, Meta(ge=0, le=24 * 60 - 1)]
    """From midnight."""
    zone: Annotated[str, Meta(max_length=64)]
    """An IANA time zone."""
    hosting_key: Text | None = None


class SkipWeek(_Action, tag="skip"):
    """Skips one of the next eight weeks. Skipping the very next deletes its tournament for good."""

    date: Text
    skip: bool = True


class StopWeekly(_Action, tag="stop"):
    """Ends the weekly repeat, and deletes the next weekly tournament."""


class StartSeason(_Action, tag="start_season"):
    """Starts a season. Tournaments that finish from now on count for it."""

    name: Text = ""


class EditSeason(_Action, tag="edit_season"):
    """Changes a season's name and scoring."""

    season: Number
    name: Text
    points: Annotated[list[_Points], Meta(min_length=1, max_length=100)]
    """For the first places. The last also holds for all places after it."""
    best: Annotated[int, Meta(ge=1, le=60)] | None
    """How many of a member's best results count. None if all do."""


class CountTournament(_Action, tag="count"):
    """Leaves a tournament out of a season's table, or takes it back in."""

    season: Number
    event: Text
    counts: bool


class DeleteSeason(_Action, tag="delete_season"):
    """Deletes a season other than the current one."""

    season: Number


_WholeClubAction = EditClub | ReplaceCode | RevokeClubHosts | DeleteClub
MemberAction = AddMembers | RenameMember | ReissueMember | RemoveMember
WeeklyAction = RepeatWeekly | SkipWeek | StopWeekly
SeasonAction = StartSeason | EditSeason | CountTournament | DeleteSeason
ClubAction = _WholeClubAction | MemberAction | WeeklyAction | SeasonAction


class CreateClub(BaseRequest, tag="create_club"):
    """Creates a club with you as its host. Answered by `club_found`."""

    ref: TextRef
    """Chosen by the client, so that a request which is sent again makes one club."""
    settings: ClubSettings
    hosting_key: Text | None = None


class JoinClub(BaseRequest, tag="join_club"):
    """Makes you a member, if the club is `open`. Answered by `club_done`."""

    club: Text
    invite: Text | None = None
    """A listed club needs none."""
    name: Text | None = None


class UseClubKey(BaseRequest, tag="use_club_key"):
    """Makes you a host, or a member in place of whoever used their key before.

    Answered by `club_done`.
    """

    club: Text
    key: Text
    peek: bool = False
    """Only asks for `key_holder`."""


class LeaveClub(BaseRequest, tag="leave_club"):
    """Leaves the club. Answered by `club_done`.

    A member on a host's list stays on it. Any other is removed.
    """

    club: Text


class ManageClub(BaseRequest, tag="manage_club"):
    """For a host: does an action. Answered by `club_done`."""

    ref: TextRef
    """Chosen by the client, so that an action which is sent again is done once."""
    club: Text
    action: ClubAction


ClubRequest = CreateClub | JoinClub | UseClubKey | LeaveClub | ManageClub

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
    settings: ClubSettings


class ReplaceCode(_Action, tag="replace_code"):
    pass


class RevokeClubHosts(_Action, tag="revoke_hosts"):
    pass


class DeleteClub(_Action, tag="delete"):
    pass


class AddMembers(_Action, tag="add"):
    names: Annotated[list[Text], Meta(min_length=1, max_length=MAX_NAMES_AT_ONCE)]


class RenameMember(_Action, tag="rename"):
    member: Number
    name: Text


class ReissueMember(_Action, tag="reissue"):
    member: Number


class RemoveMember(_Action, tag="remove"):
    member: Number


class RepeatWeekly(_Action, tag="repeat"):
    terms: Terms
    weekday: Annotated[int, Meta(ge=0, le=6)]
    """Monday is 0."""
    minute: Annotated[int, Meta(ge=0, le=24 * 60 - 1)]
    zone: Annotated[str, Meta(max_length=64)]
    hosting_key: Text | None = None


class SkipWeek(_Action, tag="skip"):
    date: Text
    skip: bool = True


class StopWeekly(_Action, tag="stop"):
    pass


class StartSeason(_Action, tag="start_season"):
    name: Text = ""


class EditSeason(_Action, tag="edit_season"):
    season: Number
    name: Text
    points: Annotated[list[_Points], Meta(min_length=1, max_length=100)]
    best: Annotated[int, Meta(ge=1, le=60)] | None


class CountTournament(_Action, tag="count"):
    season: Number
    event: Text
    counts: bool


class DeleteSeason(_Action, tag="delete_season"):
    season: Number


_WholeClubAction = EditClub | ReplaceCode | RevokeClubHosts | DeleteClub
MemberAction = AddMembers | RenameMember | ReissueMember | RemoveMember
WeeklyAction = RepeatWeekly | SkipWeek | StopWeekly
SeasonAction = StartSeason | EditSeason | CountTournament | DeleteSeason
ClubAction = _WholeClubAction | MemberAction | WeeklyAction | SeasonAction


class CreateClub(BaseRequest, tag="create_club"):
    ref: TextRef
    """Chosen by the client, so that a request which is sent again makes one club."""
    settings: ClubSettings
    hosting_key: Text | None = None


class JoinClub(BaseRequest, tag="join_club"):
    club: Text
    invite: Text | None = None
    name: Text | None = None


class UseClubKey(BaseRequest, tag="use_club_key"):
    club: Text
    key: Text
    peek: bool = False


class LeaveClub(BaseRequest, tag="leave_club"):
    club: Text


class ManageClub(BaseRequest, tag="manage_club"):
    ref: TextRef
    """Chosen by the client, so that an action which is sent again is done once."""
    club: Text
    action: ClubAction


ClubRequest = CreateClub | JoinClub | UseClubKey | LeaveClub | ManageClub

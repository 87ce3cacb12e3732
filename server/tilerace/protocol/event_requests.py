"""What a client may send about a tournament."""

from typing import Annotated

from msgspec import Meta, Struct

from tilerace.protocol.actions import Action
from tilerace.protocol.event_views import Terms
from tilerace.protocol.fields import Number, Text
from tilerace_engine.tournament import AnyFormat, Result


class _Request(Struct, tag_field="type", omit_defaults=True):
    pass


class PlanEvent(_Request, tag="plan_event"):
    terms: Terms
    entrants: Annotated[int, Meta(ge=2, le=5000)]
    minutes: Annotated[int, Meta(ge=1, le=100_000)] = 60


class PlanRounds(_Request, tag="plan_rounds"):
    format: AnyFormat
    entrants: Annotated[int, Meta(ge=2, le=128)]


class ReadRoster(_Request, tag="read_roster"):
    column: Number | None = None
    encoding: Text | None = None


class CreateEvent(_Request, tag="create_event"):
    terms: Terms
    hosting_key: Text | None = None


class FollowEvent(_Request, tag="follow_event"):
    event: Text
    view: Annotated[str, Meta(max_length=24)] = "standings"
    page: Number = 0


class LeaveEvent(_Request, tag="leave_event"):
    pass


class SignUp(_Request, tag="sign_up"):
    invite: Text | None = None
    name: Text | None = None


class UseKey(_Request, tag="use_key"):
    key: Text
    peek: bool = False


class CheckIn(_Request, tag="check_in"):
    present: bool = True


class DropOut(_Request, tag="drop_out"):
    pass


class Manage(_Request, tag="manage"):
    ref: Annotated[str, Meta(min_length=1, max_length=40)]
    """Chosen by the client, so that an action which is sent again is done once."""
    action: Action


class PreviewCorrection(_Request, tag="preview_correction"):
    match: Text
    result: Result | None = None
    pair_again: bool = False


class ListLinks(_Request, tag="list_links"):
    pass


EntrantCommand = SignUp | UseKey | CheckIn | DropOut
HostCommand = Manage | PreviewCorrection | ListLinks
EventCommand = EntrantCommand | HostCommand
_Preparation = PlanEvent | PlanRounds | ReadRoster
EventRequest = _Preparation | CreateEvent | FollowEvent | LeaveEvent | EventCommand

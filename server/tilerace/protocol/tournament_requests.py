"""What a client may send about a tournament."""

from typing import Annotated

from msgspec import Meta

from tilerace.protocol.actions import Action, LeaverAction
from tilerace.protocol.fields import BaseRequest, Number, Text, TextRef
from tilerace.protocol.tournament_views import Terms
from tilerace_engine.tournament import AnyFormat, Result


class PlanTournament(BaseRequest, tag="plan_event"):
    terms: Terms
    entrants: Annotated[int, Meta(ge=2, le=5000)]
    minutes: Annotated[int, Meta(ge=1, le=100_000)] = 60


class PlanRounds(BaseRequest, tag="plan_rounds"):
    format: AnyFormat
    entrants: Annotated[int, Meta(ge=2, le=128)]


class ReadRoster(BaseRequest, tag="read_roster"):
    column: Number | None = None
    encoding: Text | None = None


class CreateTournament(BaseRequest, tag="create_event"):
    terms: Terms
    hosting_key: Text | None = None
    list_from: Text | None = None
    """An event of the same host. The entrants whom its hosts entered are entered in this one."""
    club: Text | None = None


class FollowTournament(BaseRequest, tag="follow_event"):
    event: Text
    view: Annotated[str, Meta(max_length=24)] = "standings"
    page: Number = 0


class LeaveTournament(BaseRequest, tag="leave_event"):
    pass


class SignUp(BaseRequest, tag="sign_up"):
    invite: Text | None = None
    name: Text | None = None


class UseKey(BaseRequest, tag="use_key"):
    key: Text
    peek: bool = False


class CheckIn(BaseRequest, tag="check_in"):
    present: bool = True


class DropOut(BaseRequest, tag="drop_out"):
    pass


class Manage(BaseRequest, tag="manage"):
    ref: TextRef
    """Chosen by the client, so that an action which is sent again is done once."""
    action: Action


class PreviewCorrection(BaseRequest, tag="preview_correction"):
    match: Text
    result: Result | None = None
    pair_again: bool = False


class PreviewAction(BaseRequest, tag="preview_action"):
    action: LeaverAction


class ListLinks(BaseRequest, tag="list_links"):
    pass


EntrantCommand = SignUp | UseKey | CheckIn | DropOut
HostCommand = Manage | PreviewCorrection | PreviewAction | ListLinks
TournamentCommand = EntrantCommand | HostCommand
_Preparation = PlanTournament | PlanRounds | ReadRoster
TournamentRequest = (
    _Preparation | CreateTournament | FollowTournament | LeaveTournament | TournamentCommand
)

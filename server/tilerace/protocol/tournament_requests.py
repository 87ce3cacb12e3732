"""What a client may send about a tournament."""

from typing import Annotated

from msgspec import Meta

from tilerace.protocol.actions import Action, LeaverAction
from tilerace.protocol.fields import BaseRequest, Number, Text, TextRef
from tilerace.protocol.tournament_views import Terms
from tilerace_engine.tournament import AnyFormat, Result


class PlanTournament(BaseRequest, tag="plan_event"):
    """Asks how long a tournament would take. Answered by `event_plan`."""

    terms: Terms
    entrants: Annotated[int, Meta(ge=2, le=5000)]
    minutes: Annotated[int, Meta(ge=1, le=100_000)] = 60


class PlanRounds(BaseRequest, tag="plan_rounds"):
    """Asks who would meet whom. Not for an arena or heats. Answered by `planned_rounds`."""

    format: AnyFormat
    entrants: Annotated[int, Meta(ge=2, le=128)]


class ReadRoster(BaseRequest, tag="read_roster"):
    """Reads the uploaded file as a list of entrants. Answered by `roster` or `roster_refused`.

    Send it again to try another column or encoding. Pasted text goes as `utf-8`.
    """

    column: Number | None = None
    encoding: Text | None = None


class CreateTournament(BaseRequest, tag="create_event"):
    """Creates a tournament with you as its host. Answered by `event_found`."""

    terms: Terms
    hosting_key: Text | None = None
    """Needed if `welcome.hosting_needs_key` is true."""
    list_from: Text | None = None
    """An event that you host or hosted. The entrants whom its hosts entered are entered here."""
    club: Text | None = None
    """The id of the club to hold it in."""


class FollowTournament(BaseRequest, tag="follow_event"):
    """Answered by `event` and `you`. Send it again to change the view or the page.

    A closed tournament answers with one `event` alone.
    """

    event: Text
    view: Annotated[str, Meta(max_length=24)] = "standings"
    page: Number = 0


class LeaveTournament(BaseRequest, tag="leave_event"):
    """Stops following. You stay entered."""


class SignUp(BaseRequest, tag="sign_up"):
    """Enters you, and checks you in if check-in is open. Answered by `you`.

    A guest whom a host has barred gets the error `removed`, and one whom a host has renamed keeps
    that name.
    """

    invite: Text | None = None
    """A public tournament needs none."""
    name: Text | None = None


class UseKey(BaseRequest, tag="use_key"):
    """Makes you an entrant by their personal key, or a host by the hosts' key. Answered by `you`.

    You replace whoever used a personal key before, even in a live match: `join` its room, and a
    second `snapshot` seats you. If none comes, `join` again.
    """

    key: Text
    peek: bool = False
    """Nothing changes, and `key_holder` comes first."""


class CheckIn(BaseRequest, tag="check_in"):
    """Checks you in or out, from half an hour before the start. Answered by `you`.

    An arena pairs only those who are checked in. In heats, only they play along once they are out.
    """

    present: bool = True


class DropOut(BaseRequest, tag="drop_out"):
    """Withdraws you. Answered by `you`."""


class Manage(BaseRequest, tag="manage"):
    """For a host: does an action. Answered by `managed`."""

    ref: TextRef
    """Chosen by the client, so that an action which is sent again is done once."""
    action: Action


class PreviewCorrection(BaseRequest, tag="preview_correction"):
    """For a host: previews `correct`, or `replay` with no `result`. Answered by `correction`."""

    match: Text
    result: Result | None = None
    pair_again: bool = False


class PreviewAction(BaseRequest, tag="preview_action"):
    """For a host: previews an action without doing it. Answered by `action_preview`."""

    action: LeaverAction


class ListLinks(BaseRequest, tag="list_links"):
    """For a host: asks for the entrants' personal keys. Answered by `links`."""


EntrantCommand = SignUp | UseKey | CheckIn | DropOut
HostCommand = Manage | PreviewCorrection | PreviewAction | ListLinks
TournamentCommand = EntrantCommand | HostCommand
_Preparation = PlanTournament | PlanRounds | ReadRoster
TournamentRequest = (
    _Preparation | CreateTournament | FollowTournament | LeaveTournament | TournamentCommand
)

"""What a tournament's host may ask for. `tournaments/state/actions.py` has the stored types."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tilerace.protocol.fields import BotLevel, Number, Text
from tilerace.protocol.tournament_views import Terms
from tilerace_engine.tournament import Result

MAX_NAMES_AT_ONCE = 64


class _Action(Struct, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Edit(_Action, tag="edit"):
    terms: Terms


class Add(_Action, tag="add"):
    names: Annotated[list[Text], Meta(min_length=1, max_length=MAX_NAMES_AT_ONCE)]


class AddBots(_Action, tag="add_bots"):
    count: Annotated[int, Meta(ge=1, le=256)]
    level: BotLevel = 3


class Start(_Action, tag="start"):
    pass


class Pause(_Action, tag="pause"):
    pass


class Resume(_Action, tag="resume"):
    pass


class Announce(_Action, tag="announce"):
    text: Annotated[str, Meta(max_length=1000)]


class End(_Action, tag="end"):
    pass


class Delete(_Action, tag="delete"):
    pass


class RevokeHosts(_Action, tag="revoke_hosts"):
    pass


class _OnEntrant(_Action):
    entrant: Number


class Reorder(_OnEntrant, tag="reorder"):
    to: Number


class Rename(_OnEntrant, tag="rename"):
    name: Text


class Substitute(_OnEntrant, tag="substitute"):
    name: Text
    level: BotLevel | None = None


class Reissue(_OnEntrant, tag="reissue"):
    pass


class Admit(_OnEntrant, tag="admit"):
    pass


class Withdraw(_OnEntrant, tag="withdraw"):
    bar: bool = False


class Disqualify(_OnEntrant, tag="disqualify"):
    pass


class Reinstate(_OnEntrant, tag="reinstate"):
    pass


class Annul(_OnEntrant, tag="annul"):
    pass


class RestoreResults(_OnEntrant, tag="restore_results"):
    pass


class _OnMatch(_Action):
    match: Text


class Extend(_OnMatch, tag="extend"):
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class StopHeat(_OnMatch, tag="stop_heat"):
    pass


class Forfeit(_OnMatch, tag="forfeit"):
    winner: Literal[0, 1] | None


class Correct(_OnMatch, tag="correct"):
    result: Result
    pair_again: bool = False


class PlayAgain(_OnMatch, tag="replay"):
    pair_again: bool = False


_TournamentAction = Edit | Start | Pause | Resume | Announce | End | Delete | RevokeHosts
_EntrantAction = Reorder | Rename | Substitute | Reissue | Admit | Withdraw | Disqualify
LeaverAction = Reinstate | Annul | RestoreResults
_MatchAction = Extend | StopHeat | Forfeit | Correct | PlayAgain
Action = _TournamentAction | Add | AddBots | _EntrantAction | LeaverAction | _MatchAction

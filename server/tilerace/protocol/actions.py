"""What a tournament's host may do. Its log keeps these as they are, so they are stored format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tilerace.protocol.event_views import Terms
from tilerace.protocol.fields import Level, Number, Text
from tilerace_engine.tournament import Result

MAX_NAMES_AT_ONCE = 64


class _Action(Struct, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Edit(_Action, tag="edit"):
    terms: Terms


class Add(_Action, tag="add"):
    names: Annotated[list[Text], Meta(min_length=1, max_length=MAX_NAMES_AT_ONCE)]


class AddBots(_Action, tag="add_bots"):
    count: Annotated[int, Meta(ge=1, le=256)]
    level: Level = 3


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


class OnEntrant(_Action):
    entrant: Number


class Reorder(OnEntrant, tag="reorder"):
    to: Number


class Rename(OnEntrant, tag="rename"):
    name: Text


class Substitute(OnEntrant, tag="substitute"):
    name: Text
    level: Level | None = None


class Reissue(OnEntrant, tag="reissue"):
    pass


class Admit(OnEntrant, tag="admit"):
    pass


class Withdraw(OnEntrant, tag="withdraw"):
    pass


class Disqualify(OnEntrant, tag="disqualify"):
    pass


class OnMatch(_Action):
    match: Text


class Extend(OnMatch, tag="extend"):
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class Forfeit(OnMatch, tag="forfeit"):
    winner: Literal[0, 1] | None


class Correct(OnMatch, tag="correct"):
    result: Result
    pair_again: bool = False


class Replay(OnMatch, tag="replay"):
    pair_again: bool = False


EventAction = Edit | Start | Pause | Resume | Announce | End | Delete | RevokeHosts
EntrantAction = Reorder | Rename | Substitute | Reissue | Admit | Withdraw | Disqualify
MatchAction = Extend | Forfeit | Correct | Replay
Action = EventAction | Add | AddBots | EntrantAction | MatchAction

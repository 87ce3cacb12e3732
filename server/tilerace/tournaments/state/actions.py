"""A tournament's terms and its hosts' actions, as its facts hold them.

Tags, field names and defaults are stored format. `protocol/actions.py` has the wire types, with the
bounds on input: those can be tightened without making an old log unreadable.
"""

from typing import Literal

from msgspec import Struct

from tilerace_engine.extensible import Extensible
from tilerace_engine.games import AnyRules
from tilerace_engine.tournament import AnyFormat, Result


class Terms(Extensible, frozen=True):
    """A 16th field would change the bytes of all terms, even while it is left out."""

    name: str
    rules: AnyRules
    format: AnyFormat
    first_to: int
    last_first_to: int | None
    starts_at: int | None
    public: bool
    open: bool
    check_in: bool
    seeding: Literal["rating", "random", "listed"]
    wait_s: int
    delay_s: int
    description: str = ""
    hints: int = 0
    generated_names: bool = False

    def first_to_in(self, last_rounds: bool) -> int:
        return (self.last_first_to if last_rounds else None) or self.first_to


class _Action(Struct, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Edit(_Action, tag="edit"):
    terms: Terms


class Add(_Action, tag="add"):
    names: list[str]


class AddBots(_Action, tag="add_bots"):
    count: int
    level: int = 3


class Start(_Action, tag="start"):
    """Asks for the start. The seeds follow in a `Started` fact, once the ratings are read."""


class Pause(_Action, tag="pause"):
    """No match is opened or forfeited until `Resume`. Live matches go on."""


class Resume(_Action, tag="resume"):
    """An arena's end moves back by the length of the pause."""


class Announce(_Action, tag="announce"):
    text: str


class End(_Action, tag="end"):
    """Stops on the current standings."""


class Delete(_Action, tag="delete"):
    """Closes the tournament, and erases it with its replays."""


class RevokeHosts(_Action, tag="revoke_hosts"):
    """Replaces the hosts' key. Only the founder and whoever asked stay hosts."""


class _OnEntrant(_Action):
    entrant: int


class Reorder(_OnEntrant, tag="reorder"):
    to: int


class Rename(_OnEntrant, tag="rename"):
    name: str


class Substitute(_OnEntrant, tag="substitute"):
    name: str
    level: int | None = None


class Reissue(_OnEntrant, tag="reissue"):
    """Replaces the entrant's key, and takes the place from the guest who has it."""


class Admit(_OnEntrant, tag="admit"):
    """Seeds someone who was left out at the start."""


class Withdraw(_OnEntrant, tag="withdraw"):
    """An entrant who has no seed yet is removed from the list."""

    bar: bool = False
    """Whether their guest is kept from signing up again."""


class Disqualify(_OnEntrant, tag="disqualify"):
    """Like `Withdraw`, but the entrant gets no rank."""


class Reinstate(_OnEntrant, tag="reinstate"):
    """Undoes a withdrawal or a disqualification."""


class Annul(_OnEntrant, tag="annul"):
    """The round-robin matches of someone who has left count for nobody."""


class RestoreResults(_OnEntrant, tag="restore_results"):
    """Undoes `Annul`."""


class _OnMatch(_Action):
    match: str


class Extend(_OnMatch, tag="extend"):
    seconds: int


class StopHeat(_OnMatch, tag="stop_heat"):
    """Ends its race now, with everyone placed as they stand."""


class Forfeit(_OnMatch, tag="forfeit"):
    winner: Literal[0, 1] | None


class Correct(_OnMatch, tag="correct"):
    result: Result
    pair_again: bool = False


class PlayAgain(_OnMatch, tag="replay"):
    pair_again: bool = False


TournamentAction = Edit | Start | Pause | Resume | Announce | End | Delete | RevokeHosts
LeaverAction = Reinstate | Annul | RestoreResults
EntrantAction = (
    Reorder | Rename | Substitute | Reissue | Admit | Withdraw | Disqualify | LeaverAction
)
MatchAction = Extend | StopHeat | Forfeit | Correct | PlayAgain
Action = TournamentAction | Add | AddBots | EntrantAction | MatchAction

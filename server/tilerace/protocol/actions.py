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
    """Changes the terms.

    After the start only `name`, `description`, `public`, `open`, `wait_s` and `delay_s` may differ.
    """

    terms: Terms


class Add(_Action, tag="add"):
    """Enters people. A name that is taken gets a number. After the start they are late entrants."""

    names: Annotated[list[Text], Meta(min_length=1, max_length=MAX_NAMES_AT_ONCE)]


class AddBots(_Action, tag="add_bots"):
    """Enters the server's bots, up to 256 in a tournament."""

    count: Annotated[int, Meta(ge=1, le=256)]
    level: BotLevel = 3


class Start(_Action, tag="start"):
    """Starts the tournament now."""


class Pause(_Action, tag="pause"):
    """Starts no more matches, and stops the waits and an arena's clock. Live matches go on."""


class Resume(_Action, tag="resume"):
    """Ends a pause. The waits begin again."""


class Announce(_Action, tag="announce"):
    """Shows up to 300 characters to everyone. An empty text removes the announcement."""

    text: Annotated[str, Meta(max_length=1000)]


class End(_Action, tag="end"):
    """Ends the tournament on the current standings."""


class Delete(_Action, tag="delete"):
    """Deletes the tournament, with its replays."""


class RevokeHosts(_Action, tag="revoke_hosts"):
    """Replaces the hosts' key. Only you and the tournament's founder stay hosts."""


class _OnEntrant(_Action):
    entrant: Number
    """The entrant's number."""


class Reorder(_OnEntrant, tag="reorder"):
    """Moves an entrant to that index in the list, and sets `seeding` to `listed`."""

    to: Number


class Rename(_OnEntrant, tag="rename"):
    """Renames an entrant."""

    name: Text


class Substitute(_OnEntrant, tag="substitute"):
    """Gives an entrant's place and results to someone else, with a new key, or to a bot.

    A live match of theirs starts again.
    """

    name: Text
    level: BotLevel | None = None


class Reissue(_OnEntrant, tag="reissue"):
    """Replaces an entrant's key. The guest who used the old one is no longer that entrant.

    A live match of theirs starts again.
    """


class Admit(_OnEntrant, tag="admit"):
    """Lets in someone who was left out at the start."""


class Withdraw(_OnEntrant, tag="withdraw"):
    """Withdraws an entrant. Before the start, it takes them off the list."""

    bar: bool = False
    """Their guest cannot sign up again."""


class Disqualify(_OnEntrant, tag="disqualify"):
    """Disqualifies an entrant."""


class Reinstate(_OnEntrant, tag="reinstate"):
    """Undoes a withdrawal or a disqualification. Not after `end`, or an arena's deadline."""


class Annul(_OnEntrant, tag="annul"):
    """In a round robin or a group, makes the matches of someone who has left count for nobody.

    Their rows and those matches then have `annulled`.
    """


class RestoreResults(_OnEntrant, tag="restore_results"):
    """Undoes `annul`."""


class _OnMatch(_Action):
    match: Text
    """The `key` of the match's row."""


class Extend(_OnMatch, tag="extend"):
    """Adds to a match's wait for an absent player."""

    seconds: Annotated[int, Meta(ge=1, le=3600)]


class StopHeat(_OnMatch, tag="stop_heat"):
    """Ends a heat's race, with everyone placed as they stand."""


class Forfeit(_OnMatch, tag="forfeit"):
    """Ends a waiting, live or referred match. With no `winner`, both sides lose."""

    winner: Literal[0, 1] | None


class Correct(_OnMatch, tag="correct"):
    """Changes a match's result. A heat takes only a loss for both, which annuls it."""

    result: Result
    pair_again: bool = False
    """Also takes back a Swiss's later rounds."""


class PlayAgain(_OnMatch, tag="replay"):
    """Has a match played again, on new boards. Not after `end`, or an arena's deadline."""

    pair_again: bool = False


_TournamentAction = Edit | Start | Pause | Resume | Announce | End | Delete | RevokeHosts
_EntrantAction = Reorder | Rename | Substitute | Reissue | Admit | Withdraw | Disqualify
LeaverAction = Reinstate | Annul | RestoreResults
_MatchAction = Extend | StopHeat | Forfeit | Correct | PlayAgain
Action = _TournamentAction | Add | AddBots | _EntrantAction | LeaverAction | _MatchAction

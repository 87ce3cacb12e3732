"""The pieces of state that the server's messages carry."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tilerace_engine.diff import Layout
from tilerace_engine.extensible import Extensible, always_encoded
from tilerace_engine.game import IceLimits
from tilerace_engine.games import AnyRules
from tilerace_engine.race.battle import Meter
from tilerace_engine.race.explanation import Explanation
from tilerace_engine.race.replay import Outcome
from tilerace_engine.race.settings import Settings

Phase = Literal["lobby", "countdown", "playing", "finished"]
Emote = Literal["hello", "good_luck", "wow", "oops", "good_game", "thanks"]
Delay = Annotated[int, Meta(ge=0, le=120)]


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class Rating(Struct, frozen=True):
    """Where ratings are by game, battles have their own: `link-battle` and `match3-battle`."""

    value: int
    provisional: bool


class Access(Extensible, frozen=True):
    public: bool = always_encoded(False)
    """Whether the match is listed."""
    delay_s: Delay = always_encoded(0)
    """How far spectators are behind the players."""
    locked: bool = always_encoded(False)
    """Whether the room gives out no more seats."""
    generated_names: bool = False
    """Each guest's seat has a generated name in place of their own. It needs clients of level 2."""


class Seat(Struct, omit_defaults=True):
    """Yours is the one with your player's id. Seats may shift in the lobby."""

    player: Player
    level: int | None = always_encoded(None)
    """Set for a bot that the server itself plays."""
    ready: bool = always_encoded(False)
    """Always true in a large room, and for a player from a queue."""
    rematch: bool | None = always_encoded(None)
    rating: Rating | None = always_encoded(None)
    """The player's rating before a rated match."""
    ghost: bool = always_encoded(False)
    team: int | None = None
    """0 or 1. Left out if the room has no teams.

    A newcomer joins the smaller team. A team may grow too large in the lobby, so that people can
    change sides in a full room, and the match waits until the two are even. A rematch keeps the
    teams.
    """


class GameResult(Struct):
    commitment: str
    seed: str | None
    """None for a try at a daily board that began on that day."""
    scores: list[int]
    places: list[int]
    """By seat, from 1. Teammates share their place, as in [1, 2, 2, 1], and their wins."""
    resigned: list[int]
    """The seats that did."""
    outcome: Outcome
    """`ended` is for solo play that did not reach its goal."""
    explanation: Explanation | None = None
    """A node of release 1 sends none."""


class MatchResult(Struct):
    outcome: Outcome
    places: list[int]
    """By seat, from 1."""


class DailyTry(Struct):
    date: str
    counts: bool
    """Whether it is the player's first try on that day. Any other is practice."""


class BestRun(Struct):
    score: int
    ms: int
    finished: bool
    scores: list[tuple[int, int]]
    """The run's score over time, as (ms, score)."""


class SoloRun(Struct):
    preset: str
    best: BestRun | None
    """The player's best before this run."""


class RoomView(Struct, kw_only=True):
    id: str
    phase: Phase
    settings: Settings
    """Every setting is filled in, but `powers`, `battle` and `teams` are left out while false."""
    chosen_seed: bool
    host: str | None
    """A player's id. A large room's host has the role on any of their sockets, even with no seat.
    """
    seats: list[Seat]
    commitment: str | None = None
    """Of the coming or current game."""
    countdown_ms: int | None = None
    games: list[GameResult]
    """The results so far."""
    wins: list[int]
    result: MatchResult | None = None
    """Set once the match has finished."""
    rematch: str | None = None
    """The id of the rematch's room."""
    closed: bool = False
    """A closed room answers `join` with one snapshot of its result, and sends nothing more. A lobby
    closes once nobody has been in it for ten minutes.
    """
    access: Access = Access()
    rated: bool = False
    new_ratings: list[Rating] | None = None
    """By seat, soon after a rated match that is not void."""
    event: str | None = None
    """The tournament that this match is part of."""
    daily: DailyTry | None = None
    solo: SoloRun | None = None


class RacerView(Struct):
    board: Layout | None
    """None where it would show the viewer tiles to come. Its moves then have no `steps`."""
    score: int
    moves: int
    next_n: int
    """The number of the seat's next move."""
    hints: int
    racing: bool
    """Until the seat reaches the goal, resigns or is knocked out, or a ghost's recording ends."""
    resigned: bool = False
    meter: Meter | None = None
    """In a battle."""


class GameView(Struct):
    number: int
    ms: int
    goal_score: int | None
    """A seat's race ends at this score, or after `goal_moves` moves. Either may be None."""
    goal_moves: int | None
    racers: list[RacerView]
    """By seat."""
    ice_limits: IceLimits | None = None
    """In a battle."""


class Placed(Struct):
    """A seat of a large room, as its race stands."""

    seat: int
    place: int
    score: int
    racing: bool


class Presence(Struct):
    """In a large room, only the host and the spectators get the two lists. Others' are empty."""

    online: list[bool]
    """By seat."""
    cramped: list[bool]
    """Whether each seat's client finds the board's tiles too small for its screen."""
    watchers: int
    paused: bool
    """The clock waits for players after an outage."""


class HeldSeat(Struct):
    room: str
    started: bool
    rated: bool
    event: str | None


class Range(Struct):
    min: int
    max: int


class GameOffer(Struct):
    presets: dict[str, AnyRules]
    quick: str
    """The name of the preset for quick matches."""
    choices: dict[str, Range | list[str]]
    """For each of the game's settings, a range of numbers or a list of words."""


class Catalogue(Struct):
    """The games by name, and the `choices` for the race's settings.

    It has only the presets of the client's feature level.
    """

    games: dict[str, GameOffer]
    choices: dict[str, Range | list[str]]


class Notice(Struct):
    """From the operator, to everyone."""

    text: str
    until: int
    """When it expires, in Unix seconds."""

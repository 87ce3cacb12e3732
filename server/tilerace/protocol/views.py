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
    value: int
    provisional: bool


class Access(Extensible, frozen=True):
    public: bool = always_encoded(False)
    delay_s: Delay = always_encoded(0)
    """How far spectators are behind the players."""
    locked: bool = always_encoded(False)
    generated_names: bool = False
    """Each guest's seat has a generated name in place of their own."""


class Seat(Struct, omit_defaults=True):
    player: Player
    level: int | None = always_encoded(None)
    """Set for a bot that the server itself plays."""
    ready: bool = always_encoded(False)
    rematch: bool | None = always_encoded(None)
    rating: Rating | None = always_encoded(None)
    ghost: bool = always_encoded(False)
    team: int | None = None
    """0 or 1. Left out if the room has no teams."""


class GameResult(Struct):
    commitment: str
    seed: str | None
    scores: list[int]
    places: list[int]
    resigned: list[int]
    outcome: Outcome
    explanation: Explanation | None = None
    """A node of release 1 sends none."""


class MatchResult(Struct):
    outcome: Outcome
    places: list[int]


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
    chosen_seed: bool
    host: str | None
    seats: list[Seat]
    commitment: str | None = None
    countdown_ms: int | None = None
    games: list[GameResult]
    wins: list[int]
    result: MatchResult | None = None
    rematch: str | None = None
    closed: bool = False
    access: Access = Access()
    rated: bool = False
    new_ratings: list[Rating] | None = None
    event: str | None = None
    """The tournament that this match is part of."""
    daily: DailyTry | None = None
    solo: SoloRun | None = None


class RacerView(Struct):
    board: Layout | None
    """None where it would show the viewer tiles to come."""
    score: int
    moves: int
    next_n: int
    hints: int
    racing: bool
    resigned: bool = False
    meter: Meter | None = None
    """In a battle."""


class GameView(Struct):
    number: int
    ms: int
    goal_score: int | None
    goal_moves: int | None
    racers: list[RacerView]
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
    cramped: list[bool]
    """Whether each seat's client finds the board's tiles too small for its screen."""
    watchers: int
    paused: bool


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
    choices: dict[str, Range | list[str]]


class Catalogue(Struct):
    games: dict[str, GameOffer]
    choices: dict[str, Range | list[str]]


class Notice(Struct):
    """From the operator, to everyone."""

    text: str
    until: int
    """When it expires, in Unix seconds."""

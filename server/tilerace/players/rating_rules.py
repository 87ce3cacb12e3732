"""What a rated match earns, and who has a place on a leaderboard. See docs/fairness.md.

No rule looks at addresses. A simple farm differs from a club in that its victims do not play, or
never win. A careful one has a club's results, so no new group may pass the leader on its own.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tilerace.domain.players import Rating
from tilerace.players.skill import Skill, after_match
from tilerace.protocol.replies.api import Result
from tilerace.protocol.replies.fairplay import RatingLimit

_WINS_IN_A_ROW = 3
_OTHERS_TO_BE_ESTABLISHED = 2
_ALLOWANCE = 200.0
OPPONENTS_FOR_A_PLACE = 3
_LAST_OPPONENTS = 4
_MOVES_OF_A_CONTEST = 3
_BELOW_THE_LEADER = 100
_LOWEST_CEILING = Skill().mu + _ALLOWANCE


class RatedMatch(NamedTuple):
    room: str
    game: str
    """One of `RANKINGS`."""
    player_ids: Sequence[str]
    places: Sequence[int]
    moves: Sequence[int]
    """How many legal ones each player made."""


class Progress(Struct, frozen=True):
    """In one queue."""

    allowance: float = _ALLOWANCE
    """The points that opponents who are not established can still give."""
    opponents: list[str] = []
    """The first few established ones."""
    had_place: bool = False
    """The guest was on the leaderboard before it asked for opponents."""
    first_at: int | None = None
    """When its first match was counted, which a busy guest's history no longer shows."""

    @property
    def opponents_needed(self) -> int:
        return 0 if self.had_place else OPPONENTS_FOR_A_PLACE - len(self.opponents)


class Outcome(Struct, frozen=True):
    """What a match does to one player. It holds changes, so that it still fits after a refund."""

    room: str
    opponent: str
    result: Result
    change: float
    sigma: float
    spent: float
    """Of the allowance. A loss gives some back."""
    met_established: bool
    limit: RatingLimit | None

    def skill_after(self, skill: Skill) -> Skill:
        wins = skill.wins + (self.result == "won")
        return Skill(skill.mu + self.change, self.sigma, skill.games + 1, wins)

    def progress_after(self, progress: Progress) -> Progress:
        allowance = min(max(progress.allowance - self.spent, 0), _ALLOWANCE)
        met = dict.fromkeys(progress.opponents + [self.opponent] * self.met_established)
        return replace(progress, allowance=allowance, opponents=list(met)[:OPPONENTS_FOR_A_PLACE])


class Contender(NamedTuple):
    """A player in one queue, before a match."""

    id: str
    skill: Skill
    progress: Progress
    results: list[tuple[str, Result]]
    """With each opponent's id, the newest first."""
    is_hidden: bool
    is_new: bool
    """Their first match here was less than a week ago."""

    @property
    def last_opponents(self) -> set[str]:
        return {other for other, _ in self.results[:_LAST_OPPONENTS]}

    @property
    def rating(self) -> Rating:
        return self.skill.rating

    @property
    def has_place(self) -> bool:
        return not (self.rating.provisional or self.progress.opponents_needed or self.is_hidden)

    def after(self, outcome: Outcome) -> "Contender":
        return self._replace(
            skill=outcome.skill_after(self.skill),
            progress=outcome.progress_after(self.progress),
            results=[(outcome.opponent, outcome.result), *self.results],
        )


def first_progress(skill: Skill) -> Progress:
    """For a guest with no progress stored, all of whose games were rated by release 1."""
    return Progress(had_place=not skill.rating.provisional)


def outcomes(
    match: RatedMatch, pair: Sequence[Contender], leader: Contender | None
) -> list[Outcome]:
    room, places = match.room, match.places
    results = _result(*places), _result(*reversed(places))
    is_repeat = any(_is_repeat(pair[seat], pair[1 - seat].id, results[seat]) for seat in (0, 1))
    found = []
    for seat, rated in enumerate(after_match([it.skill for it in pair], places)):
        player, opponent = pair[seat], pair[1 - seat]
        is_walkover = match.moves[1 - seat] < _MOVES_OF_A_CONTEST
        is_established = _is_established(opponent, player.id) and not is_walkover
        change, sigma = rated.mu - player.skill.mu, rated.sigma
        limit: RatingLimit | None = None
        if is_repeat:
            change, limit = 0, "same_opponent"
        elif not is_established and change > player.progress.allowance:
            change, limit = player.progress.allowance, "walkover" if is_walkover else "new_opponent"
        if change > (room_left := max(_ceiling(player, opponent, leader) - player.skill.mu, 0)):
            change, limit = room_left, "apart_from_leader"
        if limit and not change:
            # Or matches that cost nothing would make a rating hard to move.
            sigma = player.skill.sigma
        # A loss to a hidden opponent may be refunded, so it must not be won back as well.
        spent = 0 if is_established or (opponent.is_hidden and change < 0) else change
        found.append(
            Outcome(room, opponent.id, results[seat], change, sigma, spent, is_established, limit)
        )
    return found


def _is_established(opponent: Contender, player_id: str) -> bool:
    """Matches against the player who asks do not count, or a farmer could supply them."""
    others = [it for it in opponent.results if it[0] != player_id]
    has_spread = len({other for other, _ in others}) >= _OTHERS_TO_BE_ESTABLISHED
    return has_spread and any(result == "won" for _, result in others) and not opponent.is_hidden


def _ceiling(player: Contender, opponent: Contender, leader: Contender | None) -> float:
    """Ratings from groups that never meet cannot be compared, and anyone can make up a group."""
    if leader is None or leader.id == player.id or not opponent.is_new:
        return math.inf
    beaten = {opponent.id, *(other for other, result in player.results if result == "won")}
    if beaten & {leader.id, *(other for other, _ in leader.results)}:
        return math.inf
    return max(leader.skill.mu - _BELOW_THE_LEADER, _LOWEST_CEILING)


def _is_repeat(player: Contender, opponent_id: str, result: Result) -> bool:
    """A draw does not end a run of wins, since it costs a farmer little."""
    decided = [it for other, it in player.results if other == opponent_id and it != "drawn"]
    return result == "won" and decided[:_WINS_IN_A_ROW] == ["won"] * _WINS_IN_A_ROW


def _result(place: int, other: int) -> Result:
    return "won" if place < other else "lost" if place > other else "drawn"

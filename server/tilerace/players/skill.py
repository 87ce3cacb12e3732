"""What is known of a player's strength in one game, and what a result adds to it."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import PlackettLuce

from tilerace.domain.players import Rating

PROVISIONAL_GAMES = 10

# Scaled to read like a chess rating: a first result is worth about 95 points, a late one about 10.
_START_MU, _START_SIGMA = 1500.0, 300.0
_MODEL = PlackettLuce(
    mu=_START_MU,
    sigma=_START_SIGMA,
    beta=150.0,
    tau=10.0,
    # The default slows learning for games of many players. A duel needs no such caution.
    gamma=lambda *_, **__: 1.0,
)


class Skill(Struct, frozen=True):
    mu: float = _START_MU
    sigma: float = _START_SIGMA
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> Rating:
        return Rating(round(self.mu), provisional=self.games < PROVISIONAL_GAMES)


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=list(map(float, places)))
    decided = places.count(1) == 1
    return [
        Skill(new.mu, new.sigma, old.games + 1, old.wins + (decided and place == 1))
        for old, [new], place in zip(skills, rated, places, strict=True)
    ]

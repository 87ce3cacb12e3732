"""The presets and settings on offer, so that a client needs no copy of them."""

from tilerace.protocol.views import Catalogue, GameOffer, Range
from tilerace_engine import games
from tilerace_engine.game import Choices
from tilerace_engine.race import settings


def _listed(choices: Choices) -> dict[str, Range | list[str]]:
    return {
        name: Range(allowed[0], allowed[-1]) if isinstance(allowed, range) else list(allowed)
        for name, allowed in choices.items()
    }


CATALOGUE = Catalogue(
    games={
        game: GameOffer(dict(presets), games.quick_preset(game), _listed(games.CHOICES[game]))
        for game, presets in games.PRESETS.items()
    },
    choices=_listed(settings.CHOICES),
)

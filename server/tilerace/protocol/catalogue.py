"""The presets and settings on offer, so that a client needs no copy of them."""

from tilerace.domain.levels import LEVEL, client_level_of
from tilerace.protocol.views import Catalogue, GameOffer, Range
from tilerace_engine import games
from tilerace_engine.game import Choices
from tilerace_engine.race import settings


def _listed(choices: Choices) -> dict[str, Range | list[str]]:
    return {
        name: Range(allowed[0], allowed[-1]) if isinstance(allowed, range) else list(allowed)
        for name, allowed in choices.items()
    }


def _offer(game: str, level: int) -> GameOffer:
    presets = {
        name: rules
        for name, rules in games.PRESETS[game].items()
        if client_level_of(settings.Settings(rules)) <= level
    }
    return GameOffer(presets, games.quick_preset(game), _listed(games.CHOICES[game]))


def _catalogue(level: int) -> Catalogue:
    offers = {game: offer for game in games.PRESETS if (offer := _offer(game, level)).presets}
    choices = _listed(settings.CHOICES)
    if level == 1:
        choices["seats"] = Range(1, settings.SMALL_ROOM_SEATS)
    return Catalogue(offers, choices)


CATALOGUES = {level: _catalogue(level) for level in range(1, LEVEL + 1)}
"""By the client's feature level."""

"""The feature level that each request needs. The gateway checks it before any handler runs."""

from msgspec import NODEFAULT
from msgspec.structs import fields

from tilerace.domain.levels import client_level_of, level_of_game
from tilerace.protocol.actions import Edit, LeaverAction, StopHeat, Withdraw
from tilerace.protocol.club_requests import ClubRequest
from tilerace.protocol.requests import (
    Configure,
    Create,
    LargeRoomRequest,
    PickTeam,
    PlayDaily,
    PlaySolo,
    RenamePlayer,
    Request,
    Seek,
    SetAccess,
    ShuffleTeams,
)
from tilerace.protocol.tournament_requests import CreateTournament, Manage, PreviewAction
from tilerace.protocol.tournament_views import Terms
from tilerace_engine.games import PRESETS
from tilerace_engine.race.settings import Settings


def level_of_request(request: Request) -> int:
    """A request that release 1 cannot read, or that leads to such a fact, must be named here."""
    if isinstance(request, (PickTeam, PlayDaily, PlaySolo, RenamePlayer, ShuffleTeams)):
        return 2
    match request:
        case CreateTournament(club=str()) | Manage(action=StopHeat() | Withdraw(bar=True)):
            return 2
        case CreateTournament(terms=terms) | Manage(action=Edit(terms=terms)) if _is_new(terms):
            return 2
    if isinstance(request, LargeRoomRequest | ClubRequest) or _generates_names(request):
        return 2
    if isinstance(request, Manage | PreviewAction) and isinstance(request.action, LeaverAction):
        return 2
    settings = _chosen_settings(request)
    return 1 if settings is None else level_of_game(settings)


def client_level_of_request(request: Request) -> int:
    """What its sender needs, to follow the match that it asks for."""
    if _generates_names(request):
        return 2
    settings = _chosen_settings(request)
    return 1 if settings is None else client_level_of(settings)


def _generates_names(request: Request) -> bool:
    return isinstance(request, Create | SetAccess) and request.access.generated_names


def _is_new(terms: Terms) -> bool:
    """A field with a plain default came after release 1, and is encoded only while it is set."""
    return any(
        field.default not in (NODEFAULT, getattr(terms, field.name)) for field in fields(terms)
    )


def _chosen_settings(request: Request) -> Settings | None:
    match request:
        case Create() | Configure():
            return request.settings
        case Seek(game, preset) | PlaySolo(game, preset) if (
            preset is not None and preset in PRESETS.get(game, ())
        ):
            return Settings(PRESETS[game][preset])
        case CreateTournament(terms=terms) | Manage(action=Edit(terms=terms)):
            # Heats that are battles are refused later, with the reason.
            return Settings(terms.rules, 2 if terms.rules.battle else terms.format.room_seats)
    return None

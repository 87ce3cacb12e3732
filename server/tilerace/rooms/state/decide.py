"""The rules of a room. Each function turns a command into a fact, or raises `Refusal`.

None means that there is nothing to record. Times, random numbers and new ids are arguments.
"""

from collections.abc import Container
from itertools import combinations

from msgspec.structs import asdict

from tilerace.domain.levels import allowed_rules_version
from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import Game
from tilerace.rooms.state.room import RoomState
from tilerace_engine.race.settings import Settings

MAX_QUEUED_MOVES = 64
MAX_TRIES = 30_000
"""More than the pace limit allows in the longest game."""


def wrong_phase(state: RoomState) -> Refusal:
    return Refusal("out_of_place", f"that cannot be done while the room is in {state.phase!r}")


# In the lobby


def arrive(state: RoomState, player: Player, invite: str | None) -> facts.LobbyFact | None:
    """Seat an invited player, or note the new name of one who is seated already."""
    if (seat := state.seat_of(player.id)) is not None:
        return facts.Renamed(seat, player) if state.seats[seat].player != player else None
    if is_invited(state, player.id, invite) and state.has_free_seat():
        return None if state.is_hosted_by(player.id) else facts.Seated(Seat(player))
    return None


def is_invited(state: RoomState, player_id: str, invite: str | None) -> bool:
    is_right = invite is not None and invite == state.invite
    return is_right and player_id not in state.barred and not state.access.locked


def leave(state: RoomState, seat: int) -> facts.Unseated | None:
    """A tournament's player keeps the seat."""
    return facts.Unseated(seat) if state.event is None else None


def ready(state: RoomState, seat: int, is_ready: bool) -> facts.Readied | None:
    if state.settings.is_large:
        return None
    if state.invite is None and not is_ready:
        raise Refusal("out_of_place", "a stranger is counting on you: leave instead")
    return facts.Readied(seat, is_ready) if state.seats[seat].ready != is_ready else None


def require_host(state: RoomState, player_id: str) -> None:
    if player_id != state.host:
        raise Refusal("not_host", "only the room's host may do that")


def configure(state: RoomState, settings: Settings) -> facts.Configured:
    if settings.seats < len(state.seats):
        raise Refusal("room_full", f"{len(state.seats)} players are seated already")
    if not settings.is_large and state.seat_of(state.host or "") is None:
        raise Refusal("not_seated", "only a large room's host needs no seat: take one first")
    return facts.Configured(settings, state.chosen_seed)


def add_bot(state: RoomState, bot: Player, level: int) -> facts.Seated:
    _require_free_seat(state)
    return facts.Seated(Seat(bot, level, ready=True))


def sit(state: RoomState, host: Player, seated: bool) -> facts.Seated | facts.Unseated | None:
    if (seat := state.seat_of(host.id)) is not None:
        return None if seated else facts.Unseated(seat)
    if not seated:
        return None
    _require_free_seat(state)
    return facts.Seated(Seat(host))


def _require_free_seat(state: RoomState) -> None:
    if not state.has_free_seat():
        raise Refusal("room_full", "every seat is taken")


def remove(state: RoomState, player_id: str) -> facts.Unseated:
    seat = state.seat_of(player_id)
    if seat is None or player_id == state.host:
        raise Refusal("out_of_place", "no other player of this room has that id")
    return facts.Unseated(seat, barred=state.seats[seat].is_guest)


def pick_team(
    state: RoomState, sender: int, team: int, player_id: str | None
) -> facts.TeamsSet | None:
    """A team may grow too large, or nobody in a full room could change sides."""
    teams = _require_teams(state)
    seat = sender if player_id is None else state.seat_of(player_id)
    if seat != sender:
        require_host(state, state.seats[sender].player.id)
    if seat is None:
        raise Refusal("out_of_place", "no player of this room has that id")
    if teams[seat] == team:
        return None
    teams[seat] = team
    return facts.TeamsSet(teams)


def shuffle_teams(state: RoomState, random_number: int) -> facts.TeamsSet:
    """As even as can be, and with other partners than now if there are any to choose."""
    teams = _require_teams(state)
    seats = range(len(teams))
    splits = [
        [int(it in second) for it in seats] for second in combinations(seats, len(seats) // 2)
    ]
    new = [split for split in splits if teams not in (split, [1 - team for team in split])]
    choices = new or splits
    return facts.TeamsSet(choices[random_number % len(choices)])


def _require_teams(state: RoomState) -> list[int]:
    if not state.settings.teams:
        raise Refusal("out_of_place", "this room has no teams")
    return state.teams()


# In a match


def next_game(state: RoomState, random_seed: str, store_format: int) -> facts.SeedCommitted:
    """All games of a series have the rules version of the first."""
    chosen, played = state.chosen_seed, len(state.match.games)
    if played == 0:
        version = allowed_rules_version(state.settings, store_format)
        return facts.SeedCommitted(random_seed if chosen is None else chosen, version)
    seed = random_seed if chosen is None else f"{chosen}/{played + 1}"
    return facts.SeedCommitted(seed, state.rules_version)


def reassign(state: RoomState, player: Player, assigned: list[str]) -> facts.Renamed | None:
    """Give a seat to the guest who now plays as its entrant. The entrant's name stays."""
    is_seated = state.seat_of(player.id) is not None
    if is_seated or player.id not in assigned or state.phase == "finished":
        return None
    if player.id in state.barred:
        return None
    seat = assigned.index(player.id)
    return facts.Renamed(seat, Player(player.id, state.seats[seat].player.name, player.bot))


def require_in_play(game: Game, number: int, ms: int) -> None:
    if number != game.number or ms >= game.race.ends_at:
        raise Refusal("out_of_place", "that game is not in play")


def is_new_move(game: Game, seat: int, n: int, waiting: int) -> bool:
    """False for a move that was sent again. `waiting` moves are held back by the pace limit."""
    expected = game.next_n[seat] + waiting
    if n < expected:
        return False
    if n > expected:
        raise Refusal("out_of_order", f"move {expected} must come before move {n}")
    if n >= MAX_TRIES:
        raise Refusal("rate_limited", f"a seat may try {MAX_TRIES:,} moves in a game")
    if waiting == MAX_QUEUED_MOVES:
        raise Refusal("rate_limited", f"{waiting} moves are waiting: send this one again later")
    return True


def resign(game: Game, seat: int, ms: int) -> facts.GaveUp:
    _require_racing(game, seat)
    return facts.GaveUp(seat, ms)


def resign_if_idle(state: RoomState) -> facts.GaveUp | None:
    """When a daily board's time is up. A game with no move is void, and would be dealt again."""
    if state.daily is None or (game := state.game) is None:
        return None
    [racer] = game.race.racers
    is_idle = racer.moves == 0 and game.race.may_resign(0, game.ms)
    return facts.GaveUp(0, game.ms) if is_idle else None


def take_hint(game: Game, seat: int, ms: int) -> facts.TookHint:
    _require_racing(game, seat)
    if game.hints[seat] == 0:
        raise Refusal("no_hints", "you have no hints left")
    return facts.TookHint(seat, ms)


def _require_racing(game: Game, seat: int) -> None:
    if not game.race.racers[seat].racing:
        raise Refusal("out_of_place", "you have finished or resigned")


# After the match


def require_rematch_allowed(state: RoomState) -> None:
    if state.event is not None:
        raise Refusal("out_of_place", "a tournament's match has no rematch")
    if state.daily is not None:
        raise Refusal("out_of_place", "a daily board has no rematch: send play_daily again")
    if state.solo is not None:
        raise Refusal("out_of_place", "a run alone has no rematch: send play_solo again")


def vote(state: RoomState, seat: int, want: bool) -> facts.Voted | None:
    is_open = _may_have_rematch(state) and not is_rematch_agreed(state)
    return facts.Voted(seat, want) if is_open and state.seats[seat].rematch != want else None


def is_rematch_agreed(state: RoomState) -> bool:
    has_voted = all(seat.rematch is not None for seat in state.guests())
    return has_voted and not state.settings.is_large and not is_rematch_called_off(state)


def is_rematch_called_off(state: RoomState) -> bool:
    """A quick match's room has no invite, so nobody could take a seat that falls free."""
    if not _may_have_rematch(state):
        return True
    if state.settings.is_large:
        return False
    declines = [seat.rematch is False for seat in state.guests()]
    return any(declines) if state.invite is None else all(declines)


def _may_have_rematch(state: RoomState) -> bool:
    return state.event is None and state.daily is None and state.solo is None


def rematch_room(state: RoomState) -> facts.Opened:
    staying = [seat.player.id for seat in state.guests() if seat.rematch]
    host = state.host if state.host is None or state.host in staying else staying[0]
    seats = [
        Seat(seat.player, seat.level, ready=True, ghost=seat.ghost, team=seat.team)
        for seat in state.seats
        if seat.rematch is not False
    ]
    return _next_room(state, host, seats)


def race_again(state: RoomState, guests: Container[str], latecomers: list[Player]) -> facts.Opened:
    """A large room's next lobby. It keeps the bots and these guests, and seats the latecomers."""
    staying = (it for it in state.seats if it.rematch is not False)
    kept = [it for it in staying if not it.is_guest or it.player.id in guests]
    seats = [*(Seat(it.player, it.level, ready=True) for it in kept), *map(Seat, latecomers)]
    return _next_room(state, state.host, seats[: state.settings.seats])


def _next_room(state: RoomState, host: str | None, seats: list[Seat]) -> facts.Opened:
    """The first fact of a new room with the same invite, which is never rated."""
    # A ghost can play only the board that it was recorded on.
    seed = state.chosen_seed if any(seat.ghost for seat in seats) else None
    opened = facts.Opened(
        state.settings,
        seed,
        state.invite,
        host,
        seats,
        state.access,
        ghost_moves=state.ghost_moves,
        barred=state.barred,
    )
    if not state.given_names:
        return opened
    return facts.OpenedWithNames(**asdict(opened), given_names=state.given_names)

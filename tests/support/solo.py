"""Runs for the tests of bests and recordings."""

import msgspec

from tests.support.matches import eventually, finished, play, skip_ahead
from tilerace.domain.ids import log_of, new_id
from tilerace.domain.players import Access, Seat
from tilerace.players.guests import Guests
from tilerace.replays.record import MatchRecord
from tilerace.store.interface import DAY_S, final_record_key
from tilerace_engine import Settings
from tilerace_engine.games import PRESETS
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import REPLAY_FORMAT, Entrant, Replay


async def heard(node, room):
    """Waits until the listeners have heard of a finished room's result."""
    running = node.rooms.running
    await eventually(lambda: room not in running or not running[room]._result.is_pending)


async def settled(node, client):
    await heard(node, (await finished(client)).id)
    return client.room


async def run_out(node, client, moves):
    """Makes these moves, and lets the time run out."""
    await play(client, moves)
    skip_ahead(node, seconds=client.room.settings.rules.seconds)
    return await settled(node, client)


async def recorded(
    store, player_id, moves=24, gap_ms=1000, rival=None, public=True, chosen_seed=False, **settings
):
    """Stores a game of link's quick preset with exact times. A rival makes no move."""
    guests = await Guests(store).find([player_id, rival] if rival else [player_id])
    seats = [Seat(guest.player) for guest in guests]
    rules, room = PRESETS["link"]["quick"], new_id()
    settings = Settings(rules, seats=len(seats), **settings)
    race = Race(settings, "recorded")
    for number, move in enumerate(rules.solution("recorded")[:moves], 1):
        race.play(0, *move, number * gap_ms)
    game, entrants = race.record(), [Entrant(it.player.name, bot=False) for it in seats]
    wins = [int(place == 1) for place in game.places]
    replay = Replay(
        REPLAY_FORMAT,
        room,
        settings,
        chosen_seed,
        entrants,
        [game],
        wins,
        game.places,
        game.outcome,
    )
    match = MatchRecord(replay, seats, None, Access(public=public))
    await store.put(final_record_key(log_of(room)), msgspec.msgpack.encode(match), DAY_S)
    return match

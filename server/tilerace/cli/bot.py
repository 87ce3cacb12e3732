"""`bot`: play one match over a socket."""

import asyncio
from typing import Annotated

import typer

from tilerace.cli import rule_options as options
from tilerace.cli.drawing import counted
from tilerace.cli.terminal import AsJson, console, note, print_json, printable
from tilerace.client import Client, Refusal
from tilerace.client.address import Address
from tilerace.client.autoplay import play_match, play_tournament
from tilerace_engine.errors import BadInput
from tilerace_engine.games import PRESETS
from tilerace_engine.games import preset as preset_rules

_FASTEST_PACE = 100.0
"""Half of what a server takes from one socket."""


def bot(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An invite link, or a server's address.")
    ],
    game: options.GameOption = None,
    preset: options.Preset = None,
    level: Annotated[int, typer.Option(metavar="N", min=1, max=5, help="From 1, weak, to 5.")] = 3,
    pace: Annotated[
        float | None,
        typer.Option(metavar="MOVES_A_SECOND", help="Instead of the level's own timing."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The name that other players see.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a match, or a whole tournament.

    URL is a room's or a tournament's invite, or a personal link. Given a server's address, play the
    next bot that asks it for the same game and preset. The bot reconnects by itself for up to a
    minute.
    """
    if pace is not None and not pace > 0:
        raise BadInput("--pace must be more than 0")
    game = game or options.game_with(preset)
    preset_rules(game, preset)
    client = Client(url, name=printable(name or f"Bot {level}", "--name"), bot=True)
    asyncio.run(_play(client, url, game, preset, level, pace and min(pace, _FASTEST_PACE), as_json))


async def _play(
    client: Client,
    url: str,
    game: str,
    preset: str | None,
    level: int,
    pace: float | None,
    as_json: bool,
) -> None:
    address = Address.parse(url)

    def on_start() -> None:
        number = len(client.room.games)
        if not as_json:
            console().print(
                f"Game {number + 1} has started in {address.origin}/room/{client.room.id}"
            )
        elif number == 0:
            print_json({"room": client.room.id, "board": client.board()})

    async with client:
        if address.invite or address.room or address.event:
            await client.join(url)
        else:
            if not as_json:
                asked = f"--game {game} --preset {preset or next(iter(PRESETS[game]))}"
                note(f"Waiting for another bot that asks for {asked}.")
            await client.seek(game, preset)
        if client.event is not None:
            if not (client.event.you and client.event.you.entrant):
                raise Refusal("not_invited", "only an event's invite or a personal link enters it")
            await play_tournament(
                client, level, pace, on_start, lambda n: _report(client, n, as_json)
            )
            return
        if client.seat is None:
            reason = (
                "it has no free seat" if address.invite else "only its invite link gives a seat"
            )
            raise Refusal("room_full", f"cannot play in that room: {reason}")
        moves = await play_match(client, level, pace, on_start)
        _report(client, moves, as_json)
        await client.leave()


def _report(client: Client, moves: int, as_json: bool) -> None:
    room, seat = client.room, client.seat
    assert room.result is not None
    assert seat is not None
    place, outcome = room.result.places[seat], room.result.outcome
    score = sum(game.scores[seat] for game in room.games)
    if as_json:
        figures = {"place": place, "score": score, "moves": moves, "outcome": outcome}
        print_json({"room": room.id, "seat": seat, **figures})
    else:
        among = "2 teams" if room.settings.teams else len(room.seats)
        is_placed = outcome == "won" or (outcome == "drawn" and room.settings.is_large)
        standing = f"Place {place} of {among}" if is_placed else outcome.title()
        console().print(f"{standing}: {counted(score, 'point')} in {counted(moves, 'move')}.")

"""`verify`: check a finished match without trusting its server."""

from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPException
from typing import Annotated
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import typer

from tilerace.cli.drawing import counted
from tilerace.cli.terminal import AsJson, console, file_text, print_json, read_text
from tilerace.client.address import Address
from tilerace_engine.errors import BadInput
from tilerace_engine.race.replay import GameRecord, read_replay
from tilerace_engine.race.verify import verify as first_flaw
from tilerace_engine.race.versions import SOLO_NEEDS_GOAL

_DOWNLOAD_S = 140
"""The server holds back a replay until the match's delayed spectators have seen it."""
_MAX_REPLAY_BYTES = 32 * 1024 * 1024


def verify(
    source: Annotated[
        str, typer.Argument(metavar="FILE|URL", help="A replay, or the link to a finished room.")
    ],
    as_json: AsJson = False,
) -> None:
    """Check a finished match. Its commitment, moves, attacks and result are worked out again."""
    is_link = source.lower().startswith(("http://", "https://"))
    replay = read_replay(_download(source) if is_link else read_text(source, _MAX_REPLAY_BYTES))
    flaw = first_flaw(replay)
    if as_json:
        print_json({"valid": flaw is None, "flaw": flaw and flaw.message})
    elif flaw is None:
        moves = counted(sum(len(game.moves) for game in replay.games), "move")
        console().print(f"Valid: {counted(len(replay.games), 'game')} and {moves} hold.")
        for number, game in enumerate(replay.games, 1):
            console().print(f"Game {number}: scores {game.scores}, commitment {game.commitment}")
            for line in (*_teams_and_ice(game), _outcome_in_words(game)):
                console().print(f"  {line}")
    else:
        console().print(f"Not valid: {flaw.message}.")
    if flaw is not None:
        raise typer.Exit(1)


def _teams_and_ice(game: GameRecord) -> Iterator[str]:
    for team in sorted(set(game.teams)):
        players = [str(seat + 1) for seat, it in enumerate(game.teams) if it == team]
        yield f"Team {team + 1}: players {', '.join(players[:-1])} and {players[-1]}."
    if (battle := game.battle) is not None:
        sent, landed = (sum(it.ice for it in each) for each in (battle.attacks, battle.landings))
        yield f"{counted(len(battle.attacks), 'attack')} sent {sent:,} ice, and {landed:,} landed."
        for knockout in battle.knockouts:
            yield f"Player {knockout.seat + 1} was knocked out at {knockout.ms / 1000:.1f} s."


def _outcome_in_words(game: GameRecord) -> str:
    match game.outcome:
        case "void":
            return "Void: nobody moved."
        case "drawn":
            return "Drawn."
        case "ended":
            return (
                f"Ended, not won: {'the player resigned' if game.resignations else 'time ran out'}."
            )
        case "won" if len(game.places) > 1:
            seat = game.places.index(1)
            return (
                f"Won by team {game.teams[seat] + 1}."
                if game.teams
                else f"Won by player {seat + 1}."
            )
        case "won" if game.rules_version >= SOLO_NEEDS_GOAL:
            return "Won: the player reached the goal."
        case "won":
            return "Won under rules version 1, where a solo game need not reach its goal."


def _download(link: str) -> str:
    try:
        address = Address.parse(link)
        url = f"{address.origin}/api/replays/{address.room}" if address.room else link
    except BadInput:
        url = link
    try:
        with urlopen(url, timeout=_DOWNLOAD_S) as response:
            if response.headers.get_content_type() == "text/html":
                raise BadInput(f"{url} is a web page: give the link to a replay or to its room")
            return file_text(response.read(_MAX_REPLAY_BYTES + 1), url, _MAX_REPLAY_BYTES)
    except BadInput:
        raise
    except HTTPError as error:
        if error.code == HTTPStatus.NOT_FOUND:
            raise BadInput(f"there is no finished match at {url}") from None
        raise BadInput(f"{url} answers {error.code} {error.reason}") from None
    except (OSError, HTTPException, UnicodeError, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise BadInput(f"cannot fetch {url}: {cause}") from None

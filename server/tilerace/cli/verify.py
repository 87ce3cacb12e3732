"""`verify`: check a finished match without trusting its server."""

from collections.abc import Iterator

import typer

from tilerace.cli.drawing import counted, one_line
from tilerace.cli.replay_source import ReplaySource, replay_from
from tilerace.cli.terminal import AsJson, console, print_json
from tilerace_engine.race.replay import GameRecord
from tilerace_engine.race.verify import verify as first_flaw
from tilerace_engine.race.versions import SOLO_NEEDS_GOAL


def verify(source: ReplaySource, as_json: AsJson = False) -> None:
    """Check a finished match. Its commitment, moves, attacks and result are worked out again.

    It also prints the teams, and a battle's ice and knockouts.
    """
    replay = replay_from(source)
    flaw = first_flaw(replay)
    if as_json:
        print_json({"valid": flaw is None, "flaw": flaw and flaw.message})
    elif flaw is None:
        moves = counted(sum(len(game.moves) for game in replay.games), "move")
        console().print(f"Valid: {counted(len(replay.games), 'game')} and {moves} hold.")
        names = [one_line(it.name) for it in replay.players]
        for number, game in enumerate(replay.games, 1):
            console().print(f"Game {number}: scores {game.scores}, commitment {game.commitment}")
            for line in (*_teams_and_ice(game, names), _outcome_in_words(game, names)):
                console().print(f"  {line}")
    else:
        console().print(f"Not valid: {flaw.message}.")
    if flaw is not None:
        raise typer.Exit(1)


def _teams_and_ice(game: GameRecord, names: list[str]) -> Iterator[str]:
    for team in sorted(set(game.teams)):
        players = [names[seat] for seat, it in enumerate(game.teams) if it == team]
        yield f"Team {team + 1}: {', '.join(players[:-1])} and {players[-1]}."
    if (battle := game.battle) is not None:
        sent, landed = (sum(it.ice for it in each) for each in (battle.attacks, battle.landings))
        yield f"{counted(len(battle.attacks), 'attack')} sent {sent:,} ice, and {landed:,} landed."
        for knockout in battle.knockouts:
            yield f"{names[knockout.seat]} was knocked out at {knockout.ms / 1000:.1f} s."


def _outcome_in_words(game: GameRecord, names: list[str]) -> str:
    match game.outcome:
        case "void":
            return "Void: nobody moved."
        case "drawn":
            return "Drawn."
        case "ended" if game.stopped_at is not None:
            return "Ended, not won: the race was stopped."
        case "ended" if game.resignations:
            return f"Ended, not won: {names[game.resignations[0].seat]} resigned."
        case "ended":
            return "Ended, not won: time ran out."
        case "won" if len(game.places) > 1:
            seat = game.places.index(1)
            return (
                f"Won by team {game.teams[seat] + 1}." if game.teams else f"Won by {names[seat]}."
            )
        case "won" if game.rules_version >= SOLO_NEEDS_GOAL:
            return f"Won: {names[0]} reached the goal."
        case "won":
            return "Won under rules version 1, where a solo game need not reach its goal."

"""`analyse`: what each player of a finished match could have done better."""

from collections.abc import Iterator
from statistics import median
from typing import Annotated

import typer
from rich.text import Text

from tilerace.cli.drawing import counted, layout_text, move_text, one_line
from tilerace.cli.replay_source import ReplaySource, replay_from
from tilerace.cli.terminal import AsJson, console, note, print_json
from tilerace_engine.analysis.analyse import analyse as analyse_games
from tilerace_engine.analysis.report import CostlyPosition, FlatMove, GameAnalysis, SeatAnalysis
from tilerace_engine.race.verify import verify

_PAIRS_NAMED = 3


def analyse(
    source: ReplaySource,
    boards: Annotated[
        bool, typer.Option("--boards", help="Draw the board before each of the costliest moves.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show each player's accuracy, luck and costliest moves in a match.

    It refuses a replay that fails the check of verify.
    """
    replay = replay_from(source)
    if flaw := verify(replay):
        note(f"tilerace: the replay is not valid: {flaw.message}")
        raise typer.Exit(1)
    analysis = analyse_games(replay.settings, replay.games)
    if as_json:
        print_json(analysis)
        return
    out = console()
    if not analysis.games:
        out.print("No game of this match was finished.")
    for number, game in enumerate(analysis.games, 1):
        out.print(f"Game {number}")
        for player, seat in zip(replay.players, game.seats, strict=True):
            for line in _seat_in_words(one_line(player.name), seat, game, boards):
                out.print(line)


def _seat_in_words(
    name: str, seat: SeatAnalysis, game: GameAnalysis, boards: bool
) -> Iterator[str | Text]:
    if seat.accuracy is None:
        yield f"  {name}: no move"
        return
    score = sum(move.points for move in seat.moves)
    played = f"{counted(score, 'point')} in {counted(len(seat.moves), 'move')}"
    yield f"  {name}: accuracy {seat.accuracy}%, {played}"
    if seat.luck is not None:
        yield f"    Luck {seat.luck:+,}: average refills would have given {score - seat.luck:,}."
    is_timed = game.loss_unit == "ms"
    lost = f"{_seconds(seat.loss)} over par" if is_timed else f"{counted(seat.loss, 'point')} lost"
    typical = _seconds(median(move.think_ms for move in seat.moves))
    yield f"    {lost} in {_seconds(seat.playing_ms)}, at a median of {typical} a move."
    splits = zip(game.split_scores, seat.splits, strict=True)
    if reached := [f"{split:,} at {_seconds(ms)}" for split, ms in splits if ms is not None]:
        yield f"    Splits: {', '.join(reached)}."
    for position in seat.costliest:
        yield f"    {_search(position) if is_timed else _mistake(position)}"
        if boards:
            yield layout_text(position.board)


def _mistake(position: CostlyPosition) -> str:
    assert position.played is not None
    best = position.options[0]
    return (
        f"Move {position.number + 1} lost {counted(position.loss, 'point')}: "
        f"played {_typed(position.played)}, best {_typed(best.move)}."
    )


def _search(position: CostlyPosition) -> str:
    pairs = [_typed(option.move) for option in position.options[:_PAIRS_NAMED]]
    pairs += ["..."] * (len(position.options) > _PAIRS_NAMED)
    what = f"Move {position.number + 1}" if position.played else "The unfinished last search"
    return (
        f"{what} took {_seconds(position.think_ms)}, "
        f"with {counted(len(position.options), 'pair')} to find: {', '.join(pairs)}"
    )


def _typed(move: FlatMove) -> str:
    return move_text((move[:2], move[2:]))


def _seconds(ms: float) -> str:
    return f"{ms / 1000:,.1f} s"

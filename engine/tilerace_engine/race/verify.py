"""Play a replay again from its seeds, and find the first thing that it gets wrong."""

from tilerace_engine.errors import BadInput, IllegalMove
from tilerace_engine.game import RULES_VERSION
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import MAX_CREDIT_MS, Race
from tilerace_engine.race.replay import GameRecord, PlayedMove, Replay, Resignation
from tilerace_engine.race.settings import Settings, commitment


class _Flaw(Exception):
    pass


def verify(replay: Replay) -> str | None:
    """None if the replay holds, or else its first flaw. The text counts everything from 1."""
    try:
        _check_match(replay)
    except _Flaw as flaw:
        return str(flaw)
    return None


def _check_match(replay: Replay) -> None:
    match = Match(replay.settings)
    _expect("the number of players", len(replay.players), replay.settings.seats)
    for number, game in enumerate(replay.games, 1):
        if match.outcome() is not None:
            raise _Flaw(f"game {number} comes after the match was decided")
        try:
            _check_game(game, replay.settings)
        except _Flaw as flaw:
            raise _Flaw(f"game {number}: {flaw}") from None
        match.games.append(game)
    if match.outcome() is None and not replay.fault:
        raise _Flaw("the games stop before the match is decided")
    _expect("the match's outcome", replay.outcome, match.outcome() or "void")
    _expect("the match's wins", replay.wins, match.wins())
    _expect("the match's places", replay.places, match.places())


def _check_game(game: GameRecord, settings: Settings) -> None:
    if game.rules_version != RULES_VERSION:
        raise BadInput(f"a game has rules version {game.rules_version}, which is unknown here")
    if commitment(game.seed, settings) != game.commitment:
        raise _Flaw("the seed and the settings do not give the commitment")
    if len(game.credits) != settings.seats or max(game.credits) > MAX_CREDIT_MS:
        raise _Flaw(f"each seat must have one credit of at most {MAX_CREDIT_MS} ms")
    race = Race(settings, game.seed, game.credits)
    if race.dealt != game.board:
        raise _Flaw("the board is not the one that the seed deals")
    clock = 0
    for name, action in in_order(game):
        if action.seat >= settings.seats:
            raise _Flaw(f"{name} is by a seat that the match does not have")
        if action.ms < clock:
            raise _Flaw(f"{name} is earlier than the move before it")
        clock = action.ms
        try:
            if isinstance(action, PlayedMove):
                race.play(action.seat, action.a, action.b, action.ms)
            else:
                race.resign(action.seat, action.ms)
        except IllegalMove as illegal:
            raise _Flaw(f"{name} is illegal: {illegal}") from None
    played = race.record()
    _expect("the scores", game.scores, played.scores)
    _expect("the places", game.places, played.places)
    _expect("the outcome", game.outcome, played.outcome)


def in_order(game: GameRecord) -> list[tuple[str, PlayedMove | Resignation]]:
    actions: list[tuple[int, str, PlayedMove | Resignation]] = [
        (resignation.after_moves, f"the resignation of player {resignation.seat + 1}", resignation)
        for resignation in game.resignations
    ]
    actions += [(index, f"move {index + 1}", move) for index, move in enumerate(game.moves)]
    return [(name, action) for _, name, action in sorted(actions, key=lambda entry: entry[0])]


def _expect(what: str, claimed: object, replayed: object) -> None:
    if claimed != replayed:
        raise _Flaw(f"{what} should be {replayed}, but the replay says {claimed}")

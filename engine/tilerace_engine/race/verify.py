"""Play a replay again from its seeds, and find the first thing that it gets wrong."""

from itertools import zip_longest

from msgspec.structs import replace

from tilerace_engine.errors import IllegalMove
from tilerace_engine.race.flaws import Flaw, FlawCode
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import MAX_CREDIT_MS, Race
from tilerace_engine.race.ranking import are_even
from tilerace_engine.race.replay import (
    Attack,
    BattleRecord,
    GameRecord,
    Landing,
    PlayedMove,
    Replay,
    Resignation,
    require_known_version,
)
from tilerace_engine.race.settings import Settings, commitment
from tilerace_engine.race.versions import LARGE_RACES


def verify(replay: Replay) -> Flaw | None:
    """None if the replay is valid, or else its first flaw."""
    match, seats = Match(replay.settings), replay.settings.seats
    if replay.settings.is_large and 1 <= len(replay.players) <= seats:
        match.players = seats = len(replay.players)
    if flaw := _mismatch("wrong_players", "the number of players", len(replay.players), seats):
        return flaw
    for index, game in enumerate(replay.games):
        if match.outcome() is not None:
            return Flaw("wrong_result", f"game {index + 1} comes after the match was decided")
        if game.teams != replay.games[0].teams:
            return Flaw("wrong_teams", f"game {index + 1} has other teams than game 1", game=index)
        if flaw := _flaw_in_game(game, replay.settings, seats):
            return replace(flaw, game=index, message=f"game {index + 1}: {flaw.message}")
        match.games.append(game)
    if match.outcome() is None and not replay.fault:
        return Flaw("wrong_result", "the games stop before the match is decided")
    return (
        _mismatch("wrong_result", "the match's outcome", replay.outcome, match.outcome() or "void")
        or _mismatch("wrong_result", "the match's wins", replay.wins, match.wins())
        or _mismatch("wrong_result", "the match's places", replay.places, match.places())
    )


def _flaw_in_game(game: GameRecord, settings: Settings, seats: int) -> Flaw | None:
    require_known_version(game.rules_version)
    if commitment(game.seed, settings, game.rules_version) != game.commitment:
        return Flaw("wrong_seed", "the seed and the settings do not give the commitment")
    if settings.is_large != (game.rules_version == LARGE_RACES):
        rule = f"rules version {game.rules_version} is not for {settings.seats} seats"
        return Flaw("wrong_players", rule)
    if len(game.credits) != seats or max(game.credits) > MAX_CREDIT_MS:
        rule = f"each seat must have one credit of at most {MAX_CREDIT_MS} ms"
        return Flaw("wrong_credits", rule)
    if len(game.teams) != (settings.seats if settings.teams else 0) or not are_even(game.teams):
        return Flaw("wrong_teams", "the teams do not fit the settings")
    race = Race.for_replaying(game, settings)
    if race.dealt != game.board:
        return Flaw("wrong_board", "the board is not the one that the seed deals")
    if flaw := _flaw_in_play(game, race):
        return flaw
    played = race.record()
    return (
        _flaw_in_battle(game.battle, played.battle)
        or _mismatch("wrong_scores", "the scores", game.scores, played.scores)
        or _mismatch("wrong_result", "the places", game.places, played.places)
        or _mismatch("wrong_result", "the outcome", game.outcome, played.outcome)
    )


def _flaw_in_play(game: GameRecord, race: Race) -> Flaw | None:
    clock = 0
    for index, action in game.actions():
        if action.seat >= len(game.credits):
            return _flaw_at(index, action, "is by a seat that the match does not have")
        if action.ms < clock:
            return _flaw_at(index, action, "is earlier than the move before it")
        clock = action.ms
        try:
            if isinstance(action, PlayedMove):
                race.play(action.seat, action.a, action.b, action.ms)
            else:
                race.resign(action.seat, action.ms)
        except IllegalMove as illegal:
            return _flaw_at(index, action, f"is illegal: {illegal}")
    if game.stopped_at is not None:
        if game.rules_version != LARGE_RACES or not clock <= game.stopped_at < race.ends_at:
            return Flaw("wrong_result", "the race cannot have been stopped at that time")
        race.stop(game.stopped_at)
    return None


def _flaw_in_battle(claimed: BattleRecord | None, played: BattleRecord | None) -> Flaw | None:
    if claimed is None or played is None:
        return _mismatch("wrong_attack", "whether it is a battle", bool(claimed), bool(played))
    pairs: list[tuple[Attack | Landing | None, Attack | Landing | None]] = [
        *zip_longest(claimed.attacks, played.attacks),
        *zip_longest(claimed.landings, played.landings),
    ]
    wrong_moves = [it.move for said, true in pairs if said != true for it in (said, true) if it]
    if wrong_moves:
        move = min(wrong_moves)
        fault = f"move {move + 1} does not send or land the ice that the replay says"
        return Flaw("wrong_attack", fault, move=move)
    if claimed.knockouts != played.knockouts:
        return Flaw("wrong_attack", "the knockouts do not follow from the moves")
    return _mismatch("wrong_attack", "the ice at the end", claimed.ice, played.ice)


def _flaw_at(index: int, action: PlayedMove | Resignation, fault: str) -> Flaw:
    if isinstance(action, PlayedMove):
        return Flaw("wrong_move", f"move {index + 1} {fault}", move=index)
    return Flaw("wrong_resignation", f"the resignation of player {action.seat + 1} {fault}")


def _mismatch(code: FlawCode, what: str, claimed: object, replayed: object) -> Flaw | None:
    if claimed == replayed:
        return None
    return Flaw(code, f"{what} should be {replayed}, but the replay says {claimed}")

"""A series of games, first to N wins, that always ends."""

from tilerace_engine.race.ranking import places
from tilerace_engine.race.replay import GameRecord, Outcome
from tilerace_engine.race.settings import Settings

_VOID_GAMES_IN_A_ROW = 2
_DRAWN_GAMES = 3


class Match:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.players = settings.seats
        """Set it for a large race, which may have fewer."""
        self.games: list[GameRecord] = []

    def wins(self) -> list[int]:
        won = [game.places for game in self.games if game.outcome == "won"]
        return [sum(it[seat] == 1 for it in won) for seat in range(self.players)]

    def outcome(self) -> Outcome | None:
        """None while another game is to be played."""
        outcomes = [game.outcome for game in self.games]
        if self.settings.is_large:
            return outcomes[0] if outcomes else None
        if self.settings.first_to in self.wins():
            return "won"
        if "ended" in outcomes and len(outcomes) - outcomes.count("void") == self.settings.first_to:
            return "ended"
        if outcomes[-_VOID_GAMES_IN_A_ROW:] == ["void"] * _VOID_GAMES_IN_A_ROW:
            return "void"
        if outcomes.count("drawn") == _DRAWN_GAMES:
            return "drawn"
        return None

    def places(self) -> list[int]:
        """By wins, then by the last game. In a draw the last game decides; a void ranks nobody."""
        match self.outcome():
            # The team that has won the last game has the most wins.
            case "won" if not self.settings.teams:
                last = self.games[-1].places
                return places([(-wins, last[seat]) for seat, wins in enumerate(self.wins())])
            case "won" | "drawn":
                return self.games[-1].places
            case _:
                return [1] * self.players

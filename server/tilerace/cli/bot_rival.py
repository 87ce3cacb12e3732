"""The bot of a battle in the terminal, and the words for the ice that passes."""

from random import Random

from tilerace.cli.drawing import counted
from tilerace_engine.bots.bot import Bot
from tilerace_engine.errors import IllegalMove
from tilerace_engine.game import Rules
from tilerace_engine.race.battle import Exchange, Meter
from tilerace_engine.race.explanation import Explanation
from tilerace_engine.race.race import Race

PLAYER, BOT = 0, 1
MOVE_MS = 2000
"""What each of the player's moves takes on the game's clock, however long they think."""

_ENDINGS = {
    "knockout": ("You won: the bot is knocked out.", "You lost: you are knocked out."),
    "goal": ("You won: you cleared the board first.", "You lost: the bot cleared its board first."),
    "time": ("You won: you were ahead at the time limit.", "You lost: the time is up."),
}


class BotRival:
    def __init__(self, race: Race, rules: Rules, level: int, seed: str) -> None:
        """The same seed and the same typed moves give the same battle."""
        self._race = race
        self._bot = Bot(rules, level, Random(seed))
        self._moves_at = 0
        self._choose_move()

    def play_until(self, ms: int) -> list[Exchange]:
        race, exchanges = self._race, []
        while race.racers[BOT].racing and self._moves_at < min(ms, race.ends_at):
            try:
                race.play(BOT, *self._move, self._moves_at)
            except IllegalMove:
                pass  # Below level 5 a bot makes mistakes.
            else:
                exchanges += [race.exchange] if race.exchange else []
            if race.racers[BOT].racing:
                self._choose_move()
        return exchanges

    def _choose_move(self) -> None:
        layout = self._race.racers[BOT].board.layout()
        self._move, think_ms = self._bot.turn(layout, self._race.waiting_ice(BOT))
        self._moves_at += think_ms


def exchange_in_words(exchange: Exchange, seat: int) -> str:
    """Empty if the move made no ice."""
    who, victim = ("You", "The bot's") if seat == PLAYER else ("The bot", "Your")
    return "".join(
        f" {sentence}"
        for ice, sentence in (
            (exchange.cancelled, f"{who} cancelled {exchange.cancelled} ice."),
            (exchange.sent, f"{who} sent {exchange.sent} ice."),
            (exchange.blocked, f"{victim} shield stopped {exchange.blocked} ice."),
        )
        if ice
    )


def meter_line(meter: Meter, score: int, knockout: int) -> str:
    """A bar of the ice on the board (#) and in the meter (+), which is full at a knockout."""
    iced, waiting = len(meter.iced), sum(ice for ice, _ in meter.waiting)
    bar = ("#" * iced + "+" * waiting).ljust(knockout, ".")[:knockout]
    shields = f", {counted(meter.shields, 'shield')}" if meter.shields else ""
    name = "You" if meter.seat == PLAYER else "Bot"
    return f"{name} [{bar}] {iced} of {knockout} iced, {waiting} waiting{shields}. Score: {score}"


def ending_in_words(explanation: Explanation) -> str:
    first = explanation.ranking[0]
    return "Drawn." if first.ahead_by == "tied" else _ENDINGS[explanation.ending][first.seat]

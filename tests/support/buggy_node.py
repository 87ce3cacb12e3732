"""`tilerace`, with a bug that raises when a player of the second game resigns."""

from tilerace.cli.main import main
from tilerace.rooms.state.facts import GaveUp
from tilerace.rooms.state.game import Game

apply = Game.apply


def apply_with_bug(game, fact):
    if isinstance(fact, GaveUp) and game.number == 1:
        raise ZeroDivisionError
    return apply(game, fact)


Game.apply = apply_with_bug
# A job process imports this module too.
if __name__ == "__main__":
    main()

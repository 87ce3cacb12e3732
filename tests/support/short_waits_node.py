"""`tilerace`, with very short waits before a game and between a tournament's matches."""

from dataclasses import replace

from tests.support.patience import wait_for_slow_answers
from tilerace.cli.main import main
from tilerace.cli.serve import command

chosen_limits = command.chosen_limits


def with_short_waits(*options):
    limits, rooms, tournaments = chosen_limits(*options)
    # A bot that lost without a move gets the short wait, which a slow restart would outlast.
    tournaments = replace(tournaments, rest_ms=0, short_wait_s=3600)
    return limits, replace(rooms, countdown_ms=60, break_ms=0), tournaments


command.chosen_limits = with_short_waits
wait_for_slow_answers(setattr)
# A job process imports this module too.
if __name__ == "__main__":
    main()

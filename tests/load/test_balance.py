from benchmarks import balance
from benchmarks.support.bot_race import bots, play
from tilerace_engine import Settings, preset


def test_the_table_has_every_figure_and_a_miss_fails_the_run(capsys):
    # In one game, seat 0 wins either never or always.
    assert balance.main(games=1) == 1
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines() if " | " in line]
    table = {name.removeprefix("| "): cells for name, *cells in rows}
    assert len(table) == 15
    assert all(cell.endswith("% **missed**") for cell in table["seat 0 wins"][:2])
    assert table["level 5 beats level 4"] == ["100%", "100%", "at least 70% |"]


def test_a_bot_that_stops_plays_the_same_game_until_then():
    settings = Settings(preset("link", "battle"))
    on, stopped = (
        play(settings, "seed", bots(settings.rules, "seed", [3, 3]), stops).record().moves
        for stops in (None, {0: 20_000})
    )
    assert [it for it in on if it.ms < 20_000] == [it for it in stopped if it.ms < 20_000]
    assert {move.seat for move in on if move.ms >= 20_000} == {0, 1}
    assert {move.seat for move in stopped if move.ms >= 20_000} == {1}

import re

from benchmarks import engine
from benchmarks.support import match3_moves
from benchmarks.support.rig import ROOT


def test_the_benchmark_plays_the_same_games_on_the_engine_and_the_plain_rules(capsys, monkeypatch):
    monkeypatch.setattr(engine, "MOST_MOVES", 20)
    monkeypatch.setattr(match3_moves, "GAMES_A_ROUND", 1)
    engine.main(rounds=1, checkout=ROOT)
    report = capsys.readouterr().out
    assert len(re.findall(r"\d \([\d.]+-[\d.]+\) \|", report)) == 8
    assert all(f"deal a race for two, {name}" in report for name in engine.DEALS)

import pickle
from random import Random

import pytest

from tests.support.events import DRAW, column, ids, pair, play_out, win
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import NOBODY, Pairing, Result, Swiss
from tilerace_engine.tournament.schedule import Outcome
from tilerace_engine.tournament.swiss_pairing import Contender, pair_round
from tilerace_engine.tournament.tiebreaks import adjusted_score, score, tiebreaks

OUTCOMES = {
    "win": ("played", 1),
    "draw": ("played", 0.5),
    "loss": ("played", 0),
    "forfeit_win": ("forfeit", 1),
    "forfeit_loss": ("forfeit", 0),
    "full_bye": ("bye", 1),
    "half_bye": ("absent", 0.5),
    "zero_bye": ("absent", 0),
}


def test_tiebreaks_agree_with_the_reference(reference):
    def outcome(opponent, result):
        return Outcome(OUTCOMES[result][0], opponent, OUTCOMES[result][1])

    cases = reference("swiss_tiebreaks.json")
    cards = {case["player"]: [outcome(**each) for each in case["rounds"]] for case in cases}
    adjusted = {who: adjusted_score(card) for who, card in cards.items()}
    found = {who: tiebreaks(card, adjusted) for who, card in cards.items()}
    for case in cases:
        assert score(cards[case["player"]]) == case["points"]
        assert case["rules_2026"].items() <= found[case["player"]].items()


def test_tiebreaks_with_byes_a_forfeit_and_a_withdrawal():
    event = Swiss(rounds=3).start(5)
    assert pair(event) == [(0, 2), (1, 3)]
    win(event, 0, 1)
    assert pair(event) == [(0, 1), (2, 4)]
    win(event, 0)
    event.withdraw(2)
    assert pair(event) == [(0, 3), (1, 4)]
    win(event, 0)
    event.record(event.playing(1).id, DRAW)
    assert column(event, "points") == [3, 1.5, 0, 1, 2.5]
    # To their opponents, 2 is worth the half point of the round after their withdrawal.
    assert [list(values.values())[:3] for values in column(event, "tiebreaks")] == [
        [2.5, 3, 3],
        [5.5, 6.5, 2.25],
        [3, 3, 0],
        [4.5, 5.5, 1],
        [3, 3.5, 2.75],
    ]


def test_the_top_half_of_each_score_meets_the_bottom_half():
    event = Swiss().start(8)
    assert pair(event) == [(0, 4), (1, 5), (2, 6), (3, 7)]
    win(event, 0, 5, 2, 3)
    assert pair(event) == [(0, 3), (1, 6), (2, 5), (4, 7)]


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        if other.entrant not in players[0].met:
            for rest in all_pairings([player for player in players[1:] if player is not other]):
                yield [(players[0].entrant, other.entrant), *rest]


def test_the_pairing_has_the_closest_scores_of_all_that_exist():
    random, impossible = Random(1), 0
    for _ in range(200):
        met = [{a, b} for a in range(8) for b in range(a) if random.random() < 0.55]
        scores = [random.randrange(6) for _ in range(8)]
        players = [
            Contender(a, scores[a], frozenset(b for b in range(8) if {a, b} in met), False)
            for a in range(8)
        ]

        def gaps(pairs, scores=scores):
            return sum((scores[a] - scores[b]) ** 2 for a, b in pairs) if pairs else None

        best = min(map(gaps, all_pairings(players)), default=None)
        assert gaps(pair_round(players).pairs) == best
        impossible += best is None
    assert 10 < impossible < 190


def test_the_candidates_widen_until_a_full_pairing_is_found():
    strangers = {(0, 39), *((a, a + 1) for a in range(1, 39, 2))}
    players = [
        Contender(
            a, 0, frozenset(b for b in range(40) if (min(a, b), max(a, b)) not in strangers), False
        )
        for a in range(40)
    ]
    assert set(pair_round(players).pairs) == strangers


def test_a_field_cut_into_blocks_has_no_rematch_and_no_second_bye():
    random = Random(2)
    event = play_out(Swiss(rounds=12).start(301), lambda _: Result(random.choice([0, 1, None])))
    meetings = {frozenset(fixture.sides) for fixture in event.fixtures.values()}
    assert (event.ending, len(meetings)) == ("played_out", 12 * 151)


def test_an_event_with_no_way_on_ends_and_says_why():
    event = Swiss(rounds=5).start(6)
    # After these, those who have not met form two triangles.
    for turn in range(3):
        event.pair(Pairing(tuple((a, 3 + (a + turn) % 3) for a in range(3))))
        win(event, 0, 1, 2)
    assert (pair(event), event.ending) == ([], "no_pairing")
    event = Swiss(rounds=3).start(3)
    event.withdraw(0)
    event.withdraw(1)
    assert event.ending == "too_few"


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    event = play_out(Swiss(rounds=3).start(3))
    assert [f.sides[0] for f in event.fixtures.values() if NOBODY in f.sides] == [2, 1, 0]


def test_a_late_entrant_gets_half_a_point_once():
    event = Swiss(rounds=3).start(4)
    pair(event)
    win(event, 0, 1)
    pair(event)
    late = event.admit()
    win(event, 0, 2)
    assert column(event, "points")[late] == 0.5
    pair(event)
    assert event.playing(late)
    with pytest.raises(BadInput, match="last round"):
        event.admit()


def test_a_correction_rescores_and_pairs_later_rounds_again_only_if_asked():
    event = play_out(Swiss(rounds=2).start(4))
    assert event.would_undo("S1-1", Result(1)) == []
    event.correct("S1-1", Result(1))
    assert (event.finished, column(event, "points")) == (True, [1, 1, 2, 0])
    assert ids(event.would_undo("S1-1", Result(1), pair_again=True)) == ["S2-1", "S2-2"]
    event.correct("S1-1", Result(1), pair_again=True)
    assert pair(event) == [(0, 3), (1, 2)]
    assert event.fixtures["S2-1"].attempt == 2


def test_a_job_travels_and_a_stale_answer_is_refused():
    event = Swiss().start(6)
    answer = pickle.loads(pickle.dumps(event.pairing_job()))()
    event.withdraw(5)
    with pytest.raises(BadInput, match="each entrant once"):
        event.pair(answer)
    assert pair(event) == [(0, 2), (1, 3)]

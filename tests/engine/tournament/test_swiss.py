import pickle
from random import Random

import pytest

from tests.support.formats import DRAW, column, ids, pair, play_out, win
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
    tournament = Swiss(rounds=3).start(5)
    assert pair(tournament) == [(0, 2), (1, 3)]
    win(tournament, 0, 1)
    assert pair(tournament) == [(0, 1), (2, 4)]
    win(tournament, 0)
    tournament.withdraw(2)
    assert pair(tournament) == [(0, 3), (1, 4)]
    win(tournament, 0)
    tournament.record(tournament.playing(1).id, DRAW)
    assert column(tournament, "points") == [3, 1.5, 0, 1, 2.5]
    # To their opponents, 2 is worth the half point of the round after their withdrawal.
    assert [list(values.values())[:3] for values in column(tournament, "tiebreaks")] == [
        [2.5, 3, 3],
        [5.5, 6.5, 2.25],
        [3, 3, 0],
        [4.5, 5.5, 1],
        [3, 3.5, 2.75],
    ]


def test_the_top_half_of_each_score_meets_the_bottom_half():
    tournament = Swiss().start(8)
    assert pair(tournament) == [(0, 4), (1, 5), (2, 6), (3, 7)]
    win(tournament, 0, 5, 2, 3)
    assert pair(tournament) == [(0, 3), (1, 6), (2, 5), (4, 7)]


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
    unmet = {(0, 39), *((a, a + 1) for a in range(1, 39, 2))}
    players = [
        Contender(
            a, 0, frozenset(b for b in range(40) if (min(a, b), max(a, b)) not in unmet), False
        )
        for a in range(40)
    ]
    assert set(pair_round(players).pairs) == unmet


def test_a_large_round_cut_into_blocks_has_no_rematch_and_no_second_bye():
    random = Random(2)
    tournament = play_out(
        Swiss(rounds=12).start(301), lambda _: Result(random.choice([0, 1, None]))
    )
    meetings = {frozenset(fixture.sides) for fixture in tournament.fixtures.values()}
    assert (tournament.ending, len(meetings)) == ("played_out", 12 * 151)


def test_a_tournament_with_no_possible_pairing_ends_and_says_why():
    tournament = Swiss(rounds=5).start(6)
    # After these, those who have not met form two triangles.
    for turn in range(3):
        tournament.pair(Pairing(tuple((a, 3 + (a + turn) % 3) for a in range(3))))
        win(tournament, 0, 1, 2)
    assert (pair(tournament), tournament.ending) == ([], "no_pairing")
    tournament = Swiss(rounds=3).start(3)
    tournament.withdraw(0)
    tournament.withdraw(1)
    assert tournament.ending == "too_few"


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    tournament = play_out(Swiss(rounds=3).start(3))
    assert [f.sides[0] for f in tournament.fixtures.values() if NOBODY in f.sides] == [2, 1, 0]


def test_a_late_entrant_gets_half_a_point_once():
    tournament = Swiss(rounds=3).start(4)
    pair(tournament)
    win(tournament, 0, 1)
    pair(tournament)
    late = tournament.admit()
    win(tournament, 0, 2)
    assert column(tournament, "points")[late] == 0.5
    pair(tournament)
    assert tournament.playing(late)
    with pytest.raises(BadInput, match="last round"):
        tournament.admit()


def test_a_correction_rescores_and_pairs_later_rounds_again_only_if_asked():
    tournament = play_out(Swiss(rounds=2).start(4))
    assert tournament.would_undo("S1-1", Result(1)) == []
    tournament.correct("S1-1", Result(1))
    assert (tournament.finished, column(tournament, "points")) == (True, [1, 1, 2, 0])
    assert ids(tournament.would_undo("S1-1", Result(1), pair_again=True)) == ["S2-1", "S2-2"]
    tournament.correct("S1-1", Result(1), pair_again=True)
    assert pair(tournament) == [(0, 3), (1, 2)]
    assert tournament.fixtures["S2-1"].attempt == 2


def test_a_job_can_be_pickled_and_a_stale_answer_is_refused():
    tournament = Swiss().start(6)
    answer = pickle.loads(pickle.dumps(tournament.pairing_job()))()
    tournament.withdraw(5)
    with pytest.raises(BadInput, match="each entrant once"):
        tournament.pair(answer)
    assert pair(tournament) == [(0, 2), (1, 3)]


def assert_played_out_with_no_rematch(tournament):
    meetings = {frozenset(fixture.sides) for fixture in tournament.fixtures.values()}
    assert (tournament.ending, len(meetings)) == ("played_out", len(tournament.fixtures))


def at_random(random):
    return lambda _: Result(random.choice([0, 1, 0, 1, None]))


def test_a_round_is_paired_so_that_the_next_one_can_be():
    tournament = Swiss(rounds=4).start(6)
    assert pair(tournament) == [(0, 3), (1, 4), (2, 5)]
    win(tournament, 0, 1, 2)
    assert pair(tournament) == [(0, 1), (2, 3), (4, 5)]
    win(tournament, 1, 3, 4)
    assert pair(tournament) == [(0, 4), (1, 2), (3, 5)]
    assert_played_out_with_no_rematch(play_out(tournament))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entrants", "rounds"), [(6, 4), (6, 5), (7, 6), (8, 6), (10, 8), (12, 11)]
)
def test_a_thousand_small_tournaments_play_every_round(entrants, rounds):
    results = at_random(Random(entrants))
    for _ in range(1000):
        assert_played_out_with_no_rematch(play_out(Swiss(rounds=rounds).start(entrants), results))


@pytest.mark.slow
def test_every_size_plays_the_most_rounds_that_it_allows():
    results = at_random(Random(3))
    for entrants in [*range(2, 35), 41, 58]:
        chosen = Swiss(rounds=min(30, entrants - 1 + entrants % 2))
        assert_played_out_with_no_rematch(play_out(chosen.start(entrants), results))


def most_rounds(players, wanted):
    """By trying every schedule."""

    def after(pairs):
        opponent = dict([*pairs, *map(reversed, pairs)])
        return [it._replace(met=it.met | {opponent[it.entrant]}) for it in players]

    found = (1 + most_rounds(after(pairs), wanted - 1) for pairs in all_pairings(players))
    return max(found, default=0) if wanted else 0


def test_after_withdrawals_as_many_rounds_are_played_as_any_schedule_has():
    random, cut_short = Random(4), 0
    for _ in range(150):
        entrants = random.choice([7, 8])
        tournament, played = Swiss(rounds=6).start(entrants), random.randint(2, 4)
        for _ in range(played):
            win(tournament, *map(random.choice, pair(tournament)))
        staying = random.sample(range(entrants), random.choice([5, 6]))
        for entrant in set(range(entrants)) - set(staying):
            tournament.withdraw(entrant)
        met = [set(fixture.sides) for fixture in tournament.fixtures.values()]
        sides = staying + [NOBODY] * (len(staying) % 2)
        players = [Contender(a, 0, {b for b in sides if {a, b} in met}, False) for a in sides]
        expected = played + most_rounds(players, 6 - played)
        play_out(tournament, at_random(random))
        assert max(fixture.round for fixture in tournament.fixtures.values()) == expected
        cut_short += expected < 6
    assert 10 < cut_short < 140

"""Finding a name, and the pages that it is on."""

from random import Random

import pytest

from tests.tournaments.simulation import entered
from tilerace.protocol import actions
from tilerace.protocol.tournament_views import MatchRow
from tilerace_engine.tournament import Double, Groups, Swiss

NAMES = [
    "Joanne",
    "Mary Ann",
    "Ann",
    "Zoë Müller",
    "Søren",
    "Łukasz",
    "İpek",
    "Nguyễn Đức",
    "王小明",
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ANN", ["Ann", "Mary Ann", "Joanne"]),
        ("muller zoe", ["Zoë Müller"]),
        ("\uff3a\uff4f\uff45", ["Zoë Müller"]),
        ("soren", ["Søren"]),
        ("lukasz", ["Łukasz"]),
        ("ipek", ["İpek"]),
        ("nguyen duc", ["Nguyễn Đức"]),
        ("小明", ["王小明"]),
        (".*", []),
    ],
)
def test_case_width_and_accents_do_not_matter_and_the_closest_name_is_first(typed, found):
    simulation = entered(Swiss(), 0)
    simulation.manage(actions.Add(NAMES))
    assert [row.name for row in simulation.rows(f"find:{typed}")] == found


@pytest.mark.slow
@pytest.mark.parametrize(("chosen", "views"), [(Double(), 3), (Groups(), 4), (Swiss(), 3)])
async def test_each_page_that_is_named_holds_that_entrant_among_5000(chosen, views):
    simulation = entered(chosen, 0)
    simulation.manage(actions.Add([f"P{number}" for number in range(5000)]))
    simulation.manage(actions.Start())
    await simulation.steps(4)
    simulation.take_over()
    pages = simulation.machine._pages
    assert pages.page("find:p", 0)[1] == 500
    for number in 0, 99, 100, 4999, *Random(0).sample(range(5000), 20):
        found = simulation.rows(f"find:p{number}")[0]
        assert (found.name, len(found.pages)) == (f"P{number}", views)
        for view, page in found.pages.items():
            rows = pages.page(view, page)[0]
            shown = [it for row in rows for it in (row.sides if type(row) is MatchRow else [row])]
            assert number in [it.entrant for it in shown if not isinstance(it, str)]

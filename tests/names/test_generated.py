"""The names that stand in for guests' own."""

import pytest

from tilerace.domain.generated_names import generated_name
from tilerace.domain.names import clean_name
from tilerace.players.name_filter import NameFilter


@pytest.mark.parametrize(("own", "combinations"), [("Ann", 2000), ("小明", 900)])
def test_the_largest_tournament_has_a_different_and_polite_name_for_everyone(own, combinations):
    names = {}
    for guest in range(5000):
        name = generated_name("cup", str(guest), own, names)
        names[name.casefold()] = name
    assert len(names) == 5000
    assert all(clean_name(name) == name for name in names.values())
    plain = [name for name in names if not name[-1].isdigit()]
    assert len(plain) == combinations
    assert all(map(NameFilter().allows, plain + [name.replace(" ", "") for name in plain]))


def test_generated_names_stay_as_old_logs_need_them():
    names = [generated_name("cup", "a", "Ann"), generated_name("cup", "b", "小明")]
    assert names == ["Noble Jaguar", "耐心的河狸"]

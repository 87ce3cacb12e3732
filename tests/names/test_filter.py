"""What the name filter catches, and what it must leave alone."""

import pytest

from tilerace.players.name_filter import NameFilter

FILTER = NameFilter()


@pytest.mark.parametrize(
    "name",
    [
        *("shit", "Big SHIT 99", "shit99", "the_shit", "BigShit", "xxfuckxx", "bigasshole"),
        *("sh1t", "$hit", "s.h.i.t", "s h i t", "shiiiit", "boooobs", "fück", "white power"),
        *("ｓｈｉｔ", "𝐬𝐡𝐢𝐭", "sh\u200dit", "🖕"),
        *("傻逼", "我是傻逼啊", "他妈的", "他媽的", "Arschloch", "kurwa", "hijo de puta", "хуй"),
    ],
)
def test_a_rude_name_is_caught_through_common_disguises(name):
    assert not FILTER.allows(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Scunthorpe", "Penistone", "Essex", "Dick Bruna", "Fanny", "Phuc", "Phúc Bích", "Wang"),
        *("Dikshit", "Yamashita", "Hancock", "Cummings", "Cherotich", "Analía", "Semen", "Anita"),
        *("Sharma", "Amina", "Assad", "Regina Pinto", "操", "曹操", "王干", "幹太", "محمد", "Пётр"),
        *("Class 5B", "A55", "Cup XX", "B. S. Lee", "4 Aces", "", "123", "🦊"),
    ],
)
def test_an_ordinary_name_is_allowed(name):
    assert FILTER.match(name) is None


def test_an_ordinary_name_does_not_excuse_the_rest():
    assert not FILTER.allows("Dick Shit")


def test_the_operators_words_overrule_the_built_in_ones():
    custom = NameFilter(["Dick", "Mr Smith", "Voldemort", "校長"], ["Shit", "傻逼"])
    assert not any(map(custom.allows, ["dick", "mr.smith", "xVoldemort", "我是校长"]))
    assert all(map(custom.allows, ["shit", "大傻逼", "Smith", "Dickens"]))
    assert not custom.allows("bullshit")


def test_a_filter_that_is_off_allows_everything():
    assert NameFilter(is_on=False).public_name("a1", "shit") == "shit"

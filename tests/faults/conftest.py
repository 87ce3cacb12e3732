import pytest

from tests.support.duel import Duel


@pytest.fixture
def duel(connect):
    return Duel(connect)

import pytest

from tests.support.clubs import Person


@pytest.fixture
def person(connect):
    async def arrive(url, club=None, name="Someone"):
        return Person(url, await connect(url, name=name), club)

    return arrive

import pytest

from tests.release1.stores import at_recorded_date, recorded_ids, restore_sqlite


@pytest.fixture
def ids():
    return recorded_ids()


@pytest.fixture
def start_recorded(start_server):
    keywords = {**at_recorded_date(), "NODE_MODULE": "tests.support.patient_node"}
    return lambda *options: start_server("--limit", "cpu=100", *options, **keywords)


@pytest.fixture
def server(start_recorded, tmp_path):
    """Today's node on release 1's embedded store."""
    restore_sqlite(tmp_path / "data")
    return start_recorded("--data", tmp_path / "data")

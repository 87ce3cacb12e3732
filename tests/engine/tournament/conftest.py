import json
import os
from pathlib import Path

import pytest


@pytest.fixture
def reference():
    """Reads a file of cases that were worked out elsewhere, and are not in the repository."""
    folder = os.environ.get("TILERACE_CASES")
    if not folder:
        pytest.skip("TILERACE_CASES is not set")
    return lambda name: json.loads((Path(folder) / name).read_bytes())["cases"]

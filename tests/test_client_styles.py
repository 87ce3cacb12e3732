"""The web client's styles keep to what its oldest browsers have. The build does not check this."""

import re
from pathlib import Path

SOURCES = Path(__file__).parents[1] / "client_web" / "src"


def test_no_style_uses_the_transform_properties_that_obs_30_lacks():
    styles = {path.name: path.read_text("utf-8") for path in SOURCES.rglob("*.css")}
    assert "board.css" in styles
    single = re.compile(r"^\s*(translate|rotate|scale)\s*:", re.MULTILINE)
    assert [name for name, rules in styles.items() if single.search(rules)] == []

"""What the web client's build does not check: its oldest browsers' limits, and clashing names."""

import re
from collections import Counter
from pathlib import Path

SOURCES = Path(__file__).parents[1] / "client_web" / "src"


def test_no_style_uses_the_transform_properties_that_obs_30_lacks():
    styles = {path.name: path.read_text("utf-8") for path in SOURCES.rglob("*.css")}
    assert "board.css" in styles
    single = re.compile(r"^\s*(translate|rotate|scale)\s*:", re.MULTILINE)
    assert [name for name, rules in styles.items() if single.search(rules)] == []


def test_no_two_animations_share_a_name():
    """All styles end in one file, where the later animation would replace the earlier."""
    styles = "".join(path.read_text("utf-8") for path in SOURCES.rglob("*.css"))
    names = Counter(re.findall(r"@keyframes (\S+)", styles))
    assert names
    assert [name for name, count in names.items() if count > 1] == []


def test_no_code_uses_the_request_timeout_that_safari_15_lacks():
    code = {path.name: path.read_text("utf-8") for path in SOURCES.rglob("*.ts*")}
    assert "useJson.ts" in code
    assert [name for name, source in code.items() if "AbortSignal.timeout" in source] == []

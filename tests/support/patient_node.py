"""`tilerace`, which takes no slow moment for an outage."""

from tests.support.patience import expect_no_outage
from tilerace.cli.main import main

expect_no_outage(setattr)
main()

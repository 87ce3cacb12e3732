"""`tilerace`, with long timeouts, so that it does not mistake a slow answer for an outage."""

from tests.support.patience import expect_no_outage
from tilerace.cli.main import main

expect_no_outage(setattr)
# A job process imports this module too.
if __name__ == "__main__":
    main()

"""`tilerace`, with a supervisor that hardly backs off. Signals say how soon it sees a hang."""

import signal

from tests.support.patience import expect_no_outage
from tilerace.cli.main import main
from tilerace.workers import supervisor

expect_no_outage(setattr)
supervisor._DELAYS_S = 0, 0.05
signal.signal(signal.SIGUSR1, lambda *_: setattr(supervisor, "_HUNG_S", 1))
signal.signal(signal.SIGUSR2, lambda *_: setattr(supervisor, "_HUNG_S", 60))
if __name__ == "__main__":
    main()

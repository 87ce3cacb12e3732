"""What keeps something of each match, whether its room ends by itself or the operator closes it."""

import time
from collections.abc import Callable

from tilerace.fairplay.service import FairPlay
from tilerace.history.service import History
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.result import ResultListener
from tilerace.solo.daily_results import DailyResults
from tilerace.solo.progress import Progress
from tilerace.solo.recordings import Recordings
from tilerace.store.interface import Store


def result_listeners(
    store: Store, config: RoomConfig, clock: Callable[[], float] = time.time
) -> list[ResultListener]:
    return [
        History(store, config, clock).record,
        FairPlay(store).check_result,
        DailyResults(store, clock).record,
        Progress(store).record,
        Recordings(store, clock).record,
    ]

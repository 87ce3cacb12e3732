"""A warning that any client can cause, and that so must not fill the log."""

import logging
import math
import time

logger = logging.getLogger(__name__)

_INTERVAL_S = 60


class RareWarning:
    def __init__(self, message: str) -> None:
        self._message = message
        self._logged_at = -math.inf

    def log(self, **details: object) -> None:
        if time.monotonic() - self._logged_at >= _INTERVAL_S:
            self._logged_at = time.monotonic()
            logger.warning(self._message, extra=details)

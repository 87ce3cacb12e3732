"""Rate limits, quotas and trusted proxies."""

from tilerace.gateway.limits.config import Limits

__all__ = ["Limits"]

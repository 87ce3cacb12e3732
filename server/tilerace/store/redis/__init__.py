"""The store for several nodes: one Redis, Redis behind Sentinel, or Redis Cluster."""

from tilerace.store.redis.store import RedisStore

__all__ = ["RedisStore"]

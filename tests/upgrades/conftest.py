import pytest

from tilerace.store.redis import RedisStore


@pytest.fixture
async def shared(redis, stack):
    """Another node's connection to the same Redis."""
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    return store

import pytest

from tests.support.message_proxy import MessageProxy


@pytest.fixture
async def proxy(url, stack):
    return await stack.enter_async_context(MessageProxy.to(url))

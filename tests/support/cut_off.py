"""Two nodes behind HAProxy, of which the first can lose Redis and keep its sockets."""

import asyncio

from benchmarks.support.rig import Balancer, RedisProxy


class SplitCluster:
    """The second node is down at first, so every socket starts on the first."""

    def __init__(self, start_server, redis, stack):
        self._proxy = RedisProxy(redis)
        stack.callback(self._proxy.kill)
        self._other = start_server("--redis", redis.url)
        self._other.kill()
        balancer = Balancer([start_server("--redis", self._proxy.url), self._other])
        stack.callback(balancer.kill)
        self.url = balancer.url

    def cut_off_the_first(self):
        self._proxy.freeze()

    async def start_the_second(self):
        await asyncio.to_thread(self._other.start)

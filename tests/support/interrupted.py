"""A store on which a test acts between the steps of the code that uses it."""

from itertools import count

from tilerace.store.interface import StoreError

_WRITES = {"swap", "put", "put_many", "put_scores", "delete"}
_READS = {"get", "get_many", "top"}


class Interrupted:
    """Awaits `action` at one point. The points are before and after each request, from 0."""

    def __init__(self, store, point, action, only_writes=False):
        self._store, self._point, self._action = store, point, action
        self._requests = _WRITES if only_writes else _WRITES | _READS
        self._points = count()
        self.was_reached = False

    def __getattr__(self, name):
        found = getattr(self._store, name)

        async def request(*arguments):
            await self._pass_a_point()
            answer = await found(*arguments)
            await self._pass_a_point()
            return answer

        return request if name in self._requests else found

    async def _pass_a_point(self):
        if next(self._points) == self._point:
            self.was_reached = True
            await self._action()


def failing(store, point):
    """At an even point a write is not made. At an odd one it is, and its answer is lost."""

    async def fail():
        raise StoreError

    return Interrupted(store, point, fail, only_writes=True)

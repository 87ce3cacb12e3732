"""For `--wait-replicas`: no answer counts until enough replicas have all that came before it."""

from redis.asyncio.connection import AbstractConnection

from tilerace.store.interface import TooFewReplicas
from tilerace.store.redis import keys
from tilerace.store.redis.pipeline import Command, Pipeline

WAIT_MS = 1000
_EMPTY_WRITE = "redis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"


class ReplicatedPipeline(Pipeline):
    """WAIT covers only its own connection's writes, so each batch ends with one.

    Reads wait too. A retry that finds its work done writes nothing, though no replica may have it.
    """

    def __init__(self, connection: AbstractConnection, replicas: int) -> None:
        super().__init__(connection)
        self._replicas = replicas
        self.key = ""
        """Any that this server holds, since a cluster's server writes only in its own slots."""

    def before_batch(self, commands: list[Command]) -> list[Command]:
        write = "EVAL", _EMPTY_WRITE, 1, keys.scratch_beside(self.key)
        return [*commands, write, ("WAIT", self._replicas, WAIT_MS)]

    def after_batch(self, answers: list[object]) -> list[object]:
        *answers, _, reached = answers
        if isinstance(reached, int):
            if reached >= self._replicas:
                return answers
            reached = TooFewReplicas(
                f"too few replicas: {reached} of the {self._replicas} that --wait-replicas asks for"
            )
        return [it if isinstance(it, Exception) else reached for it in answers]

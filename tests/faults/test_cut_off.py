from tests.support.cut_off import SplitCluster
from tests.support.matches import eventually
from tilerace.protocol import messages


async def test_players_leave_a_node_that_alone_has_lost_redis(start_server, redis, stack, duel):
    cluster = SplitCluster(start_server, redis, stack)
    await duel.start(cluster.url, cluster.url)
    cluster.cut_off_the_first()
    await cluster.start_the_second()
    for player in ("ada", "bo"):
        await eventually(lambda it=player: duel.of_type(it, messages.Snapshot)[-1].epoch > 1)
    await duel.finish(cluster.url)

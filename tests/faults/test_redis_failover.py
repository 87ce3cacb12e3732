"""A Redis primary that becomes a replica and keeps its connections, as managed services do."""

from tests.support.matches import eventually


async def test_play_across_nodes_goes_on_at_the_new_primary(
    start_redis, start_server, duel, tmp_path_factory
):
    folder = tmp_path_factory.mktemp("sockets")
    old = start_redis("--unixsocket", folder / "old", "--repl-diskless-sync-delay", "0")
    new = start_redis("--unixsocket", folder / "new", "--replicaof", "127.0.0.1", str(old.port))
    await eventually(lambda: new.client.info()["master_link_status"] == "up")
    # Like a host name, the link is looked up only for a new connection.
    (address := folder / "primary").symlink_to(folder / "old")
    nodes = [start_server("--redis", f"unix://{address}") for _ in range(2)]
    await duel.start(nodes[0].url, nodes[1].url)

    old.client.execute_command("FAILOVER", "TO", "127.0.0.1", new.port)
    await eventually(lambda: old.client.info()["master_failover_state"] == "no-failover")
    assert (old.client.info()["role"], new.client.info()["role"]) == ("slave", "master")
    for node in nodes:
        await eventually(lambda node=node: "read only replica" in node.log_file.read_text())
    address.unlink()
    address.symlink_to(folder / "new")

    await eventually(lambda: len(new.client.pubsub_channels()) == 2)
    await duel.finish(nodes[1].url)

"""What a bot's author gets for the usual slips."""

from random import Random

import pytest

from tilerace_engine import BadInput, Bot, Link, Settings


async def test_an_unknown_format_or_action_is_answered_with_the_known_ones(url, connect):
    host = await connect(url)
    with pytest.raises(BadInput, match="no kind 'knockout': choose from single, double"):
        await host.host_event("Cup", Link(), "knockout")
    event = await host.host_event("Cup", Link(), "single")
    with pytest.raises(BadInput, match="no kind 'begin': choose from edit, start"):
        await event.manage("begin")


async def test_a_cell_may_be_a_list(url, connect):
    player = await connect(url)
    await player.create(Settings(Link(), seats=1))
    await player.ready()
    await player.until(lambda: player.racing)
    move = Bot(Link(), 5, Random(1)).turn(player.layout()).move
    assert await player.move(*map(list, move))

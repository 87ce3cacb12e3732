"""A short match that a test can interrupt."""

import asyncio
import json
import time
from collections import defaultdict

from tests.support.matches import finished, play, replay_of, start
from tilerace.protocol import messages
from tilerace_engine import Match3, Settings
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify

MOVES = 6


class Duel:
    """A match of six moves each, whose players note all that they hear."""

    def __init__(self, connect):
        self._connect = connect
        self.heard = defaultdict(list)

    async def start(self, host_url, guest_url):
        """The host's node owns the room. Each player has made two moves when this returns."""
        self.ada = await self._connect(host_url, on_message=self.heard["ada"].append)
        self.bo = await self._connect(guest_url, on_message=self.heard["bo"].append)
        rules = Match3(mode="moves", moves=MOVES, seconds=600)
        await start(self.ada, self.bo, Settings(rules), seed="no draw")
        self._began_at = time.monotonic()
        await asyncio.gather(play(self.ada, 2), play(self.bo, 2))
        self.room = self.ada.room.id

    def of_type(self, player, kind):
        return [message for message in self.heard[player] if isinstance(message, kind)]

    async def finish(self, url):
        """Play out, and check that each move that was acknowledged is in the replay once.

        Gives the seconds, between the first move and the last, that the match was not charged.
        """
        players = self.ada, self.bo
        await asyncio.gather(*(play(p, MOVES - p.game.racers[p.seat].moves) for p in players))
        real_s = time.monotonic() - self._began_at
        await asyncio.gather(*map(finished, players))
        assert [self.ada.board(seat) for seat in (0, 1)] == [self.bo.board(seat) for seat in (0, 1)]
        replay = await replay_of(url, self.room)
        assert verify(read_replay(json.dumps(replay))) is None
        [game] = replay["games"]
        assert sorted(move["seat"] for move in game["moves"]) == [0] * MOVES + [1] * MOVES
        told = self.of_type("ada", messages.Moved) + self.of_type("bo", messages.Moved)
        assert {(e.seat, e.ms) for e in told} <= {(m["seat"], m["ms"]) for m in game["moves"]}
        assert game["outcome"] == "won"
        return real_s - (game["moves"][-1]["ms"] - game["moves"][0]["ms"]) / 1000

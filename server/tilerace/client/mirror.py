"""A client's copy of a room, kept by snapshots and numbered events."""

from tilerace.protocol import messages
from tilerace.protocol.views import GameView, Presence, RoomView
from tilerace_engine.diff import View


class Mirror:
    def __init__(self, snapshot: messages.Snapshot) -> None:
        self.epoch, self.seq = snapshot.epoch, snapshot.seq
        self.room: RoomView = snapshot.room
        self.presence: Presence = snapshot.presence
        self.invite = snapshot.invite
        self._begin(snapshot.game)

    def follow(self, message: messages.RoomEvent | messages.Pulse) -> bool:
        """False if something was missed, and only a snapshot can mend it."""
        is_pulse = isinstance(message, messages.Pulse)
        expected = self.epoch, self.seq if is_pulse else self.seq + 1
        if (message.epoch, message.seq) != expected:
            return (message.epoch, message.seq) < expected
        self.seq = message.seq
        match message:
            case messages.Pulse():
                self.presence = message.presence
            case messages.RoomChanged():
                self.room = message.room
            case messages.Started():
                self.room = message.room
                self._begin(message.game)
            case _ if self.game is not None:
                self._play(self.game, message)
        return True

    def board(self, seat: int) -> View:
        if (board := self.boards[seat]) is None:
            raise messages.Refusal("out_of_place", "that board is hidden in this match")
        return board

    def _begin(self, game: GameView | None) -> None:
        self.game = game
        layouts = [racer.board for racer in game.racers] if game else []
        self.boards = [View(layout) if layout else None for layout in layouts]

    def _play(self, game: GameView, event: messages.RoomEvent) -> None:
        match event:
            case messages.Moved():
                racer = game.racers[event.seat]
                racer.score, racer.racing, racer.next_n = event.score, event.racing, event.n + 1
                racer.moves += 1
                game.ms = event.ms
                if (board := self.boards[event.seat]) is not None:
                    for step in event.steps:
                        board.apply(step)
            case messages.Refused():
                game.racers[event.seat].next_n, game.ms = event.n + 1, event.ms
            case messages.Hinted():
                game.racers[event.seat].hints = event.hints
            case messages.Resigned():
                game.racers[event.seat].racing = False
            case messages.Clock():
                game.ms = event.ms

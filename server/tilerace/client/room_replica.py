"""A client's copy of a room, kept by snapshots and numbered updates."""

from msgspec.structs import replace

from tilerace.domain.refusal import Refusal
from tilerace.protocol import messages
from tilerace.protocol.views import GameView, Presence, RoomView
from tilerace_engine.diff import View


class RoomReplica:
    def __init__(self, snapshot: messages.Snapshot) -> None:
        self.epoch, self.seq = snapshot.epoch, snapshot.seq
        self.room: RoomView = snapshot.room
        self.presence: Presence = snapshot.presence
        self.invite = snapshot.invite
        self.via = snapshot.via
        self.place: int | None = None
        """This player's, in a large room's race."""
        self._start_game(snapshot.game)

    def apply(self, message: messages.Numbered) -> bool:
        """False if something was missed, so that a snapshot is needed.

        A message of an unknown type changes nothing, but takes its number.
        """
        is_pulse = isinstance(message, messages.Pulse)
        expected = self.epoch, self.seq if is_pulse else self.seq + 1
        if (message.epoch, message.seq) != expected:
            return (message.epoch, message.seq) < expected
        self.seq = message.seq
        match message:
            case messages.Pulse():
                self.presence = message.presence
            case messages.RoomChanged():
                self._change_room(message.room)
            case messages.SeatChanged(seat=seat, holder=holder):
                seats = self.room.seats
                seats = [*seats[:seat], *([holder] if holder else []), *seats[seat + 1 :]]
                self.room = replace(self.room, seats=seats)
            case messages.Started(game=game):
                self._change_room(message.room)
                if len(game.racers) < len(self.room.seats):
                    game = replace(game, racers=[replace(game.racers[0]) for _ in self.room.seats])
                self._start_game(game)
            case messages.WholeField() if self.game is not None:
                self._apply_field(self.game, message)
            case _ if self.game is not None:
                self._apply_to_game(self.game, message)
        return True

    def board(self, seat: int) -> View:
        if (board := self.boards[seat]) is None:
            raise Refusal("out_of_place", "that board is hidden in this match")
        return board

    def _change_room(self, room: RoomView) -> None:
        self.room = room if room.seats else replace(room, seats=self.room.seats)

    def _start_game(self, game: GameView | None) -> None:
        self.game = game
        layouts = [racer.board for racer in game.racers] if game else []
        self.boards = [View(layout) if layout else None for layout in layouts]

    def _apply_to_game(self, game: GameView, update: messages.Numbered) -> None:
        match update:
            case messages.Moved():
                racer = game.racers[update.seat]
                racer.score, racer.racing, racer.next_n = update.score, update.racing, update.n + 1
                racer.moves += 1
                game.ms = update.ms
                if (board := self.boards[update.seat]) is not None:
                    for step in update.steps:
                        board.apply(step)
                for meter in update.exchange.meters if update.exchange else ():
                    game.racers[meter.seat].meter = meter
                    game.racers[meter.seat].racing &= not meter.out
            case messages.Refused():
                game.racers[update.seat].next_n, game.ms = update.n + 1, update.ms
            case messages.Hinted():
                game.racers[update.seat].hints = update.hints
            case messages.Resigned():
                game.racers[update.seat].resigned = True
                game.racers[update.seat].racing = False
            case messages.Clock():
                game.ms = update.ms
            case messages.OwnPlace():
                game.ms, self.place = update.ms, update.place

    def _apply_field(self, game: GameView, field: messages.WholeField) -> None:
        game.ms, stopped = field.ms, {*dict(field.finished), *field.resigned}
        for seat, racer in enumerate(game.racers):
            racer.score, racer.moves = field.scores[seat], field.moves[seat]
            racer.racing, racer.resigned = seat not in stopped, seat in field.resigned
            if seat not in field.leaders:
                self.boards[seat] = None
        for seat, layout in field.boards:
            self.boards[seat] = View(layout)

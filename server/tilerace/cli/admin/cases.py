"""The `admin` commands of fair play."""

from collections import Counter
from datetime import UTC, datetime
from typing import Annotated

import typer

from tilerace.cli.admin.options import GuestId, on_store, print_result, typed_id
from tilerace.cli.drawing import counted
from tilerace.cli.store_options import DataFolder, RedisUrl
from tilerace.cli.terminal import AsJson, note, print_json, print_line
from tilerace.operations import cheating
from tilerace.operations.admin import Admin
from tilerace.operations.cheating import Review
from tilerace.process.job_pool import JobPool
from tilerace.protocol.replies.fairplay import SeatEvidence
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput

app = typer.Typer(rich_markup_mode=None)

_Room = Annotated[str, typer.Argument(help="An id from `admin cases`.", callback=typed_id)]


@app.command(epilog="Example: tilerace admin cases")
def cases(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the open cases: held runs, reports and odd timings."""

    async def work(store: Store) -> None:
        if not (found := await cheating.open_cases(store)):
            note(f"There is no open case in {store.name}.")
        for review in found:
            print_result(as_json, _summary(review), **_fields(review))

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin case ROOM --replay > match.json")
def case(
    room: _Room,
    replay: Annotated[
        bool,
        typer.Option(
            "--replay", help="Print only the replay, for `verify`, `analyse` or the page /replay."
        ),
    ] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show the timing and accuracy of a finished match."""

    async def work(store: Store) -> None:
        pool = JobPool()
        try:
            review = await cheating.look_at(store, pool, room)
        finally:
            await pool.stop()
        if review is None:
            raise BadInput(f"no case or finished match has the id {room}")
        if replay:
            print_json(review.replay)
        elif as_json:
            print_json({**_fields(review), "replay": review.replay})
        else:
            print_line(_summary(review))
            print_line("game  moves  median ms  spread  accuracy  player")
            for seat in review.evidence.seats:
                print_line(_row(seat))

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin clear ROOM")
def clear(
    room: _Room, redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False
) -> None:
    """Close a case. A held run no longer keeps its player off the leaderboards."""

    async def work(store: Store) -> None:
        released = await Admin(store).clear(room)
        line = f"Closed {room}, and released {counted(len(released), 'held run')}."
        print_result(as_json, line, room=room, released=released)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin mark GUEST")
def mark(
    guest: GuestId,
    lift: Annotated[bool, typer.Option("--lift", help="Remove the mark. Refunds stay.")] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Take a cheat off the leaderboards, and refund their victims. It is safe to run again."""

    async def work(store: Store) -> None:
        player, refunded = await Admin(store).mark(guest, lift=lift)
        if lift:
            line = f"{player.name} is no longer marked."
        else:
            points, victims = counted(refunded.points, "point"), counted(refunded.victims, "player")
            line = f"{player.name} is marked as a cheat. Gave {points} back to {victims}."
        print_result(as_json, line, id=guest, marked=not lift, **refunded._asdict())

    on_store(redis, data, work)


def _fields(review: Review) -> dict[str, object]:
    case, evidence = review.case, review.evidence
    return {
        "room": case.room,
        "at": case.at,
        "game": case.replay.settings.rules.game,
        "event": case.event,
        "open": case.is_open,
        "suspects": case.ids_of(case.suspects),
        "held": case.ids_of(case.held),
        "reports": evidence.reports,
        "seats": evidence.seats,
    }


def _summary(review: Review) -> str:
    case = review.case
    day, game = datetime.fromtimestamp(case.at, UTC).date(), case.replay.settings.rules.game
    if not case.is_open:
        return f"{case.room}  {game}  no open case"
    why = "held" if case.held else "reported" if case.reports else "timing"
    names = ", ".join(f"{it.name} ({it.id})" for it in review.suspects)
    signs = dict.fromkeys(sign for seat in review.evidence.seats for sign in seat.signs)
    reports = [counted(n, f"'{it}' report") for it, n in Counter(case.reports.values()).items()]
    return f"{case.room}  {day}  {game:<7} {why:<9} {names}  {', '.join([*signs, *reports])}"


def _row(seat: SeatEvidence) -> str:
    figures = seat.median_ms, seat.spread, seat.accuracy
    median, spread, accuracy = ("-" if it is None else it for it in figures)
    who = f"{seat.player.name} ({seat.player.id})  {', '.join(seat.signs)}".rstrip()
    return f"{seat.game + 1:>4}  {seat.moves:>5}  {median:>9}  {spread:>6}  {accuracy:>8}  {who}"

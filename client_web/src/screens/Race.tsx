import { BoardView } from "../board/BoardView";
import { lookOf } from "../games";
import { Brand } from "../parts/Brand";
import { Name } from "../parts/Name";
import type { Table } from "../table";
import { text } from "../text/race";
import { counted } from "../text/units";
import { Clock } from "./Clock";
import { Controls } from "./Controls";
import { Countdown } from "./Countdown";
import { Result } from "./Result";
import { useIsStalled } from "./useIsStalled";

export function Race({ table }: { table: Table }) {
  const { room, game } = table.mirror.value;
  const mySeat = table.seat.value;
  const stalled = useIsStalled(table);
  const others = room.seats.map((_, seat) => seat).filter((seat) => seat !== mySeat);
  const wide = room.settings.rules.columns > 1.3 * room.settings.rules.rows;
  const crowded = others.length > (wide && mySeat === null ? 2 : 3);
  const mistake = table.hand.value?.mistake.value;
  const showsBoards = game && room.phase !== "countdown";
  return (
    <div class="race" data-phase={room.phase}>
      <header class="race-bar">
        <Brand />
        <Clock table={table} running={!stalled} />
        <Controls key={game?.number} table={table} />
      </header>
      <main class={`arena ${mySeat === null ? "watching" : "playing"} ${wide ? "wide" : "tall"}`}>
        {showsBoards && mySeat !== null && <Lane table={table} seat={mySeat} />}
        {showsBoards && others.length > 0 && (
          <div class={crowded ? "others crowd" : "others"}>
            {others.map((seat) => (
              <Lane key={seat} table={table} seat={seat} />
            ))}
          </div>
        )}
        {room.phase === "countdown" && <Countdown table={table} />}
        {room.phase === "finished" && <Result table={table} />}
        {stalled && (
          <div class="cover" role="alert">
            <h1>Reconnecting…</h1>
            {mySeat !== null && <p>Your seat and your moves are safe.</p>}
          </div>
        )}
      </main>
      <p class="race-note" role="status">
        {room.phase === "playing" &&
          (mistake ? (
            <b>{text.reasons[mistake.reason]}</b>
          ) : (
            lookOf(room.settings.rules.game).goal(room.settings.rules)
          ))}
      </p>
    </div>
  );
}

/** One seat: its name, its progress and its board. */
function Lane({ table, seat }: { table: Table; seat: number }) {
  const { room, game, presence } = table.mirror.value;
  const [taken, racer, stage] = [room.seats[seat], game?.racers[seat], table.stages.value[seat]];
  if (!game || !taken || !racer || !stage) return null;
  const isMe = seat === table.seat.value;
  const playing = room.phase === "playing";
  const hand = isMe && playing && racer.racing ? table.hand.value : null;
  const full = game.goal_score ?? Math.max(100, ...game.racers.map(({ score }) => 1.15 * score));
  const remarks = [
    playing && !presence.online[seat] && "away",
    playing && !racer.racing && "done",
    racer.racing && game.goal_moves && `${counted(game.goal_moves - racer.moves, "move")} left`,
    room.settings.first_to > 1 && counted(room.wins[seat] ?? 0, "win"),
  ].filter(Boolean);
  return (
    <section class={`lane seat-${seat} ${isMe ? "mine" : ""}`} data-seat={seat}>
      <header>
        <Name seat={taken} isMe={isMe} />
        <small class="remarks">{remarks.join(" · ")}</small>
        <span class="score">
          <b>{racer.score}</b>
          {game.goal_score && <small> / {game.goal_score}</small>}
        </span>
        <progress value={racer.score} max={full} aria-label={taken.player.name} />
      </header>
      <BoardView
        stage={stage}
        rules={room.settings.rules}
        hand={hand ?? undefined}
        sent={isMe ? table.moves.waiting.value.flatMap(({ tiles }) => tiles) : []}
      />
    </section>
  );
}

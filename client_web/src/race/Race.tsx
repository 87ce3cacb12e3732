import { arrange, gapIn } from "../board/arrange";
import type { Size } from "../board/fit";
import { KEYS_HELP_ID } from "../board/PlayedCells";
import { useSize } from "../board/useSize";
import { shapeOf } from "../games";
import { Brand } from "../parts/Brand";
import type { Table } from "../state/table";
import { useIsStalled } from "../state/useIsStalled";
import { text } from "../text/race";
import { text as shell } from "../text/shell";
import { Clock } from "./Clock";
import { Commentary } from "./Commentary";
import { Controls } from "./Controls";
import { Countdown } from "./Countdown";
import { captionsOf, Lane } from "./Lane";
import { Ping } from "./Ping";
import { Result } from "./Result";
import { Track } from "./Track";
import { useRaceSounds } from "./useRaceSounds";

export function Race({ table }: { table: Table }) {
  const { room, game } = table.mirror.value;
  const stalled = useIsStalled(table);
  const [ref, space] = useSize();
  useRaceSounds(table);
  const showsBoards = game !== null && room.phase !== "countdown";
  return (
    <div class="race" data-phase={room.phase}>
      <header class="race-bar">
        <div class="race-corner">
          <Brand />
          <Ping />
        </div>
        <Clock table={table} running={!stalled} />
        <Controls table={table} />
      </header>
      <main class="arena">
        {room.phase === "playing" && <h1 class="spoken">{text.race}</h1>}
        {showsBoards && <Track table={table} />}
        <div class="field-of-play" ref={ref}>
          {showsBoards && space && (
            <Lanes key={game.number} table={table} space={space} stalled={stalled} />
          )}
        </div>
        <Commentary table={table} />
        {room.phase === "playing" && (
          <p id={KEYS_HELP_ID} hidden>
            {text.keys(room.settings.hints > 0)}
          </p>
        )}
        {room.phase === "countdown" && <Countdown table={table} />}
        {room.phase === "finished" && <Result table={table} />}
        {stalled && (
          <div class="cover" role="alert">
            <h1>{shell.reconnecting}</h1>
            <p>{text.seatIsSafe}</p>
          </div>
        )}
      </main>
    </div>
  );
}

function Lanes({ table, space, stalled }: { table: Table; space: Size; stalled: boolean }) {
  const { room, game } = table.mirror.value;
  const mySeat = table.seat.value;
  const others = room.seats.map((_, seat) => seat).filter((seat) => seat !== mySeat);
  const shape = shapeOf(room.settings.rules, { width: innerWidth, height: innerHeight });
  const captions = captionsOf(room, game?.goal_moves ?? null, space);
  const gap = gapIn(space);
  const { own, rivals, rivalsAre } = arrange(shape, others.length, space, captions);
  const style = {
    gap: `${gap}px`,
    "--own-caption": `${captions.own}px`,
    "--heading": `${captions.heading}px`,
  };
  return (
    <div class={`lanes ${rivalsAre}`} style={style} inert={stalled}>
      {mySeat !== null && <Lane table={table} seat={mySeat} size={own} covered={stalled} />}
      {others.length > 0 && (
        <div
          class="others"
          style={{ "--width": `${rivals.columns * (rivals.board.width + gap) - gap}px` }}
        >
          {others.map((seat) => (
            <Lane key={seat} table={table} seat={seat} size={rivals.board} />
          ))}
        </div>
      )}
    </div>
  );
}

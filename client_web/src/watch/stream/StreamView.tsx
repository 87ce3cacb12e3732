import type { ComponentChildren } from "preact";
import { useSize } from "../../board/useSize";
import { leaderOf } from "../../model/progress";
import { Clock } from "../../race/Clock";
import type { Table } from "../../state/table";
import { useIsStalled } from "../../state/useIsStalled";
import { text as shell } from "../../text/shell";
import { Boards } from "../Boards";
import { contestAt, type Mask, seatsOf, seriesOf } from "../contest";
import { Interlude } from "../Interlude";
import { LiveChart } from "../LiveChart";
import { inPixels } from "../place";
import { Scoreboard } from "../Scoreboard";
import { useWatched } from "../useWatched";
import type { StreamOptions } from "./options";
import { useSteady } from "./useSteady";
import "../show.css";
import "./stream.css";

/** A larger box shows this layout magnified, so that it reads the same at any resolution. */
const [LONG_SIDE, SHORT_SIDE] = [1280, 720];

interface Props {
  /** Null shows `idle`. */
  room: string | null;
  options: Pick<StreamOptions, "layout" | "names">;
  /** The player whose board is large in `focus`, and whose name `own` keeps. */
  player?: string;
  /** Shown while there is no room. */
  idle?: ComponentChildren;
}

/** A room with no controls and no background. It fills its box, which needs a height. */
export function StreamView({ room, options, player, idle }: Props) {
  const [ref, box] = useSize();
  const table = useWatched(room);
  const { width, height } = box ?? { width: 0, height: 0 };
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  const scale = Math.max(1, Math.min(long / LONG_SIDE, short / SHORT_SIDE));
  const style = {
    ...inPixels({ width: width / scale, height: height / scale }),
    transform: `scale(${scale})`,
  };
  return (
    <div class="stream" ref={ref}>
      <div class={`stream-canvas ${options.layout}`} style={style}>
        {table ? <OnAir key={table.id} table={table} options={options} player={player} /> : idle}
      </div>
    </div>
  );
}

function OnAir({ table, options, player }: { table: Table } & Pick<Props, "options" | "player">) {
  const { room, game } = table.mirror.value;
  const isStalled = useIsStalled(table);
  const isMasked: Mask = (seat) =>
    options.names === "none" || (options.names === "own" && seat.player.id !== player);
  const contest = contestAt(table, isMasked);
  const own = room.seats.findIndex((seat) => seat.player.id === player);
  const leader = useSteady(own < 0 ? leaderOf(contest.contenders) : null);
  const enlarged = options.layout !== "focus" ? null : own < 0 ? (leader ?? 0) : own;
  const hasBoards = options.layout !== "scores" && contest.contenders.some(({ stage }) => stage);
  const isPlaying = room.phase === "playing";
  const hasGame = game !== null && (isPlaying || (hasBoards && room.phase === "finished"));
  return (
    <>
      {hasGame && (
        <div class="stream-field" data-phase={room.phase}>
          <div class="bug">
            <Clock table={table} running={!isStalled} />
            <b>{isStalled ? shell.reconnecting : seriesOf(room)}</b>
          </div>
          {hasBoards ? (
            <Boards contest={contest} enlarged={enlarged} />
          ) : (
            <Scoreboard contest={contest} />
          )}
          {hasBoards && <LiveChart key={game.number} table={table} seats={seatsOf(contest)} />}
        </div>
      )}
      {!isPlaying && <Interlude table={table} contest={contest} />}
    </>
  );
}

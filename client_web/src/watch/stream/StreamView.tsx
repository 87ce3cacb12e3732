import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useSize, useTimeout } from "../../browser/hooks";
import { text as common } from "../../i18n/common";
import { leaderOf } from "../../model/progress";
import { Clock } from "../../race/Clock";
import { useIsStalled } from "../../state/hooks";
import type { RoomStore } from "../../state/roomStore";
import { useTournamentMatch } from "../../state/tournamentMatch";
import { Boards } from "../Boards";
import { BetweenGames } from "../cards";
import { type GameView, liveGameView, type Mask, seatsOf, seriesOf } from "../gameView";
import { useShowsKnockout, useWatchedRoom } from "../hooks";
import { LiveChart } from "../LeadChart";
import { inPixels } from "../place";
import { Scoreboard } from "../Scoreboard";
import type { StreamOptions } from "./options";
import "../shared.css";
import "./stream.css";

/** A larger box shows this layout magnified, so that it reads the same at any resolution. */
const [LONG_SIDE, SHORT_SIDE] = [1280, 720];

interface StreamViewProps {
  /** Null shows `idle`. */
  room: string | null;
  options: Pick<StreamOptions, "layout" | "names">;
  /**
   * The player whose board is large in the `focus` layout, and whose name the `own` option shows.
   */
  player?: string;
  /** Shown while there is no room. */
  idle?: ComponentChildren;
}

/** A room with no controls and no background. It fills its box, which needs a height. */
export function StreamView({ room, options, player, idle }: StreamViewProps) {
  const [ref, box] = useSize();
  const store = useWatchedRoom(room);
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
        {store ? (
          <StreamedRoom key={store.id} store={store} options={options} player={player} />
        ) : (
          idle
        )}
      </div>
    </div>
  );
}

function StreamedRoom({
  store,
  options,
  player,
}: { store: RoomStore } & Pick<StreamViewProps, "options" | "player">) {
  const { room, game } = store.replica.value;
  useTournamentMatch(room.event, room.id, room.phase === "finished");
  const isStalled = useIsStalled(store);
  const isMasked: Mask = (seat) =>
    options.names === "none" || (options.names === "own" && seat.player.id !== player);
  const gameView = liveGameView(store, isMasked);
  const own = room.seats.findIndex((seat) => seat.player.id === player);
  const leader = useStableSeat(own < 0 ? leadingSeat(gameView) : null);
  const enlarged = options.layout !== "focus" ? null : own < 0 ? (leader ?? 0) : own;
  const hasBoards =
    options.layout !== "scores" && gameView.seatViews.some(({ animator }) => animator);
  const isPlaying = useShowsKnockout(store) || room.phase === "playing";
  const hasGame = game !== null && (isPlaying || (hasBoards && room.phase === "finished"));
  return (
    <>
      {hasGame && (
        <div class="stream-boards" data-phase={isPlaying ? "playing" : room.phase}>
          <div class="stream-clock">
            <Clock store={store} />
            <b>{isStalled ? common.reconnecting : seriesOf(room)}</b>
          </div>
          {hasBoards ? (
            <Boards gameView={gameView} enlarged={enlarged} />
          ) : (
            <Scoreboard gameView={gameView} />
          )}
          {hasBoards && <LiveChart key={game.number} store={store} seats={seatsOf(gameView)} />}
        </div>
      )}
      {!isPlaying && (
        <BetweenGames store={store} gameView={gameView} showsRuling={options.names === "all"} />
      )}
    </>
  );
}

/** With teams no seat has the crown, so this is the best player of either. */
function leadingSeat({ leader, settings, seatViews, goal_score }: GameView): number | null {
  return settings.teams ? leaderOf(seatViews, goal_score !== null) : leader;
}

const STABLE_MS = 4000;

/** The last seat that was unchanged for a few seconds, so that a close race does not flicker. */
function useStableSeat(seat: number | null): number | null {
  const [stable, setStable] = useState(seat);
  useTimeout(seat === null ? null : STABLE_MS, () => setStable(seat), [seat]);
  return stable;
}

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useSize, useTimeout } from "../../browser/hooks";
import { text as common } from "../../i18n/common";
import { Projector } from "../../mass/Projector";
import { leaderOf } from "../../model/progress";
import { isLarge } from "../../model/replica";
import { Clock } from "../../race/Clock";
import { useIsStalled, useWatchedRoom } from "../../state/hooks";
import type { RoomStore } from "../../state/roomStore";
import { useTournamentMatch } from "../../state/tournamentMatch";
import { Boards } from "../Boards";
import { BetweenGames } from "../cards";
import { anonymous, type GameView, liveGameView, type Mask, seatsOf, seriesOf } from "../gameView";
import { useShowsKnockout } from "../hooks";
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
  const isMasked: Mask = (seat) =>
    options.names === "none" || (options.names === "own" && seat.player.id !== player);
  const shared = { options, player, isMasked };
  return (
    <div class="stream" ref={ref}>
      {store && isLarge(store.replica.value.room.settings) ? (
        <StreamedMassRace key={store.id} store={store} {...shared} />
      ) : (
        <div class={`stream-canvas ${options.layout}`} style={style}>
          {store ? <StreamedRoom key={store.id} store={store} {...shared} /> : idle}
        </div>
      )}
    </div>
  );
}

interface StreamedProps extends Pick<StreamViewProps, "options" | "player"> {
  store: RoomStore;
  isMasked: Mask;
}

function StreamedMassRace({ store, options, player, isMasked }: StreamedProps) {
  const { room } = store.replica.value;
  useTournamentMatch(room.event, room.id, room.phase === "finished");
  const masked = useMemo(
    () => room.seats.map((seat, index) => (isMasked(seat) ? anonymous(seat, index) : seat)),
    [room.seats, options.names, player],
  );
  return <Projector store={store} seats={options.names === "all" ? undefined : masked} />;
}

function StreamedRoom({ store, options, player, isMasked }: StreamedProps) {
  const { room, game } = store.replica.value;
  useTournamentMatch(room.event, room.id, room.phase === "finished");
  const isStalled = useIsStalled(store);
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

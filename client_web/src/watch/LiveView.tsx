import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../components/Icon";
import { TournamentNote } from "../components/TournamentNote";
import { definitionOf } from "../games";
import { text as common } from "../i18n/common";
import { text as daily } from "../i18n/daily";
import { text as race } from "../i18n/race";
import { text } from "../i18n/watch";
import { Clock } from "../race/Clock";
import { useIsStalled } from "../state/hooks";
import type { RoomStore } from "../state/roomStore";
import { Boards } from "./Boards";
import { BetweenGames, StatusCard } from "./cards";
import { liveGameView, seatsOf, seriesOf } from "./gameView";
import { useShowsKnockout } from "./hooks";
import { LiveChart } from "./LeadChart";
import { Scoreboard } from "./Scoreboard";
import "./shared.css";
import "./live.css";

interface LiveViewProps {
  store: RoomStore;
  /** Shown at the two ends of the top bar. */
  before?: ComponentChildren;
  after?: ComponentChildren;
  /** Replaces the default result card. */
  result?: ComponentChildren;
}

/** A room as a spectator sees it, in any phase. It fills its box, which needs a height. */
export function LiveView({ store, before, after, result }: LiveViewProps) {
  const { room, game, presence } = store.replica.value;
  const [enlarged, enlarge] = useState<number | null>(null);
  const isStalled = useIsStalled(store);
  const gameView = liveGameView(store);
  const { rules } = room.settings;
  const isPlaying = useShowsKnockout(store) || room.phase === "playing";
  const hasGame = game !== null && (isPlaying || room.phase === "finished");
  const hasBoards = gameView.seatViews.some(({ animator }) => animator);
  const ending = !isPlaying && room.phase === "finished" && result;
  return (
    <div class="live-view" data-phase={room.phase}>
      <div class="live-bar">
        <div class="live-end">{before}</div>
        <Clock store={store} />
        <div class="live-end">{after}</div>
      </div>
      <div class="live-facts">
        <b>{seriesOf(room)}</b>
        {room.rated && <span>{text.rated}</span>}
        {hasGame && (
          <span class="goal">
            {definitionOf(rules.game).goal(rules, room.settings.seats === 1)}
          </span>
        )}
        {!room.result && <TournamentNote room={room.id} />}
        {!room.result && <ViewerInfo watchers={presence.watchers} delayS={room.access.delay_s} />}
      </div>
      <div class="live-boards" inert={!isPlaying || isStalled}>
        {hasGame && hasBoards && (
          <Boards gameView={gameView} enlarged={enlarged} enlarge={enlarge} />
        )}
        {hasGame && !hasBoards && (
          <div class="scores-only">
            <Scoreboard gameView={gameView} />
            <p class="muted">{room.daily ? daily.scoresOnly : text.whyScoresOnly}</p>
          </div>
        )}
        {hasGame && <LiveChart key={game.number} store={store} seats={seatsOf(gameView)} />}
      </div>
      {ending ? (
        <div class="live-ending">{ending}</div>
      ) : (
        (isStalled || !isPlaying) && (
          <div class={hasGame ? "live-overlay dimmed" : "live-overlay"}>
            {isStalled ? (
              <StatusCard title={common.reconnecting} />
            ) : (
              <BetweenGames store={store} gameView={gameView} showsCommitment />
            )}
          </div>
        )
      )}
    </div>
  );
}

export function ViewerInfo({ watchers, delayS }: { watchers: number; delayS: number }) {
  return (
    <p class="viewer-info">
      <span class={delayS > 0 ? "live-badge delayed" : "live-badge"}>
        {delayS > 0 ? text.delayed(delayS) : text.live}
      </span>
      <span class="watchers">
        <Icon name="eye" />
        <span aria-hidden="true">{watchers}</span>
        <span class="sr-only">{race.watching(watchers)}</span>
      </span>
    </p>
  );
}

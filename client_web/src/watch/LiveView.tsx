import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { lookOf } from "../games";
import { Clock } from "../race/Clock";
import type { Table } from "../state/table";
import { useIsStalled } from "../state/useIsStalled";
import { text as shell } from "../text/shell";
import { text } from "../text/watch";
import { Audience } from "./Audience";
import { Boards } from "./Boards";
import { contestAt, seatsOf, seriesOf } from "./contest";
import { Interlude } from "./Interlude";
import { LiveChart } from "./LiveChart";
import { Placard } from "./Placard";
import { Scoreboard } from "./Scoreboard";
import "./show.css";
import "./live.css";

interface Props {
  table: Table;
  /** At the two ends of the bar. */
  before?: ComponentChildren;
  after?: ComponentChildren;
  /** In place of the plain verdict. */
  result?: ComponentChildren;
}

/** A room as a spectator sees it, in any phase. It fills its box, which needs a height. */
export function LiveView({ table, before, after, result }: Props) {
  const { room, game, presence } = table.mirror.value;
  const [enlarged, enlarge] = useState<number | null>(null);
  const isStalled = useIsStalled(table);
  const contest = contestAt(table);
  const { rules } = room.settings;
  const isPlaying = room.phase === "playing";
  const hasGame = game !== null && (isPlaying || room.phase === "finished");
  const hasBoards = contest.contenders.some(({ stage }) => stage);
  const ending = room.phase === "finished" && result;
  return (
    <div class="live-view" data-phase={room.phase}>
      <div class="live-bar">
        <div class="live-end">{before}</div>
        <Clock table={table} running={!isStalled} />
        <div class="live-end">{after}</div>
      </div>
      <div class="live-facts">
        <b>{seriesOf(room)}</b>
        {room.rated && <span>{text.rated}</span>}
        {hasGame && <span class="goal">{lookOf(rules.game).goal(rules)}</span>}
        {!room.result && <Audience watchers={presence.watchers} delayS={room.access.delay_s} />}
      </div>
      <div class="live-field" inert={!isPlaying || isStalled}>
        {hasGame && hasBoards && <Boards contest={contest} enlarged={enlarged} enlarge={enlarge} />}
        {hasGame && !hasBoards && (
          <div class="scores-only">
            <Scoreboard contest={contest} />
            <p class="aside">{text.whyScoresOnly}</p>
          </div>
        )}
        {hasGame && <LiveChart key={game.number} table={table} seats={seatsOf(contest)} />}
      </div>
      {ending ? (
        <div class="live-ending">{ending}</div>
      ) : (
        (isStalled || !isPlaying) && (
          <div class={hasGame ? "over-field dimmed" : "over-field"}>
            {isStalled ? (
              <Placard title={shell.reconnecting} />
            ) : (
              <Interlude table={table} contest={contest} showsSeal />
            )}
          </div>
        )
      )}
    </div>
  );
}

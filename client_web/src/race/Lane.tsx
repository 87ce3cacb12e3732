import type { Captions } from "../board/arrange";
import { BoardView } from "../board/BoardView";
import type { Size } from "../board/fit";
import { type Hand, STREAK_MS } from "../board/hand";
import { lookOf } from "../games";
import type { Standing } from "../model/mirror";
import { leaderOf } from "../model/progress";
import { Icon } from "../parts/Icon";
import { Name } from "../parts/Name";
import type { Room } from "../protocol";
import type { Table } from "../state/table";
import { text } from "../text/race";
import { Token } from "./Token";
import "./lanes.css";

const FOOTNOTE = 16;
const SHORTEST_STREAK = 3;
export const STREAK_CHEERED_EVERY = 5;

/** A rival's lane is narrow, so its remarks get a line of their own under the board. */
export function captionsOf(room: Room, goalMoves: number | null, space: Size): Captions {
  const isSmall = Math.min(space.width, space.height) < 500;
  const [own, heading] = isSmall ? [26, 20] : [36, 28];
  const hasRemarks = goalMoves !== null || room.settings.first_to > 1;
  return { own, heading, footnote: hasRemarks ? FOOTNOTE : 0 };
}

interface Props {
  table: Table;
  seat: number;
  /** Of its board. */
  size: Size;
  covered?: boolean;
}

/** One seat: its name, its score and its board. */
export function Lane({ table, seat, size, covered }: Props) {
  const { room, game, presence } = table.mirror.value;
  const [taken, racer, stage] = [room.seats[seat], game?.racers[seat], table.stages.value[seat]];
  if (!game || !taken || !racer) return null;
  const isMe = seat === table.seat.value;
  const playing = room.phase === "playing";
  const hand = isMe && playing && racer.racing && !covered ? table.hand.value : null;
  const width = size.width < 76 ? "tiny" : size.width < 170 ? "narrow" : "roomy";
  const movesLeft = game.goal_moves === null ? null : game.goal_moves - racer.moves;
  const showsWins = room.settings.first_to > 1 && (width !== "tiny" || movesLeft === null);
  const remarks = [
    movesLeft !== null && (width === "roomy" ? text.movesLeft : text.left)(movesLeft),
    showsWins && text.wins(room.wins[seat] ?? 0),
  ].filter(Boolean);
  const remark = remarks.length > 0 && <small class="remarks">{remarks.join(" · ")}</small>;
  const state = !racer.racing ? text.done : !isMe && !presence.online[seat] && text.away;
  return (
    <section
      class={`lane seat-${seat} ${width} ${isMe ? "mine" : "rival"}`}
      style={{ "--width": `${size.width}px` }}
      data-seat={seat}
    >
      <header>
        <Token seat={taken} leads={leaderOf(game.racers) === seat} />
        <Name seat={taken} isMe={isMe} />
        {hand && <Streak hand={hand} />}
        {isMe && remark}
        <span class="score" style={{ "--digits": `${racer.score}`.length }}>
          <b key={racer.score}>{racer.score}</b>
          {isMe && game.goal_score && <small> / {game.goal_score}</small>}
        </span>
      </header>
      <div class="lane-board" style={{ height: `${size.height}px` }}>
        {stage ? (
          <BoardView
            stage={stage}
            rules={room.settings.rules}
            hand={hand ?? undefined}
            aside={!isMe}
          />
        ) : (
          <FaceDown racer={racer} game={room.settings.rules.game} />
        )}
        {hand && <StreakCheer hand={hand} />}
        {playing && state && <span class="lane-state">{state}</span>}
      </div>
      {!isMe && remark}
    </section>
  );
}

/** In place of a board whose tiles this player may not see. */
function FaceDown({ racer, game }: { racer: Standing; game: string }) {
  return (
    <div class={`face-down ${lookOf(game).face}`}>
      <Icon name="lock" />
      <b key={racer.score} class="total">
        {racer.score}
      </b>
      <span>{text.moves(racer.moves)}</span>
      <small class="why">{text.tilesHidden}</small>
    </div>
  );
}

function Streak({ hand }: { hand: Hand }) {
  const streak = hand.streak.value;
  if (streak < SHORTEST_STREAK) return null;
  return (
    <span
      key={streak}
      class={streak % STREAK_CHEERED_EVERY ? "streak" : "streak round"}
      style={{ "--lasts": `${STREAK_MS}ms` }}
    >
      {text.streak(streak)}
    </span>
  );
}

/** Around the board, where it hides no tile. */
function StreakCheer({ hand }: { hand: Hand }) {
  const streak = hand.streak.value;
  const cheered = streak - (streak % STREAK_CHEERED_EVERY);
  if (cheered === 0) return null;
  return <div key={cheered} class="halo" />;
}

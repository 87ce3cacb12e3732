import type { Captions } from "../board/arrange";
import { BoardView } from "../board/BoardView";
import { type BoardController, STREAK_MS } from "../board/controller";
import type { Size } from "../board/fit";
import { Icon } from "../components/Icon";
import { Name, SeatBadge } from "../components/player";
import { definitionOf } from "../games";
import { text } from "../i18n/race";
import { crownedIn, noteOf } from "../model/progress";
import type { RacerState } from "../model/replica";
import type { Room } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import "./seat-panels.css";

const FOOTNOTE = 16;
const SHORTEST_STREAK = 3;
export const STREAK_MILESTONE = 5;

/**
 * The heights of the panels' captions. A rival's panel is narrow, so its notes get their own line.
 */
export function captionsOf(room: Room, goalMoves: number | null, space: Size): Captions {
  const isSmall = Math.min(space.width, space.height) < 500;
  const [own, heading] = isSmall ? [26, 20] : [36, 28];
  const hasNotes = goalMoves !== null || room.settings.first_to > 1;
  return { own, heading, footnote: hasNotes ? FOOTNOTE : 0 };
}

interface Props {
  store: RoomStore;
  seat: number;
  /** The size of the board. */
  size: Size;
  covered?: boolean;
}

/** One seat: its name, its score and its board. */
export function SeatPanel({ store, seat, size, covered }: Props) {
  const { room, game, presence } = store.replica.value;
  const [taken, racer, animator] = [
    room.seats[seat],
    game?.racers[seat],
    store.animators.value[seat],
  ];
  if (!game || !taken || !racer) return null;
  const isMe = seat === store.seat.value;
  const playing = room.phase === "playing";
  const controller = isMe && playing && racer.racing && !covered ? store.controller.value : null;
  const width = size.width < 76 ? "tiny" : size.width < 170 ? "narrow" : "roomy";
  const movesLeft = game.goal_moves === null ? null : game.goal_moves - racer.moves;
  const showsWins = room.settings.first_to > 1 && (width !== "tiny" || movesLeft === null);
  const notes = [
    movesLeft !== null && (width === "roomy" ? text.movesLeft : text.left)(movesLeft),
    showsWins && text.wins(room.wins[seat] ?? 0),
  ].filter(Boolean);
  const notesLine = notes.length > 0 && <small class="notes">{notes.join(" · ")}</small>;
  const note = noteOf(racer, isMe || presence.online[seat]);
  return (
    <section
      class={`seat-panel seat-${seat} ${width} ${isMe ? "mine" : "rival"}`}
      style={{ "--width": `${size.width}px` }}
      data-seat={seat}
    >
      <header>
        <SeatBadge seat={taken} leads={crownedIn(store.replica.value) === seat} />
        <Name seat={taken} isMe={isMe} />
        {controller && <Streak controller={controller} />}
        {isMe && notesLine}
        <span class="score" style={{ "--digits": `${racer.score}`.length }}>
          <b key={racer.score}>{racer.score}</b>
          {isMe && game.goal_score && <small> / {game.goal_score}</small>}
        </span>
      </header>
      <div class="seat-board" style={{ height: `${size.height}px` }}>
        {animator ? (
          <BoardView
            animator={animator}
            rules={room.settings.rules}
            controller={controller ?? undefined}
            isSecondary={!isMe}
          />
        ) : (
          <HiddenBoard racer={racer} game={room.settings.rules.game} />
        )}
        {controller && <StreakGlow controller={controller} />}
        {playing && note && <span class="seat-state">{text[note]}</span>}
      </div>
      {!isMe && notesLine}
    </section>
  );
}

/** A placeholder for a board whose tiles this player may not see. */
function HiddenBoard({ racer, game }: { racer: RacerState; game: string }) {
  return (
    <div class={`hidden-board ${definitionOf(game).className}`}>
      <Icon name="lock" />
      <b key={racer.score} class="total">
        {racer.score}
      </b>
      <span>{text.moves(racer.moves)}</span>
      <small class="why">{text.tilesHidden}</small>
    </div>
  );
}

function Streak({ controller }: { controller: BoardController }) {
  const streak = controller.streak.value;
  if (streak < SHORTEST_STREAK) return null;
  return (
    <span
      key={streak}
      class={streak % STREAK_MILESTONE ? "streak" : "streak round"}
      style={{ "--duration": `${STREAK_MS}ms` }}
    >
      {text.streak(streak)}
    </span>
  );
}

/** Shows a streak as a glow around the board, where it hides no tile. */
function StreakGlow({ controller }: { controller: BoardController }) {
  const streak = controller.streak.value;
  const milestone = streak - (streak % STREAK_MILESTONE);
  if (milestone === 0) return null;
  return <div key={milestone} class="streak-glow" />;
}

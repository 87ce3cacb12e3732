import { DangerFrame } from "../battle/DangerFrame";
import { IceMeter } from "../battle/IceMeter";
import { BoardView } from "../board/BoardView";
import { type BoardController, STREAK_MS } from "../board/controller";
import type { Size } from "../board/fit";
import { Name, SeatBadge } from "../components/player";
import { teamClass } from "../components/team";
import { text } from "../i18n/race";
import { crownedIn, noteOf } from "../model/progress";
import type { RoomStore } from "../state/roomStore";
import { HiddenBoard } from "./HiddenBoard";
import "./seat-panels.css";

const NARROWEST_NUMBERED_METER = 130;
const SHORTEST_STREAK = 3;
export const STREAK_MILESTONE = 5;

interface Props {
  store: RoomStore;
  seat: number;
  /** The size of the board. */
  size: Size;
  /** The large panel, which the player plays on. */
  isMain?: boolean;
  /** Its name and meter stand beside its board. */
  isInStrip?: boolean;
  covered?: boolean;
}

/** One seat: its name, its score, its meter and its board. */
export function SeatPanel({ store, seat, size, isMain, isInStrip, covered }: Props) {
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
  const [meter, limits] = [racer.meter, game.ice_limits];
  const note = noteOf(racer, isMe || presence.online[seat]);
  return (
    <section
      class={`seat-panel seat-${seat} ${teamClass(taken.team)} ${width} ${isMain ? "mine" : "rival"}`}
      style={{ "--width": `${size.width}px` }}
      data-seat={seat}
    >
      <header>
        <SeatBadge seat={taken} leads={crownedIn(store.replica.value) === seat} />
        <Name seat={taken} isMe={isMe} />
        {controller && <Streak controller={controller} />}
        {isMain && notesLine}
        <span class="score" style={{ "--digits": `${racer.score}`.length }}>
          <b key={racer.score}>{racer.score}</b>
          {isMain && game.goal_score && <small> / {game.goal_score}</small>}
        </span>
      </header>
      {meter && limits && (
        <IceMeter
          meter={meter}
          limits={limits}
          clock={store.clock}
          isCompact={isInStrip || size.width < NARROWEST_NUMBERED_METER}
        />
      )}
      <div class="seat-board" style={{ height: `${size.height}px` }}>
        {animator ? (
          <BoardView
            animator={animator}
            rules={room.settings.rules}
            controller={controller ?? undefined}
            isSecondary={!isMain && !store.racer.value?.meter?.out}
          />
        ) : (
          <HiddenBoard racer={racer} rules={room.settings.rules} />
        )}
        {controller && <StreakGlow controller={controller} />}
        {meter && limits && <DangerFrame meter={meter} limits={limits} width={size.width} />}
        {playing && note && note !== "out" && <span class="seat-state">{text[note]}</span>}
      </div>
      {!isMain && notesLine}
    </section>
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

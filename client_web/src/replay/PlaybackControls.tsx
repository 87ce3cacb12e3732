import { useMemo } from "preact/hooks";
import { useWindowEvents } from "../browser/hooks";
import { Button, IconButton } from "../components/buttons";
import { Select } from "../components/fields";
import { Icon } from "../components/Icon";
import { text } from "../i18n/replay";
import { minutesAndSeconds } from "../i18n/units";
import type { Seat } from "../protocol";
import { LeadChart } from "../watch/LeadChart";
import { type ReplayPlayer, SPEEDS } from "./replayPlayer";

interface PlaybackControlsProps {
  player: ReplayPlayer;
  /** The seat whose moves the step buttons follow. Null means all seats. */
  seat: number | null;
}

export function PlaybackControls({ player, seat }: PlaybackControlsProps) {
  const isPlaying = player.isPlaying.value;
  return (
    <div class="playback">
      <Progress player={player} seat={seat} />
      <div class="playback-buttons">
        <IconButton
          icon="previous"
          label={text.previousChange}
          repeats
          isDisabled={player.leadChange(-1) === undefined}
          press={() => player.skipToChange(-1)}
        />
        <IconButton
          icon="back"
          label={text.previousMove}
          repeats
          press={() => player.step(-1, seat)}
        />
        <Button
          variant="primary"
          repeats
          label={isPlaying ? text.pause : text.play}
          press={() => player.toggle()}
        >
          <Icon name={isPlaying ? "pause" : "replay"} />
        </Button>
        <IconButton
          icon="forward"
          label={text.nextMove}
          repeats
          press={() => player.step(1, seat)}
        />
        <IconButton
          icon="next"
          label={text.nextChange}
          repeats
          isDisabled={player.leadChange(1) === undefined}
          press={() => player.skipToChange(1)}
        />
      </div>
      <Select
        inline
        label={text.speed}
        value={player.speed.value}
        options={SPEEDS.map((speed) => [speed, `${speed}×`] as const)}
        set={(speed) => player.setSpeed(speed)}
      />
    </div>
  );
}

function Progress({ player, seat }: PlaybackControlsProps) {
  const { replayIndex } = player;
  const countAt = (position: number) =>
    seat === null ? position : replayIndex.movesBy(seat, position);
  return (
    <p class="playback-time">
      <span>
        <b>{minutesAndSeconds(player.ms.value / 1000)}</b> /{" "}
        {minutesAndSeconds(replayIndex.lengthMs / 1000)}
      </span>
      <small>
        {text.moveOf(countAt(player.position.value), countAt(replayIndex.game.moves.length))}
      </small>
    </p>
  );
}

/** The chart of the lead, which is also the slider that seeks. */
export function Timeline({ player, seats }: { player: ReplayPlayer; seats: readonly Seat[] }) {
  const { samples, lengthMs } = player.replayIndex;
  const ms = player.ms.value;
  const chart = useMemo(
    () => <LeadChart seats={seats} samples={samples} untilMs={lengthMs} spanMs={lengthMs} />,
    [player],
  );
  return (
    <div class="timeline" style={{ "--played": `${(100 * ms) / lengthMs}%` }}>
      {chart}
      <input
        type="range"
        aria-label={text.time}
        aria-valuetext={minutesAndSeconds(ms / 1000)}
        max={lengthMs}
        value={Math.floor(ms)}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

const SKIP_MS = 5000;

/** The replay's keys work anywhere on the page, unless the focused control needs them. */
export function usePlaybackKeys(player: ReplayPlayer, seat: number | null): void {
  const skip = (way: number) => player.seek(player.ms.peek() + way * SKIP_MS);
  const shift = (way: number) => {
    const speed = SPEEDS[SPEEDS.indexOf(player.speed.peek()) + way];
    if (speed) player.setSpeed(speed);
  };
  useWindowEvents(["keydown"], (event) => {
    const target = event.target as HTMLElement;
    const isSlider = target.matches("[type=range]");
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    // Many keyboards type a bracket with AltGr.
    if (isChord && !event.getModifierState("AltGraph")) return;
    if (!isSlider && target.matches("input, select, textarea")) return;
    if (event.key === " " && target.matches("button, summary")) return;
    const move = (way: 1 | -1) => (event.shiftKey ? skip(way) : player.step(way, seat));
    const actions: Record<string, (() => void) | false> = {
      " ": () => player.toggle(),
      k: () => player.toggle(),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      ArrowDown: isSlider && (() => skip(-1)),
      ArrowUp: isSlider && (() => skip(1)),
      "[": () => player.skipToChange(-1),
      "]": () => player.skipToChange(1),
      "-": () => shift(-1),
      "+": () => shift(1),
      "=": () => shift(1),
      Home: () => player.seek(0),
      End: () => player.seek(Number.POSITIVE_INFINITY),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

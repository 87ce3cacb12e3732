/** What the daily board's page and a try's result both show. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { copy } from "../../browser/dom";
import { useTicks, useTimeout } from "../../browser/hooks";
import { Button, PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/daily";
import { timeLeftText } from "../../i18n/units";
import { publicLink } from "../../net/links";
import type { DailyBoard, DailyRun, GameName } from "../../protocol";
import { roomSubscription } from "../../state/roomSubscription";
import { dailyPath, turnText } from "./days";
import { achievements, paceHeights, runText, shareText } from "./shareText";
import "./daily.css";

const COPIED_MS = 2000;

interface PlayProps {
  game: string;
  /** Always named, so that Practise just after midnight cannot spend the new day's first try. */
  date: string;
  variant?: string;
  label: string;
}

export function PlayButton({ game, date, variant, label }: PlayProps) {
  return (
    <Button
      variant={variant}
      isDisabled={roomSubscription.isOpening.value}
      press={() => roomSubscription.openRoom({ type: "play_daily", game: game as GameName, date })}
    >
      {label}
    </Button>
  );
}

export function FirstTry({ board, run }: { board: DailyBoard; run: DailyRun }) {
  const isToday = board.seed === null;
  const link = publicLink(dailyPath(board.game, isToday ? undefined : board.date));
  return (
    <div class="first-try">
      <b class="daily-run">{runText(board.game, run)}</b>
      {run.score > 0 && (
        <div class="pace" role="img" aria-label={text.pace(run.pace.join(", "))}>
          {paceHeights(run).map((height, part) => (
            <span key={part} style={{ "--height": height, "--part": part }} />
          ))}
        </div>
      )}
      <p class="achievements">
        {achievements(board, isToday).map((words) => (
          <b key={words}>{words}</b>
        ))}
      </p>
      {board.own?.held && <p class="warning">{text.held}</p>}
      <Share words={shareText(board, run, isToday, link)} />
    </div>
  );
}

function Share({ words }: { words: string }) {
  const [outcome, setOutcome] = useState<"copied" | "refused" | null>(null);
  useTimeout(outcome === "copied" ? COPIED_MS : null, () => setOutcome(null));
  const press = async () => {
    if (!(await openShareSheet(words))) setOutcome((await copy(words)) ? "copied" : "refused");
  };
  return (
    <>
      <Button variant="large primary" press={press}>
        <Icon name="share" />
        <span aria-live="polite">{outcome === "copied" ? common.copied : text.share}</span>
      </Button>
      {outcome === "refused" && (
        <label class="field">
          <span role="alert">{text.copyByHand}</span>
          <textarea readOnly rows={5} value={words} onFocus={(it) => it.currentTarget.select()} />
        </label>
      )}
    </>
  );
}

/** Whether it opened. Only on a touch screen: a desktop's sheet often has no way to copy. */
async function openShareSheet(words: string): Promise<boolean> {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  return navigator.share({ text: words }).then(
    () => true,
    (error: Error) => error.name === "AbortError",
  );
}

interface NextProps {
  board: DailyBoard;
  onTurn: () => void;
}

/** The wait for tomorrow's board, or the way from an earlier day to today's. */
export function NextBoard({ board, onTurn }: NextProps) {
  if (board.seed === null) return <TimeLeft board={board} onTurn={onTurn} />;
  return (
    <PageLink to={dailyPath(board.game)} class="button">
      {text.toToday}
    </PageLink>
  );
}

/** Counts from the server's time, since a device's clock may be wrong. */
function TimeLeft({ board, onTurn }: NextProps) {
  useTicks(1000);
  // Not `performance.now`, which stops while a phone sleeps.
  const fetchedAt = useMemo(Date.now, [board]);
  const left = board.ends_at - board.now - (Date.now() - fetchedAt) / 1000;
  const hasTurned = left <= 0;
  useEffect(() => {
    if (hasTurned) onTurn();
  }, [hasTurned]);
  return (
    <p class="next-board muted">
      <span>
        {text.nextIn} <b role="timer">{timeLeftText(left)}</b>
      </span>
      <small>{text.turnsAt(turnText(board.now))}</small>
    </p>
  );
}

/** What a try at a daily board adds to the race's screen and its result. */

import { PageLink } from "../../components/buttons";
import { LoadStatus } from "../../components/loading";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/daily";
import { text as result } from "../../i18n/result";
import { useJson } from "../../net/useJson";
import type { DailyBoard } from "../../protocol";
import type { RaceExtra } from "../../race/extras";
import type { RoomStore } from "../../state/roomStore";
import { roomSubscription } from "../../state/roomSubscription";
import { dailyPath, dayText } from "./days";
import { FirstTry, NextBoard, PlayButton } from "./parts";
import { runText } from "./shareText";

/** A try that the server gave up is `void`, and leaves the first try unused. */
function tryIn(store: RoomStore) {
  const { daily, settings, result } = store.replica.value.room;
  const kind = result?.outcome === "void" ? "void" : daily?.counts ? "first" : "practice";
  return { kind, game: settings.rules.game, date: daily?.date ?? "" } as const;
}

function Banner({ store }: { store: RoomStore }) {
  const { kind, date } = tryIn(store);
  return (
    <p class="daily-banner muted">
      {dayText(date, { dateStyle: "medium" })} ·{" "}
      <b>{kind === "practice" ? text.practice : text.firstTry}</b>
    </p>
  );
}

function Panel({ store }: { store: RoomStore }) {
  const { kind, game, date } = tryIn(store);
  const { data: board, failure, retry } = useJson<DailyBoard>(`/api${dailyPath(game, date)}`);
  const run = board?.own?.run;
  if (kind === "void") return null;
  if (kind === "practice") {
    const [played] = store.replica.value.room.games;
    const [score = 0, ms = 0] = [played?.scores[0], played?.explanation?.ranking[0]?.ms];
    return (
      <p class="daily-practice">
        <b class="daily-run">{runText(game, { score, ms })}</b>
        <span class="muted">{run ? text.firstTryWas(runText(game, run)) : text.notCounted}</span>
      </p>
    );
  }
  return (
    <div class="daily-result">
      {!board && <LoadStatus hasFailed={failure !== null} retry={retry} />}
      {board && run && <FirstTry board={board} run={run} />}
      {board && <NextBoard board={board} onTurn={retry} />}
    </div>
  );
}

function Actions({ store }: { store: RoomStore }) {
  const { kind, game, date } = tryIn(store);
  const label = { first: text.practise, practice: text.practiseAgain, void: common.tryAgain }[kind];
  const variant = kind === "first" ? "" : "primary again";
  // Today's page has no date in its address, so a tab that is left on it gets tomorrow's board.
  const isToday = !store.replica.value.room.games[0]?.seed;
  const page = dailyPath(game, isToday ? undefined : date);
  return (
    <>
      <PlayButton game={game} date={date} variant={variant} label={label} />
      <PageLink to={page} class="button" before={() => roomSubscription.leave()}>
        {common.leaderboard}
      </PageLink>
    </>
  );
}

export const extra: RaceExtra = {
  title: (store) =>
    ({ first: text.firstTry, practice: text.practice, void: result.doesNotCount })[
      tryIn(store).kind
    ],
  Banner,
  Panel,
  Actions,
  hides: () => ["rematch", "standings"],
};

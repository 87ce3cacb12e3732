import { PageLink } from "../../components/buttons";
import { HowTo } from "../../components/HowTo";
import { LoadStatus } from "../../components/loading";
import { PageLayout } from "../../components/PageLayout";
import { NameField } from "../../components/playerFields";
import { StatusPage } from "../../components/StatusPage";
import { definitionOf, GAMES } from "../../games";
import { text } from "../../i18n/daily";
import { text as players } from "../../i18n/players";
import { text as result } from "../../i18n/result";
import { session } from "../../net/session";
import { useJson } from "../../net/useJson";
import type { DailyBoard } from "../../protocol";
import { seats } from "../../state/seats";
import { dailyPath, dayText, turnText } from "./days";
import { Leaders } from "./Leaders";
import { FirstTry, NextBoard, PlayButton } from "./parts";
import { Week } from "./Week";
import "../../components/proof.css";

/** /daily/GAME, or /daily/GAME/YYYY-MM-DD for an earlier day. */
export function DailyPage({ parts: [asked = GAMES[0], date] }: { parts: string[] }) {
  const game = GAMES.find((each) => each === asked);
  const path = game ? `/api${dailyPath(game, date || undefined)}` : null;
  const { data: board, failure, retry } = useJson<DailyBoard>(path);
  if (!game) return <NoBoard title={text.noSuchGame} to="/daily" />;
  if (failure === "invalid")
    return <NoBoard title={text.badDate} why={text.dateForm} to={dailyPath(game)} />;
  if (failure === "missing" && date)
    return <NoBoard title={text.toCome} why={text.turnsAt(turnText())} to={dailyPath(game)} />;
  return (
    <PageLayout title={`${text.daily} · ${definitionOf(game).title}`} class="column daily-page">
      <header class="spread">
        <h1>{text.daily}</h1>
        <nav class="tabs" aria-label={players.game}>
          {GAMES.map((each) => (
            <PageLink
              key={each}
              to={dailyPath(each, date)}
              aria-current={each === game ? "page" : undefined}
            >
              {definitionOf(each).title}
            </PageLink>
          ))}
        </nav>
      </header>
      {!board && <LoadStatus hasFailed={failure !== null} retry={retry} />}
      {board && (
        <div class="daily-columns">
          <div class="column">
            <Day board={board} onTurn={retry} />
            <Week board={board} />
          </div>
          <div class="column">
            <Leaders board={board} />
            <Fairness board={board} />
          </div>
        </div>
      )}
    </PageLayout>
  );
}

function Day({ board, onTurn }: { board: DailyBoard; onTurn: () => void }) {
  const { game, date, own, settings } = board;
  const isToday = board.seed === null;
  const name = session.welcome.value?.player.name;
  const hasReminder = isToday && seats.shown.value.some(({ id }) => id === own?.room);
  const title = dayText(date, { dateStyle: "long" });
  const [note, label] = !isToday
    ? [text.isOver, text.practise]
    : own?.room
      ? [text.isRunning, text.resume]
      : [text.firstCounts, text.play];
  return (
    <section class="card day" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>{definitionOf(game).goal(settings.rules, true)}</p>
      </header>
      {own?.run ? (
        <>
          <p>
            <b>{name && text.firstTryOf(name)}</b>
          </p>
          <FirstTry board={board} run={own.run} />
          <div class="actions">
            <PlayButton game={game} date={date} label={text.practise} />
            {!isToday && (
              <PageLink to={`/replay/${own.room}`} class="button">
                {result.replay}
              </PageLink>
            )}
          </div>
        </>
      ) : (
        <>
          <p>{note}</p>
          {!hasReminder && (
            <PlayButton game={game} date={date} variant="large primary" label={label} />
          )}
        </>
      )}
      <NextBoard board={board} onTurn={onTurn} />
      {isToday && !own?.best_streak && (
        <>
          <HowTo game={game} />
          <NameField />
        </>
      )}
    </section>
  );
}

function Fairness({ board: { commitment, seed } }: { board: DailyBoard }) {
  return (
    <details class="muted daily-fairness">
      <summary>{result.fair}</summary>
      <div class="proof">
        <p>
          {result.commitment} <code>{commitment}</code>
          {seed === null ? text.sealed : result.seed} {seed && <code>{seed}</code>}
        </p>
      </div>
    </details>
  );
}

function NoBoard({ title, why, to }: { title: string; why?: string; to: string }) {
  const toToday = (
    <PageLink to={to} class="button primary">
      {text.toToday}
    </PageLink>
  );
  return <StatusPage title={title} detail={why} actions={toToday} />;
}

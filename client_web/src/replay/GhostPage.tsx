import { PageLink } from "../components/buttons";
import { HowTo } from "../components/HowTo";
import { Icon } from "../components/Icon";
import { PageLayout } from "../components/PageLayout";
import { NameField } from "../components/playerFields";
import { StatusPage } from "../components/StatusPage";
import { definitionOf } from "../games";
import { seatName } from "../i18n/names";
import { text } from "../i18n/replay";
import { ghostSummary, RaceButton } from "./Ghosts";
import { NoReplay } from "./NoReplay";
import { seatsIn } from "./replayView";
import { useReplay } from "./useReplay";
import "./replay.css";

/** /ghost/ID/GAME/SEAT. It shows no board and links to no replay: that would be a head start. */
export function GhostPage({ parts: [id = "-", ...numbers] }: { parts: string[] }) {
  const fetched = useReplay(id);
  const replay = fetched.data;
  if (!replay) return <NoReplay {...fetched} />;
  const [game = -1, seat = -1] = numbers.map((part) => Number.parseInt(part, 10));
  const [ghost, summary] = [seatsIn(replay)[seat], ghostSummary(replay, game, seat)];
  if (!ghost || !summary) return <NoReplay failure="missing" retry={fetched.retry} />;
  const { rules } = replay.settings;
  if (rules.battle) {
    const toReplay = (
      <PageLink to={`/replay/${id}`} class="button primary">
        {text.replay}
      </PageLink>
    );
    return <StatusPage title={text.noBattleGhosts} actions={toReplay} />;
  }
  const definition = definitionOf(rules.game);
  const title = text.canYouBeat(seatName(ghost));
  return (
    <PageLayout title={title} class="challenge">
      <section class="card">
        <div class="challenge-head">
          <Icon name="ghost" />
          <h1>{title}</h1>
          <b>{summary}</b>
        </div>
        <p>
          <b>{definition.title}</b> · {definition.goal(rules)}
        </p>
        <RaceButton challenge={{ replay: id, game, seat }} size="large" />
        <p class="muted">{text.challengeIs}</p>
        {replay.room !== id && <p class="warning">{text.fromFile}</p>}
        <NameField />
      </section>
      <div class="card">
        <HowTo game={rules.game} />
      </div>
    </PageLayout>
  );
}

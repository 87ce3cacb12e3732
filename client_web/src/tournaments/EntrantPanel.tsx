import { Button, MuteButton, PageLink } from "../components/buttons";
import { ConfirmButton } from "../components/ConfirmButton";
import { text } from "../i18n/entrant";
import { text as heatsText } from "../i18n/heats";
import type { EntrantRow } from "../protocol";
import { seats } from "../state/seats";
import { useTournament } from "./context";
import { featuredHeat } from "./heats/labels";
import { liveRoomOf } from "./matchCalls";
import { type EntrantStatus, entrantStatusOf } from "./model/entrantStatus";
import { hasBracket } from "./model/formats";
import { useRequest } from "./requests";
import { SignUp, useInvite } from "./SignUp";
import { TimeLeft } from "./TimeLeft";
import { ViewLink } from "./ViewLink";
import "./styles/entrant.css";

export function EntrantPanel() {
  const { tournament, you } = useTournament();
  const entrantStatus = you && entrantStatusOf(tournament, you, seats.ended.value);
  if (entrantStatus && you.entrant)
    return <StatusPanel entrantStatus={entrantStatus} entrant={you.entrant} />;
  return (
    <>
      {entrantStatus && (
        <section class="card entrant-panel" aria-label={text.entrantPanel}>
          <StatusText {...entrantStatus} />
        </section>
      )}
      <WayIn />
    </>
  );
}

function StatusText({ title, detail }: EntrantStatus) {
  return (
    <div role="status">
      <h2>{title}</h2>
      {detail && <p class="muted">{detail}</p>}
    </div>
  );
}

function WayIn() {
  const { tournament, you, isHost } = useTournament();
  const invite = useInvite();
  // Someone whose place still exists would enter a second time by signing up.
  if (you?.status_change?.reason.startsWith("link_")) return null;
  if (you?.status_change?.reason === "withdrawn") return null;
  if (isHost || (tournament.phase !== "signup" && !tournament.takes_sign_ups)) return null;
  if (!tournament.takes_sign_ups) return <p class="muted">{text.needsLink}</p>;
  if (!invite) return <p class="muted">{text.needsInvite}</p>;
  return (
    <section class="card entrant-panel urgent" aria-label={text.takePart}>
      <h2>{text.takePart}</h2>
      <SignUp />
    </section>
  );
}

function StatusPanel({
  entrantStatus,
  entrant,
}: {
  entrantStatus: EntrantStatus;
  entrant: EntrantRow;
}) {
  const { tournament, you, subscription } = useTournament();
  const { isBusy, run } = useRequest();
  const { until, task, isOver } = entrantStatus;
  const checkIn = (present: boolean) =>
    run(() =>
      subscription.change(
        { type: "check_in", present },
        (it) => it.entrant?.checked_in === present,
      ),
    );
  const dropOut = () =>
    run(() => subscription.change({ type: "drop_out" }, (it) => it.entrant?.status !== "playing"));
  const playingAs = text.playingAs(entrant.name);
  const isInArena = tournament.format.kind === "arena" && entrant.seed !== null && !isOver;
  const isOutOfHeats =
    tournament.format.kind === "heats" && you?.standing?.status === "out" && !isOver;
  const toWatch = !you?.match && featuredHeat(tournament)?.room;
  const rank = !isOver && !hasBracket(tournament.format) && you?.standing?.rank;
  return (
    <section
      class={task ? "card entrant-panel urgent" : "card entrant-panel"}
      aria-label={text.entrantPanel}
    >
      <div class="spread">
        <StatusText {...entrantStatus} />
        {until && (
          <p class="countdown-to">
            <small>{until[0]}</small>
            <TimeLeft until={until[1]} subscription={subscription} />
          </p>
        )}
        {task === "go" && (
          <PageLink to={`/room/${liveRoomOf(you)}`} class="button primary large">
            {text.go}
          </PageLink>
        )}
        {task === "check_in" && (
          <Button variant="primary large" isDisabled={isBusy} press={() => checkIn(true)}>
            {isInArena ? text.comeBack : text.checkIn}
          </Button>
        )}
      </div>
      <div class="actions">
        <span class="muted">
          {tournament.terms.generated_names ? <b class="generated-name">{playingAs}</b> : playingAs}
          {rank && ` · ${text.rankNow(rank)}`}
        </span>
        {entrant.seed !== null && (
          <ViewLink view={`entrant:${entrant.entrant}`} class="button small">
            {text.yourMatches}
          </ViewLink>
        )}
        {isInArena && entrant.checked_in && (
          <Button variant="small" isDisabled={isBusy} press={() => checkIn(false)}>
            {text.takeBreak}
          </Button>
        )}
        {isOutOfHeats && (
          <Button variant="small" isDisabled={isBusy} press={() => checkIn(!entrant.checked_in)}>
            {entrant.checked_in ? heatsText.watchInstead : heatsText.playAlong}
          </Button>
        )}
        {toWatch && (
          <PageLink to={`/room/${toWatch}`} class="button small">
            {heatsText.watch}
          </PageLink>
        )}
        {!isOver && (
          <>
            <ConfirmButton
              variant="small"
              warning={entrant.seed === null ? text.dropOutEarly : text.dropOutLate}
              act={dropOut}
            >
              {text.dropOut}
            </ConfirmButton>
            <MuteButton />
          </>
        )}
      </div>
    </section>
  );
}

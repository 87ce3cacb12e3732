import { useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Confirm";
import { MuteButton } from "../parts/MuteButton";
import { PageLink } from "../parts/PageLink";
import type { EntrantRow } from "../protocol";
import { text } from "../text/entrant";
import { liveRoomOf } from "./call";
import { type Outlook, outlookOf } from "./model/outlook";
import { SignUp, useInvite } from "./SignUp";
import { useScene } from "./scene";
import { TimeLeft } from "./TimeLeft";
import { useErrand } from "./useErrand";
import { ViewLink } from "./ViewLink";
import "./styles/entrant.css";

export function YourPart() {
  const { event, you, isHost } = useScene();
  const invite = useInvite();
  const outlook = you && outlookOf(event, you);
  if (outlook && you.entrant) return <Entered outlook={outlook} entrant={you.entrant} />;
  if (isHost || (event.phase !== "signup" && !event.takes_sign_ups)) return null;
  if (!event.takes_sign_ups) return <p class="aside">{text.needsLink}</p>;
  if (!invite) return <p class="aside">{text.needsInvite}</p>;
  return (
    <section class="card your-part urgent" aria-label={text.takePart}>
      <h2>{text.takePart}</h2>
      <SignUp />
    </section>
  );
}

function Entered({ outlook, entrant }: { outlook: Outlook; entrant: EntrantRow }) {
  const { event, you, following } = useScene();
  const [isLeaving, setLeaving] = useState(false);
  const { isBusy, run } = useErrand();
  const { title, detail, until, task, isOver } = outlook;
  const checkIn = (present: boolean) =>
    run(() =>
      following.change({ type: "check_in", present }, (it) => it.entrant?.checked_in === present),
    );
  const dropOut = () =>
    run(() => following.change({ type: "drop_out" }, (it) => it.entrant?.status !== "playing"));
  const isInArena = event.format.kind === "arena" && entrant.seed !== null && !isOver;
  const isTable = event.format.kind !== "single" && event.format.kind !== "double";
  const rank = !isOver && isTable && event.format.kind !== "groups" && you?.standing?.rank;
  return (
    <section class={task ? "card your-part urgent" : "card your-part"} aria-label={text.yourPart}>
      <div class="spread">
        <div role="status">
          <h2>{title}</h2>
          {detail && <p class="aside">{detail}</p>}
        </div>
        {until && (
          <p class="countdown-to">
            <small>{until[0]}</small>
            <TimeLeft until={until[1]} following={following} />
          </p>
        )}
        {task === "go" && (
          <PageLink to={`/room/${liveRoomOf(you)}`} class="button primary large">
            {text.go}
          </PageLink>
        )}
        {task === "check_in" && (
          <Button look="primary large" isOff={isBusy} press={() => checkIn(true)}>
            {isInArena ? text.comeBack : text.checkIn}
          </Button>
        )}
      </div>
      <div class="actions">
        <span class="aside">
          {text.playingAs(entrant.name)}
          {rank && ` · ${text.rankNow(rank)}`}
        </span>
        {entrant.seed !== null && (
          <ViewLink view={`entrant:${entrant.entrant}`} class="button small">
            {text.yourMatches}
          </ViewLink>
        )}
        {isInArena && entrant.checked_in && (
          <Button look="small" isOff={isBusy} press={() => checkIn(false)}>
            {text.takeBreak}
          </Button>
        )}
        {!isOver && (
          <>
            <Button look="small" press={() => setLeaving(true)}>
              {text.dropOut}
            </Button>
            <MuteButton />
          </>
        )}
      </div>
      {isLeaving && (
        <Confirm
          warning={entrant.seed === null ? text.dropOutEarly : text.dropOutLate}
          action={text.dropOut}
          act={dropOut}
          close={() => setLeaving(false)}
        />
      )}
    </section>
  );
}

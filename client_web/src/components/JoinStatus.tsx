import { router } from "../browser/router";
import { text } from "../i18n/common";
import { errorText } from "../i18n/errors";
import { LIMIT_ERRORS, roomSubscription } from "../state/roomSubscription";
import { Button, PageLink } from "./buttons";
import { PageLayout } from "./PageLayout";
import { CodeField } from "./playerFields";

/** Shown until the room has been joined: a wait, or the reason why joining failed. */
export function JoinStatus() {
  const code = roomSubscription.joinError.value;
  const words = code ? errorText(code) : text.joining;
  const isTakenOver = code === "seat_taken_over";
  return (
    <PageLayout title={words} class="status-page">
      <div class="card">
        <h1 aria-live="polite">{words}</h1>
        {code === "no_such_room" && router.route.value.page === "join" && <CodeField />}
        <div class="actions">
          {(isTakenOver || (code && LIMIT_ERRORS.includes(code))) && (
            <Button variant="primary" press={() => roomSubscription.resend()}>
              {isTakenOver ? text.playHere : text.tryAgain}
            </Button>
          )}
          <PageLink to="/" class="button">
            {text.home}
          </PageLink>
        </div>
        {isTakenOver && <p class="muted">{text.raceYourself}</p>}
      </div>
    </PageLayout>
  );
}

import { router } from "../browser/router";
import { CodeField } from "../parts/CodeField";
import { Frame } from "../parts/Frame";
import { visit } from "../state/visit";
import { errors } from "../text/errors";
import { text } from "../text/shell";
import { Button } from "./Button";
import { PageLink } from "./PageLink";

/** Between the address bar and the room. */
export function Door() {
  const code = visit.shutOut.value;
  const words = code ? errors[code] : text.joining;
  return (
    <Frame title={words} class="door">
      <div class="card">
        <h1 aria-live="polite">{words}</h1>
        {code === "no_such_room" && router.route.value.page === "join" && <CodeField />}
        <div class="actions">
          {code === "seat_taken_over" && (
            <Button look="primary" press={() => visit.again()}>
              {text.playHere}
            </Button>
          )}
          {(code === "rate_limited" || code === "server_full") && (
            <Button look="primary" press={() => visit.again()}>
              {text.tryAgain}
            </Button>
          )}
          <PageLink to="/" class="button">
            {text.home}
          </PageLink>
        </div>
        {code === "seat_taken_over" && <p class="aside">{text.raceYourself}</p>}
      </div>
    </Frame>
  );
}

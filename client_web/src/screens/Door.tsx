import { PageLink } from "../parts/Brand";
import { CodeField } from "../parts/CodeField";
import { Frame } from "../parts/Frame";
import { router } from "../router";
import { errors } from "../text/errors";
import { text } from "../text/shell";
import { visit } from "../visit";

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
            <button type="button" class="button primary" onClick={() => visit.again()}>
              {text.playHere}
            </button>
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

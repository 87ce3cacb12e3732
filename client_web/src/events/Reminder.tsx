import type { ReadonlySignal } from "@preact/signals";
import { render } from "preact";
import { useState } from "preact/hooks";
import { router } from "../browser/router";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { PageLink } from "../parts/PageLink";
import { visit } from "../state/visit";
import { text } from "../text/entrant";
import { isIn, isOnShow, liveRoomOf } from "./call";
import type { Following } from "./model/following";
import { outlookOf } from "./model/outlook";
import { TimeLeft } from "./TimeLeft";
import "./styles/entrant.css";

const SOON_S = 30 * 60;

let isMounted = false;

/** Keeps what comes next in sight on every other page. */
export function showReminders(all: ReadonlySignal<readonly Following[]>): void {
  if (isMounted) return;
  isMounted = true;
  const Reminders = () =>
    all.value.map((following) => <Reminder key={following.id} following={following} />);
  const root = Object.assign(document.createElement("div"), { className: "reminders" });
  render(<Reminders />, document.body.appendChild(root));
}

function Reminder({ following }: { following: Following }) {
  const [dismissed, dismiss] = useState<string | null>(null);
  const [event, you, table] = [following.event.value, following.you.value, visit.table.value];
  const { page, parts } = router.route.value;
  const outlook = event && you && outlookOf(event, you);
  if (!outlook || outlook.isOver || outlook.title === dismissed) return null;
  const room = liveRoomOf(you);
  const isSeated = table !== null && table.seat.value !== null;
  const isThere = (page === "event" && parts[0] === event.id) || (room !== null && isIn(room));
  const isFarOff = event.phase === "signup" && (event.terms.starts_at ?? 0) > you.now + SOON_S;
  if (isThere || isFarOff || isOnShow() || (isSeated && !room)) return null;
  return (
    <aside class={outlook.task ? "reminder urgent" : "reminder"} aria-label={event.terms.name}>
      <PageLink to={room ? `/room/${room}` : `/event/${event.id}`}>
        <Icon name="cup" />
        <span>
          <small>{event.terms.name}</small>
          <b>{outlook.title}</b>
        </span>
        {outlook.until && <TimeLeft until={outlook.until[1]} following={following} />}
      </PageLink>
      <IconButton icon="cross" label={text.dismiss} press={() => dismiss(outlook.title)} />
    </aside>
  );
}

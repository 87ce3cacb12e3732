import { lookOf } from "../games";
import { text } from "../text/event";
import { clockTime, summaryOf } from "./model/naming";
import { useScene } from "./scene";
import { TimeLeft } from "./TimeLeft";

export function Heading() {
  const { event } = useScene();
  const { terms, ending } = event;
  return (
    <header class="event-heading">
      <div class="spread">
        <h1>{terms.name}</h1>
        <ArenaClock />
      </div>
      <p class="aside">
        {summaryOf(terms)} · {lookOf(terms.rules.game).goal(terms.rules)}
      </p>
      <StateOfPlay />
      {ending && ending !== "played_out" && <p class="aside">{text.endings[ending]}</p>}
      {event.closed && <p class="aside">{text.closed}</p>}
      <Announcement />
    </header>
  );
}

export function StateOfPlay() {
  const { event } = useScene();
  const { phase, terms } = event;
  const state = event.paused ? "paused" : phase;
  const facts = [
    phase === "signup" && terms.starts_at && text.startsAt(clockTime(terms.starts_at)),
    phase === "running" && roundOfSwiss(),
    text.entrants(event.entrants),
    phase !== "finished" && text.here(event.here),
    phase === "signup" && terms.check_in && text.checkedIn(event.checked_in),
    phase === "running" && text.liveCount(event.live),
    phase !== "signup" && text.doneCount(event.done),
  ];
  function roundOfSwiss() {
    const { format, views, rounds } = event;
    return format.kind === "swiss" && rounds && text.roundOf(Math.max(1, views.length), rounds);
  }
  return (
    <p class="state-of-play">
      <b class={`phase ${state}`}>{text.phases[state]}</b>
      {facts.filter(Boolean).map((fact, index) => (
        <span key={index}>{fact}</span>
      ))}
    </p>
  );
}

export function ArenaClock({ lagS = 0 }: { lagS?: number }) {
  const { event, following } = useScene();
  if (event.phase !== "running" || event.paused || !event.ends_at) return null;
  return (
    <p class="countdown-to">
      <small>{text.timeLeft}</small>
      <TimeLeft until={event.ends_at + lagS} following={following} />
    </p>
  );
}

export function Announcement() {
  const { announcement } = useScene().event;
  return (
    <div class="announcement" role="status">
      {announcement && (
        <p>
          <small>{text.announcement}</small> <bdi>{announcement}</bdi>
        </p>
      )}
    </div>
  );
}

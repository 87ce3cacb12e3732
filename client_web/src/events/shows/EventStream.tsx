import { useEffect, useRef, useState } from "preact/hooks";
import { useTimeout } from "../../browser/timers";
import type { EventSnapshot, StandingRow } from "../../protocol";
import { visit } from "../../state/visit";
import { errors } from "../../text/errors";
import { text } from "../../text/event";
import { Placard } from "../../watch/Placard";
import type { StreamOptions } from "../../watch/stream/options";
import { StreamView } from "../../watch/stream/StreamView";
import { useIsSpent } from "../../watch/useWatched";
import { Announcement, ArenaClock, StateOfPlay } from "../Heading";
import { rowsOf } from "../model/edition";
import type { Following } from "../model/following";
import { SceneContext, useFollowing, usePage } from "../scene";
import { Podium } from "../views/Podium";
import { Ladder } from "../views/Standings";
import { useDelayed } from "./useDelayed";
import "../styles/page.css";
import "../styles/shows.css";

const STANDINGS_MS = 4000;
const LINES = 8;

export function EventStream({ id, options }: { id: string; options: StreamOptions }) {
  const following = useFollowing(id);
  return following && <Coverage following={following} options={options} />;
}

/** Its news of the event is as late as its view of a room, so no table tells how a match ends. */
function Coverage({ following, options }: { following: Following; options: StreamOptions }) {
  const latest = usePage(following, "standings");
  const event = following.event.value;
  const delayS = event && event.phase !== "signup" && !event.closed ? event.terms.delay_s : 0;
  const page = useDelayed(latest, 1000 * delayS);
  const room = useMatchOnAir(page);
  const idle = () => {
    if (following.isGone.value) return <Placard title={errors.no_such_event} />;
    if (page) return <Interval {...{ following, page }} hidesNames={options.names !== "all"} />;
    return (
      event && (
        <Placard title={event.terms.name}>
          {delayS > 0 && <p class="aside">{text.catchingUp(delayS)}</p>}
        </Placard>
      )
    );
  };
  return <StreamView room={room} options={options} idle={idle()} />;
}

/** The best placed players' match, seen through to its result, with the standings after it. */
function useMatchOnAir(page: EventSnapshot | null): string | null {
  const [room, setRoom] = useState<string | null>(null);
  const [isResting, setResting] = useState(false);
  const shown = useRef(new Set<string | null>());
  const table = visit.tableIn(room);
  const isSpent = useIsSpent(table) && room !== null;
  const next = page?.event.featured.find((match) => !shown.current.has(match.room))?.room;
  useEffect(() => {
    if (isSpent) {
      setRoom(null);
      setResting(true);
    } else if (!room && !isResting && next) {
      shown.current.add(next);
      setRoom(next);
    }
  }, [isSpent, room, isResting, next]);
  useTimeout(isResting ? STANDINGS_MS : null, () => setResting(false));
  return room;
}

interface IntervalProps {
  following: Following;
  page: EventSnapshot;
  hidesNames: boolean;
}

function Interval({ following, page, hidesNames }: IntervalProps) {
  const { event } = page;
  const named = (line: StandingRow) =>
    hidesNames ? { ...line, name: text.seeded(line.seed) } : line;
  const lines = rowsOf(page, "standing")
    .slice(0, event.announcement ? LINES - 2 : LINES)
    .map(named);
  return (
    <SceneContext.Provider value={{ following, event, you: null, isForShow: true }}>
      <div class="card interval">
        <div class="spread">
          <h2>{event.terms.name}</h2>
          <ArenaClock lagS={event.terms.delay_s} />
        </div>
        <StateOfPlay />
        <Announcement />
        {event.phase === "running" && <Ladder lines={lines} label={text.tabs.standings} />}
        {event.phase === "finished" && <Podium leaders={event.leaders.map(named)} />}
      </div>
    </SceneContext.Provider>
  );
}

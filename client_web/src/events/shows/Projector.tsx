import { useSize } from "../../board/useSize";
import { hidesInvites } from "../../lobby/Invite";
import { PageLink } from "../../parts/Brand";
import { Icon } from "../../parts/Icon";
import { QrCode } from "../../parts/QrCode";
import { OnlyLocalWarning, publicLink } from "../../parts/ShareLink";
import { useTitle } from "../../parts/useTitle";
import type { EventSnapshot, EventView, MatchRow } from "../../protocol";
import { text } from "../../text/event";
import { Announcement, ArenaClock, StateOfPlay } from "../Heading";
import { draw, roundInPlay, roundsOf } from "../model/bracket";
import { rowsOf } from "../model/edition";
import { NO_ROWS } from "../model/following";
import { summaryOf } from "../model/naming";
import { useInvite } from "../SignUp";
import { SceneContext, usePage, useScene } from "../scene";
import { useTicks } from "../useTicks";
import { Tree } from "../views/Bracket";
import { MatchList } from "../views/MatchList";
import { Podium } from "../views/Podium";
import { Groups, Ladder } from "../views/Standings";
import "../styles/shows.css";

const SLIDE_MS = 10_000;
const [NAMES, LINES, MATCHES, GROUP_LINES] = [40, 12, 16, 16];

/** For a wall: nothing to scroll, and what does not fit takes turns. */
export function Projector() {
  const { following, event } = useScene();
  const invite = useInvite();
  useTitle(event.terms.name);
  const code = event.takes_sign_ups && !hidesInvites.value ? invite : undefined;
  return (
    <SceneContext.Provider value={{ following, event, you: null }}>
      <main class="projector" data-phase={event.phase}>
        <header>
          <div class="billing">
            <h1>{event.terms.name}</h1>
            <p class="aside">{summaryOf(event.terms)}</p>
            <StateOfPlay />
          </div>
          <ArenaClock />
          <PageLink to={`/event/${event.id}`} class="icon-button" title={text.leaveProjector}>
            <Icon name="cross" />
          </PageLink>
        </header>
        <Announcement />
        <Slides />
        <section class="card way-in">
          <h2>{code ? text.scanToJoin : text.scanToFollow}</h2>
          <QrCode
            link={publicLink(code ? `/join/${code}` : `/event/${event.id}`)}
            label={code ? text.scanToJoin : text.scanToFollow}
          />
          {code && (
            <>
              <p>{text.orType(new URL(publicLink("")).host)}</p>
              <b class="join-code" translate={false}>
                {code}
              </b>
              <OnlyLocalWarning />
            </>
          )}
        </section>
      </main>
    </SceneContext.Provider>
  );
}

function viewsOnShow({ phase, format, views, featured, live, waiting }: EventView): string[] {
  if (phase !== "running") return [phase === "signup" ? "entrants" : NO_ROWS];
  const brackets = views.filter((view) => view === "winners" || view === "losers");
  if (brackets.length === 0)
    return live + waiting > 0 && format.kind !== "arena" ? ["standings", "live"] : ["standings"];
  if (format.kind === "groups" && featured.every((it) => it.section === "group")) return ["groups"];
  return live + waiting > 8 ? ["live"] : brackets;
}

function Slides() {
  const { following, event } = useScene();
  const ticks = useTicks(SLIDE_MS);
  const views = viewsOnShow(event);
  const page = usePage(following, views[ticks % views.length] ?? NO_ROWS);
  return (
    <div class="slide" inert>
      {event.phase === "finished" && <Podium leaders={event.leaders} />}
      {page && <Slide page={page} turn={Math.floor(ticks / views.length)} />}
    </div>
  );
}

function Slide({ page, turn }: { page: EventSnapshot; turn: number }) {
  const share = <T,>(all: T[], most: number) => {
    const start = (turn % Math.max(1, Math.ceil(all.length / most))) * most;
    return all.slice(start, start + most);
  };
  const [lines, matches] = [rowsOf(page, "standing"), rowsOf(page, "match")];
  if (page.view === "entrants") {
    return (
      <ul class="arrivals">
        {share(rowsOf(page, "entrant"), NAMES).map(({ key, name, here }) => (
          <li key={key} class={here ? "here" : undefined}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    );
  }
  if (page.view === "standings") {
    return (
      <div class="card">
        <Ladder lines={lines.slice(0, LINES)} label={text.tabs.standings} />
      </div>
    );
  }
  if (page.view === "groups") {
    const groups = [...new Set(lines.map(({ group }) => group))];
    const size = lines.filter(({ group }) => group === groups[0]).length;
    const shown = share(groups, size > GROUP_LINES / 4 ? 2 : 4);
    return (
      <Groups
        lines={lines.filter((it) => shown.includes(it.group) && (it.group_rank ?? 0) <= LINES)}
      />
    );
  }
  if (page.view === "live") return <MatchList view="live" matches={share(matches, MATCHES)} />;
  return matches.length > 0 ? <FittedTree matches={matches} /> : null;
}

function FittedTree({ matches }: { matches: MatchRow[] }) {
  const [ref, box] = useSize();
  const all = roundsOf(matches);
  const fitting = all.findIndex((round) => round.length <= 8);
  const rounds = all.slice(Math.max(fitting, roundInPlay(all, 4)));
  const { width, height } = draw(rounds);
  const size = box ? Math.min(box.width / width, box.height / (height + 3), box.height / 20) : 16;
  return (
    <div class="fitted" ref={ref}>
      <div style={{ fontSize: `${size}px` }}>
        <Tree rounds={rounds} />
      </div>
    </div>
  );
}

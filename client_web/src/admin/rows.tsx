import type { ComponentChildren, VNode } from "preact";
import { PageLink } from "../components/buttons";
import { titleOf } from "../games";
import { text } from "../i18n/admin";
import { text as common } from "../i18n/common";
import { text as tournament } from "../i18n/tournament";
import { clockTime } from "../i18n/units";
import type {
  Findings,
  FoundCase,
  FoundClub,
  FoundGuest,
  FoundRoom,
  FoundTournament,
  Player,
} from "../protocol";
import { Action } from "./Action";

const MOST_NAMES = 8;

export function rowsOf(found: Findings): VNode[] {
  const { rooms = [], events = [], guests = [], clubs = [], cases = [] } = found;
  return [
    ...rooms.map((it) => <RoomRow key={it.room} {...it} />),
    ...events.map((it) => <TournamentRow key={it.event} {...it} />),
    ...guests.map((it) => <GuestRow key={it.id} {...it} />),
    ...clubs.map((it) => <ClubRow key={it.club} {...it} />),
    ...cases.map((it) => <CaseRow key={it.evidence.room} {...it} />),
  ];
}

export function namesOf(players: readonly Player[]): string {
  const names = players.slice(0, MOST_NAMES).map(({ name }) => name);
  return names.join(" · ") + (players.length > MOST_NAMES ? " …" : "");
}

export function caseTags({ held, open, evidence }: FoundCase): (string | false)[] {
  const { flags } = text;
  return [!open && flags.closed, held && flags.held, evidence.reports.length > 0 && flags.reported];
}

export function Tags({ tags }: { tags: (string | false)[] }) {
  return (
    <>
      {tags.filter(Boolean).map((tag) => (
        <span key={tag} class="tag">
          {tag}
        </span>
      ))}
    </>
  );
}

interface RowProps {
  id: string;
  name: string;
  to: string;
  tags: (string | false)[];
  detail?: string;
  children: ComponentChildren;
}

function Row({ id, name, to, tags, detail, children }: RowProps) {
  return (
    <li>
      <div class="row-text">
        <span class="row-title">
          <PageLink to={to}>
            <bdi>{name}</bdi>
          </PageLink>
          <Tags tags={tags} />
        </span>
        <small class="muted">
          {detail && `${detail} · `}
          <code>{id}</code>
        </small>
      </div>
      <div class="actions">{children}</div>
    </li>
  );
}

function RoomRow({ room: id, settings, phase, players }: FoundRoom) {
  const [name, detail] = [namesOf(players) || id, titleOf(settings.rules)];
  return (
    <Row id={id} name={name} to={`/room/${id}`} tags={[text.phases[phase]]} detail={detail}>
      <Action kind="close" id={id} name={name} />
    </Row>
  );
}

function TournamentRow({ event: id, name, phase, entrants }: FoundTournament) {
  const tags = [tournament.phases[phase]];
  return (
    <Row id={id} name={name} to={`/event/${id}`} tags={tags} detail={tournament.entrants(entrants)}>
      <Action kind="delete-event" id={id} name={name} />
    </Row>
  );
}

function GuestRow({ id, name, bot, banned, marked, club_names }: FoundGuest) {
  const tags = [bot && common.bot, banned && text.flags.banned, marked && text.flags.marked];
  const detail = club_names.map(text.inClub).join(" · ");
  return (
    <Row id={id} name={name} to={`/player/${id}`} tags={tags} detail={detail}>
      <Action kind="rename" id={id} name={name} />
      <Action kind={marked ? "unmark" : "mark"} id={id} name={name} />
      <Action kind={banned ? "unban" : "ban"} id={id} name={name} />
      <Action kind="erase" id={id} name={name} />
    </Row>
  );
}

function ClubRow({ club: id, name, invite, listed, hidden, members }: FoundClub) {
  const tags = [listed && text.flags.listed, hidden && text.flags.hidden];
  return (
    <Row id={id} name={name} to={`/join/${invite}`} tags={tags} detail={text.members(members)}>
      <Action kind="rename-club" id={id} name={name} />
      <Action kind={hidden ? "unhide-club" : "hide-club"} id={id} name={name} />
      <Action kind="delete-club" id={id} name={name} />
    </Row>
  );
}

function CaseRow(found: FoundCase) {
  const id = found.evidence.room;
  const [to, detail] = [`/admin/cases/${id}`, `${titleOf(found)} · ${clockTime(found.at)}`];
  return (
    <Row
      id={id}
      name={namesOf(found.suspects) || id}
      to={to}
      tags={caseTags(found)}
      detail={detail}
    >
      <PageLink to={to} class="button small">
        {text.look}
      </PageLink>
    </Row>
  );
}
